// Which Volumes to mount, in the order in which they are ticked.
import type { Volume } from "../../api/schema";
import { Button } from "../../ui/buttons";
import { Checkbox, Group } from "../../ui/forms";
import { Badge } from "../../ui/surfaces";
import { fullName } from "../volumes/names";
import { mountPath } from "./notation";
import { useWorkloadText } from "./text";
import styles from "./workloads.module.css";

interface Props {
  volumes: Volume[];
  value: string[];
  onChange: (names: string[]) => void;
}

export function VolumePicker({ volumes, value, onChange }: Props) {
  const text = useWorkloadText();
  return (
    <Group name="volumes" label={text.volumes} hint={text.volumesHint}>
      <ul className={styles.volumes}>
        {volumes.map((volume) => {
          const { id, size, read_only } = volume;
          const name = fullName(volume);
          const position = value.indexOf(name);
          const others = value.filter((other) => other !== name);
          return (
            <li key={id}>
              <Checkbox
                name="volumes"
                label={
                  <span>
                    {name} <span className="faint small">{size}</span> {read_only && <Badge>{text.readOnly}</Badge>}
                  </span>
                }
                checked={position >= 0}
                onChange={({ target }) => onChange(target.checked ? [...others, name] : others)}
              />
              {position > 0 && (
                <Button
                  tone="quiet"
                  aria-label={text.makeFirstOf(name)}
                  onClick={({ currentTarget }) => {
                    // This button is about to go, and the keyboard's place must not go with it.
                    currentTarget.parentElement?.querySelector("input")?.focus();
                    onChange([name, ...others]);
                  }}
                >
                  {text.makeFirst}
                </Button>
              )}
              {position >= 0 && <code className="muted">{mountPath(name, position)}</code>}
            </li>
          );
        })}
      </ul>
    </Group>
  );
}
