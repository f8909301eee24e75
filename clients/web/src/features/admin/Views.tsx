// Links between the views of one page, drawn as a segmented switch.
import { Link, useLocation } from "wouter";

import styles from "./admin.module.css";

/** `views` has the words by address. */
export function Views({ label, views }: { label: string; views: Record<string, string> }) {
  const [path] = useLocation();
  return (
    <nav className={styles.switch} aria-label={label}>
      {Object.entries(views).map(([href, words]) => (
        <Link key={href} href={href} aria-current={href === path ? "page" : undefined}>
          {words}
        </Link>
      ))}
    </nav>
  );
}
