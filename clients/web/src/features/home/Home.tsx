// Home: my workloads, my use against my quota, and the cluster.
import { Activity, Plus } from "lucide-react";
import { Link } from "wouter";

import { api, call } from "../../api/client";
import { useQuota, useStorage } from "../../api/lab";
import { useLive } from "../../api/queries";
import type { Instance, Job } from "../../api/schema";
import { bytesOf, period, sizeOf } from "../../language/formats";
import { useLanguage } from "../../language/language";
import { LinkButton } from "../../ui/buttons";
import { Empty, Loaded } from "../../ui/states";
import { Card, Meter, Page } from "../../ui/surfaces";
import { Table } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { Resources, WorkloadStatus } from "../../ui/values";
import { ClusterPicture } from "./ClusterPicture";
import { FirstSteps } from "./FirstSteps";
import styles from "./home.module.css";
import { useText } from "./text";

const JOBS_SHOWN = 6;

/** Every Instance; and Jobs that run, then those that wait, then the latest that ended. */
async function ownWorkloads() {
  const jobs = (query: { status?: "running"; active?: boolean }) =>
    call(api.GET("/api/v1/jobs", { params: { query: { ...query, limit: JOBS_SHOWN } } }));
  const [instances, running, active, ended] = await Promise.all([
    call(api.GET("/api/v1/instances")),
    jobs({ status: "running" }),
    jobs({ active: true }),
    jobs({ active: false }),
  ]);
  const distinct = new Map([running, active, ended].flatMap(({ items }) => items.map((job) => [job.id, job] as const)));
  return { items: [...instances.items, ...[...distinct.values()].slice(0, JOBS_SHOWN)], more: active.next !== null };
}

export function Home() {
  const text = useText();
  const workloads = useLive(["instances", "jobs"], ["own workloads"], ownWorkloads);
  const actions = (
    <>
      <LinkButton href="/instances/new" icon={Plus}>
        {text.newInstance}
      </LinkButton>
      <LinkButton href="/jobs/new" icon={Plus} tone="primary">
        {text.newJob}
      </LinkButton>
    </>
  );
  return (
    <Page title={text.home} actions={actions}>
      {workloads.data?.items.length === 0 && <FirstSteps />}
      <div className={styles.columns}>
        <Card title={text.workloads} actions={<Link href="/jobs">{text.allJobs}</Link>} flush>
          <Loaded query={workloads}>{(loaded) => <Workloads {...loaded} />}</Loaded>
        </Card>
        <Use />
      </div>
      <ClusterPicture />
    </Page>
  );
}

function Workloads({ items, more }: { items: (Instance | Job)[]; more: boolean }) {
  const text = useText();
  const common = useCommonText();
  if (!items.length) {
    return (
      <Empty icon={Activity} title={text.noWorkloads}>
        {text.noWorkloadsHint}
      </Empty>
    );
  }
  const name = (workload: Instance | Job) => (
    <>
      <Link href={`/${workload.kind}s/${workload.id}`}>{workload.name}</Link>
      <div className="muted small">
        {text.kinds[workload.kind]} {"index" in workload && workload.index !== null && `#${workload.index}`}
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
          { title: common.status, cell: (workload) => <WorkloadStatus workload={workload} /> },
          {
            title: text.resources,
            cell: ({ demand, gpu_model, simulated }) => (
              <Resources of={demand} model={gpu_model} simulated={simulated} />
            ),
          },
        ]}
      />
      {more && <p className={`muted small ${styles.more}`}>{text.someJobs}</p>}
    </>
  );
}

function Use() {
  const text = useText();
  const { language } = useLanguage();
  return (
    <Card title={text.use}>
      <div className="stack">
        <Loaded query={useQuota()}>
          {({ gpus, gpus_in_use: used, grants }) => (
            <div className={styles.quota}>
              <Meter label={text.gpus} used={used} total={gpus} words={text.of(used, gpus)} />
              {grants.map((grant) => (
                <p key={grant.id} className="muted small">
                  {text.grant(grant.gpus)}, {period(grant.start, grant.end, language)}
                </p>
              ))}
            </div>
          )}
        </Loaded>
        <Loaded query={useStorage()}>
          {({ total, used_bytes: used }) => (
            <Meter label={text.storage} used={used} total={bytesOf(total)} words={text.of(sizeOf(used), total)} />
          )}
        </Loaded>
        <LinkButton href="/profile/quota/new">{text.askForMore}</LinkButton>
      </div>
    </Card>
  );
}
