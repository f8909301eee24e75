// The workloads that keep a Volume from being deleted.
import { Link } from "wouter";

import { allPages, api, call } from "../../api/client";
import { useLive } from "../../api/queries";
import type { Sweep, Volume } from "../../api/schema";
import { unendedSweeps } from "../sweeps/queries";
import { useText } from "./text";
import styles from "./volumes.module.css";

const SHOWN = 2;
const SWEEPS_READ = 20;

/** All runs of a sweep mount the same Volumes, so one speaks for them. */
async function asMounter({ id, name }: Sweep) {
  const { items } = await call(api.GET("/api/v1/jobs", { params: { query: { sweep: id, limit: 1 } } }));
  return { id, name, kind: "sweep" as const, volume_ids: items[0]?.volume_ids };
}

/** A stopped Instance counts, as it could not start again without its Volumes. */
export function useMounters() {
  return useLive(["instances", "jobs"], ["mounters"], async () => {
    const [instances, jobs, sweeps] = await Promise.all([
      allPages((after) => call(api.GET("/api/v1/instances", { params: { query: { after, limit: 500 } } }))),
      call(api.GET("/api/v1/jobs", { params: { query: { limit: 200, active: true, in_sweep: false } } })),
      unendedSweeps(),
    ]);
    const read = await Promise.all(sweeps.slice(0, SWEEPS_READ).map(asMounter));
    return { workloads: [...instances, ...read, ...jobs.items], partial: !!jobs.next || sweeps.length > SWEEPS_READ };
  }).data;
}

export function UsedBy({ volume, among }: { volume: Volume; among: NonNullable<ReturnType<typeof useMounters>> }) {
  const text = useText();
  const users = among.workloads.filter(({ volume_ids }) => volume_ids?.includes(volume.id));
  if (!users.length) {
    const isShared = volume.group || volume.read_only || volume.readers?.length;
    return <span className="faint">{among.partial ? text.unknownUse : isShared ? text.unusedByYou : text.unused}</span>;
  }
  return (
    <>
      {users.slice(0, SHOWN).map(({ id, kind, name }) => (
        <div key={id} className={styles.user}>
          <span className="muted">{text.kinds[kind]}</span>{" "}
          <Link href={kind === "sweep" ? `/jobs?sweep=${id}` : `/${kind}s/${id}`}>{name}</Link>
        </div>
      ))}
      {users.length > SHOWN && (
        <div className="muted small">{(among.partial ? text.atLeastMore : text.more)(users.length - SHOWN)}</div>
      )}
    </>
  );
}
