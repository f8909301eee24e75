// What a user wrote, in a table's cell.
import styles from "./admin.module.css";

const SURELY_FITS = 100;

export function Prose({ children }: { children: string }) {
  // A long one scrolls, which a keyboard can do only with the focus on it.
  const long = children.length > SURELY_FITS || children.includes("\n");
  return (
    <div className={styles.prose} tabIndex={long ? 0 : undefined}>
      {children}
    </div>
  );
}
