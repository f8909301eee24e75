// The user's workloads and sweeps, in short.
import { Activity } from "lucide-react";
import { Link } from "wouter";

import { api, call } from "../../api/client";
import type { Sweep } from "../../api/schema";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { WorkloadStatus } from "../../ui/values";
import { Glance } from "../monitor/Glance";
import { useActivity } from "../monitor/queries";
import { Bar, SweepStatus } from "../sweeps/Progress";
import type { Workload } from "../workloads/actions";
import { WorkloadResources } from "../workloads/Details";
import styles from "./home.module.css";
import { useText } from "./text";

const JOBS_SHOWN = 6;

/** Every Instance; sweeps that go on; separate Jobs that run, then those that wait; then the latest that ended. */
export async function ownWorkloads() {
  const work = await call(api.GET("/api/v1/me/work"));
  const { instances, active_sweeps: sweeps, running_jobs: running, active_jobs: active } = work;
  const past = [...work.ended_jobs.items, ...work.ended_sweeps.items];
  past.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  const all = [...sweeps.items, ...running.items, ...active.items, ...past];
  const shown = [...new Map(all.map((each) => [each.id, each])).values()].slice(0, sweeps.items.length + JOBS_SHOWN);
  const items: (Workload | Sweep)[] = [...instances.items, ...shown];
  return { items, more: active.next !== null || sweeps.next !== null };
}

export const isWorkload = (item: Workload | Sweep) => "kind" in item;

export function Workloads({ items, more }: Awaited<ReturnType<typeof ownWorkloads>>) {
  const text = useText();
  const common = useCommonText();
  const running = useActivity().data?.items;
  if (!items.length) {
    return (
      <Empty icon={Activity} title={text.noWorkloads}>
        {text.noWorkloadsHint}
      </Empty>
    );
  }
  const name = (item: Workload | Sweep) => (
    <>
      <Link href={isWorkload(item) ? `/${item.kind}s/${item.id}` : `/jobs?sweep=${item.id}`}>{item.name}</Link>
      <div className="muted small">{text.kinds[isWorkload(item) ? item.kind : "sweep"]}</div>
    </>
  );
  const glance = ({ id, status }: Workload) => {
    const activity = status === "running" && running?.find((each) => each.id === id);
    return activity && <Glance activity={activity} />;
  };
  const status = (item: Workload | Sweep) =>
    isWorkload(item) ? (
      <>
        <WorkloadStatus workload={item} />
        {glance(item)}
      </>
    ) : (
      <>
        <SweepStatus sweep={item} />
        <div className="muted small">
          <Bar sweep={item} />
        </div>
      </>
    );
  return (
    <>
      <Table
        label={text.workloads}
        items={items}
        columns={[
          { title: common.name, cell: name },
          { title: common.status, cell: status },
          {
            title: text.resources,
            cell: (item) => (isWorkload(item) ? <WorkloadResources workload={item} /> : item.type),
          },
        ]}
      />
      {more && <p className={`muted small ${styles.more}`}>{text.someJobs}</p>}
    </>
  );
}
