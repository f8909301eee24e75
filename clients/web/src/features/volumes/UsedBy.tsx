// The workloads that keep a Volume from being deleted.
import { Link } from "wouter";

import { allPages, api, call } from "../../api/client";
import { useLive } from "../../api/queries";
import type { Instance, Job } from "../../api/schema";
import { useText } from "./text";
import styles from "./volumes.module.css";

const SHOWN = 2;

/** A stopped Instance counts, as it could not start again without its Volumes. */
export const useMounters = () =>
  useLive(["instances", "jobs"], ["mounters"], async () => {
    const [instances, jobs] = await Promise.all([
      allPages((after) => call(api.GET("/api/v1/instances", { params: { query: { after, limit: 500 } } }))),
      allPages((after) => call(api.GET("/api/v1/jobs", { params: { query: { after, limit: 500, active: true } } }))),
    ]);
    return [...instances, ...jobs];
  });

export function UsedBy({ volume, among }: { volume: string; among: (Instance | Job)[] }) {
  const text = useText();
  const users = among.filter(({ volumes }) => volumes.includes(volume));
  if (!users.length) return <span className="faint">{text.unused}</span>;
  return (
    <>
      {users.slice(0, SHOWN).map(({ id, kind, name }) => (
        <div key={id} className={styles.user}>
          <span className="muted">{text.kinds[kind]}</span> <Link href={`/${kind}s/${id}`}>{name}</Link>
        </div>
      ))}
      {users.length > SHOWN && <div className="muted small">{text.more(users.length - SHOWN)}</div>}
    </>
  );
}
