// The files that a dialog is about.
import styles from "./files.module.css";
import { useText } from "./text";

const SHOWN = 8;

export function Names({ names }: { names: string[] }) {
  const text = useText();
  return (
    <ul className={styles.names}>
      {names.slice(0, SHOWN).map((name) => (
        <li key={name}>
          <code>{name}</code>
        </li>
      ))}
      {names.length > SHOWN && <li className="muted">{text.more(names.length - SHOWN)}</li>}
    </ul>
  );
}
