// The user's separate Jobs, or a sweep's.
import { Ban, CopyPlus, Plus, RotateCw, SquareTerminal, Timer, Trash2 } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Link, useLocation } from "wouter";

import { api, call } from "../../api/client";
import { useList } from "../../api/lists";
import { useLive } from "../../api/queries";
import type { Job, Status, Sweep } from "../../api/schema";
import { useMe } from "../../app/me";
import { Button, LinkButton } from "../../ui/buttons";
import { ListView, Pager, useStatusFilter } from "../../ui/ListView";
import { MenuItem, RowMenu } from "../../ui/menus";
import { Empty } from "../../ui/states";
import { Page, Tabs } from "../../ui/surfaces";
import type { Column } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { Ago, WorkloadStatus } from "../../ui/values";
import { useConfirmation } from "../workloads/actions";
import { WorkloadResources } from "../workloads/Details";
import { commandLine, envLines } from "../workloads/notation";
import { canStop } from "../workloads/status";
import { useWorkloadText } from "../workloads/text";
import { Confirmation } from "./actions";
import { useMoves } from "./controls";
import styles from "./jobs.module.css";
import { Extend } from "./Now";
import { useText } from "./text";
import { Elapsed } from "./Timeline";
import { useRerun } from "./useRerun";

const STATUSES = ["queued", "starting", "running", "succeeded", "failed", "cancelled"] as const;

/** What the list of Jobs and that of sweeps have around them. */
export function JobsPage({ children }: { children: ReactNode }) {
  const text = useText();
  const tabs = [
    { href: "/jobs", label: text.separate },
    { href: "/jobs/sweeps", label: text.sweeps },
  ];
  return (
    <Page title={text.jobs} description={text.lead} actions={<NewJobButton tone="primary" />}>
      <Tabs label={text.jobs} tabs={tabs} />
      {children}
    </Page>
  );
}

export function NewJobButton({ tone }: { tone?: "primary" }) {
  return (
    <LinkButton tone={tone} icon={Plus} href="/jobs/new">
      {useText().newJob}
    </LinkButton>
  );
}

export function Jobs({ sweep }: { sweep?: Sweep }) {
  const text = useText();
  const shared = useWorkloadText();
  const common = useCommonText();
  const me = useMe();
  const [, navigate] = useLocation();
  const { ask, dialog } = useConfirmation(Confirmation);
  const extending = useConfirmation(Extend);
  const moves = useMoves();
  const rerun = useRerun("job");
  const status = useStatusFilter([...STATUSES]);
  const results = useRef<HTMLDivElement>(null);
  const mine = !sweep || sweep.owner.id === me.id;
  const list = useList(["jobs", "forecasts"], "own jobs", (page, filter) => {
    const which = sweep ? { sweep: sweep.id, oldest_first: true } : { in_sweep: false };
    const query = { ...page, ...which, status: filter("status") as Status, all: !mine };
    return call(api.GET("/api/v1/jobs", { params: { query } }));
  });
  const columns: Column<Job>[] = [
    { title: common.name, cell: (job) => <Name job={job} /> },
    { title: common.status, cell: (job) => <WorkloadStatus workload={job} terse={!!sweep && job.gate === "sweep"} /> },
    { title: shared.resources, cell: (job) => <WorkloadResources workload={job} /> },
    ...(sweep ? [] : [{ title: text.steps.submitted, cell: (job: Job) => <Ago time={job.created_at} /> }]),
    { title: text.runTime, cell: (job) => job.started_at && <Elapsed from={job.started_at} to={job.ended_at} /> },
  ];
  // The list's own pager says "Newer" and "Older", which are the wrong way round for a sweep's runs.
  const unpaged = { ...list, newer: undefined, older: undefined };
  return (
    <div ref={results} tabIndex={-1} className="stack">
      <ListView
        list={sweep ? { ...unpaged, clear: () => navigate(`/jobs?sweep=${sweep.id}`, { replace: true }) } : list}
        label={text.jobs}
        filters={[status]}
        columns={columns}
        actions={(job) => (
          <RowMenu name={job.name}>
            {moves.items(job)}
            {canStop(job) && !!job.time_limit && (
              <MenuItem icon={Timer} onSelect={() => extending.ask({ job })}>
                {text.extend}
              </MenuItem>
            )}
            {mine && (
              <>
                <MenuItem icon={RotateCw} onSelect={() => rerun.mutate(job.id)}>
                  {text.again}
                </MenuItem>
                <MenuItem icon={CopyPlus} onSelect={() => navigate(`/jobs/new?from=${job.id}`)}>
                  {text.editCopy}
                </MenuItem>
              </>
            )}
            {canStop(job) && (
              <MenuItem icon={Ban} onSelect={() => ask({ action: "cancel", jobs: [job] })}>
                {text.cancel}
              </MenuItem>
            )}
            <MenuItem icon={Trash2} danger onSelect={() => ask({ action: "delete", jobs: [job] })}>
              {common.delete}
            </MenuItem>
          </RowMenu>
        )}
        bulk={(jobs, onDone) => (
          <>
            <Button
              icon={Ban}
              disabled={!jobs.some(canStop)}
              onClick={() => ask({ action: "cancel", jobs: jobs.filter(canStop), onDone })}
            >
              {text.cancelMany}
            </Button>
            <Button icon={Trash2} onClick={() => ask({ action: "delete", jobs, onDone })}>
              {common.delete}
            </Button>
          </>
        )}
        empty={<NoJobs />}
      />
      {sweep && <Pager list={list} results={results} words={text.runPages} />}
      {dialog}
      {extending.dialog}
    </div>
  );
}

function NoJobs() {
  const text = useText();
  const sweeps = useLive(["jobs"], ["newest sweep"], () =>
    call(api.GET("/api/v1/sweeps", { params: { query: { limit: 1 } } })),
  ).data;
  return sweeps?.items.length ? (
    <Empty
      icon={SquareTerminal}
      title={text.noneSeparate}
      action={<LinkButton href="/jobs/sweeps">{text.seeSweeps}</LinkButton>}
    >
      {text.noneSeparateHint}
    </Empty>
  ) : (
    <Empty icon={SquareTerminal} title={text.none} action={<NewJobButton />}>
      {text.noneHint}
    </Empty>
  );
}

function Name({ job }: { job: Job }) {
  const values = envLines(job.values ?? {}).replaceAll("\n", " ");
  return (
    <>
      <Link href={`/jobs/${job.id}`}>
        {job.name}
        {job.sweep && <span className="muted nowrap"> #{job.index}</span>}
      </Link>{" "}
      <code className={`muted ${styles.excerpt}`} title={values}>
        {(values || (job.sweep ? "" : commandLine(job.command))).slice(0, 200)}
      </code>
    </>
  );
}
