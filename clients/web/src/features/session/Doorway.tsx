// The frame of the pages before the sign-in.
import type { ReactNode } from "react";

import { DisplayMenu } from "../../app/DisplayMenu";
import { Card, useTitle } from "../../ui/surfaces";
import styles from "./doorway.module.css";

interface DoorwayProps {
  title: string;
  lead: string;
  below?: ReactNode;
  children: ReactNode;
}

export function Doorway({ title, lead, below, children }: DoorwayProps) {
  useTitle(title);
  return (
    <main className={`stack ${styles.doorway}`}>
      <div className={styles.corner}>
        <DisplayMenu />
      </div>
      <div className={styles.centred}>
        <img src="/ocean.svg" alt="Ocean" width={40} height={40} />
        <h1>{title}</h1>
        <p className="muted">{lead}</p>
      </div>
      <Card>{children}</Card>
      <div className={`muted ${styles.centred}`}>{below}</div>
    </main>
  );
}
