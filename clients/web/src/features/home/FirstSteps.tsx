// What a newcomer does first.
import { Check } from "lucide-react";

import { useOwnVolumes } from "../../api/lab";
import { useMe } from "../../app/me";
import { LinkButton } from "../../ui/buttons";
import { Card } from "../../ui/surfaces";
import styles from "./home.module.css";
import { useText } from "./text";

export function FirstSteps() {
  const text = useText();
  const steps = [
    { words: text.key, href: "/profile/keys", done: useMe().ssh_keys.length > 0 },
    { words: text.volume, href: "/volumes/new", done: !!useOwnVolumes().data?.some(({ read_only }) => !read_only) },
    { words: text.instance, href: "/instances/new", done: false },
  ];
  const next = steps.findLastIndex(({ done }) => done) + 1;
  return (
    <Card title={text.steps}>
      <ol className={styles.steps}>
        {steps.map(({ words: [title, why, action], href, done }, index) => (
          <li key={href}>
            <span className={styles.number} data-done={done}>
              {done ? <Check /> : index + 1}
            </span>
            <div>
              <h3>{title}</h3>
              <p className="muted">{why}</p>
              {done ? (
                <strong className="good-text">{text.done}</strong>
              ) : (
                <LinkButton href={href} tone={index === next ? "primary" : "plain"}>
                  {action}
                </LinkButton>
              )}
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
