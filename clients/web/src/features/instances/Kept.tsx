// What outlasts a stop of an Instance, and what does not.
import { Check, X } from "lucide-react";

import { useDeskText } from "./deskText";
import styles from "./instances.module.css";

export function Kept() {
  const text = useDeskText();
  const sides = [
    [text.lost, text.whatIsLost, X, "danger-text"],
    [text.kept, text.whatIsKept, Check, "good-text"],
  ] as const;
  return sides.map(([title, things, Icon, tone]) => (
    <div key={title} className={styles.kept}>
      <h3>{title}</h3>
      <ul aria-label={title}>
        {things.map((thing) => (
          <li key={thing}>
            <Icon className={tone} />
            {thing}
          </li>
        ))}
      </ul>
    </div>
  ));
}
