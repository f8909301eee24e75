// The user's Jobs, or a sweep's.
import { Ban, Plus, RotateCw, SquareTerminal, Trash2 } from "lucide-react";
import { Link, useLocation } from "wouter";

import { api, call } from "../../api/client";
import { useList } from "../../api/lists";
import type { Job, Status, Sweep } from "../../api/schema";
import { useMe } from "../../app/me";
import { Button, LinkButton } from "../../ui/buttons";
import { ListView, useStatusFilter } from "../../ui/ListView";
import { MenuItem, RowMenu } from "../../ui/menus";
import { Empty } from "../../ui/states";
import { Page } from "../../ui/surfaces";
import type { Column } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { Ago, WorkloadStatus } from "../../ui/values";
import { useConfirmation } from "../workloads/actions";
import { WorkloadResources } from "../workloads/Details";
import { commandLine } from "../workloads/notation";
import { canStop } from "../workloads/status";
import { useWorkloadText } from "../workloads/text";
import { Confirmation } from "./actions";
import styles from "./jobs.module.css";
import { useText } from "./text";
import { Elapsed } from "./Timeline";

export const STATUSES = ["queued", "starting", "running", "succeeded", "failed", "cancelled"] as const;

export function JobList() {
  const text = useText();
  return (
    <Page title={text.jobs} description={text.lead} actions={<NewJobButton tone="primary" />}>
      <Jobs />
    </Page>
  );
}

function NewJobButton({ tone }: { tone?: "primary" }) {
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
  const status = useStatusFilter([...STATUSES]);
  const mine = !sweep || sweep.owner.id === me.id;
  const list = useList(["jobs"], "own jobs", (page, filter) => {
    const query = { ...page, status: filter("status") as Status, sweep: sweep?.id, all: !mine };
    return call(api.GET("/api/v1/jobs", { params: { query } }));
  });
  const columns: Column<Job>[] = [
    { title: common.name, cell: (job) => <Name job={job} inSweep={!!sweep} /> },
    { title: common.status, cell: (job) => <WorkloadStatus workload={job} /> },
    { title: shared.resources, cell: (job) => <WorkloadResources workload={job} /> },
    { title: text.steps.submitted, cell: (job) => <Ago time={job.created_at} /> },
    { title: text.runTime, cell: (job) => job.started_at && <Elapsed from={job.started_at} to={job.ended_at} /> },
  ];
  return (
    <>
      <ListView
        list={sweep ? { ...list, clear: () => navigate(`/jobs?sweep=${sweep.id}`, { replace: true }) } : list}
        label={text.jobs}
        filters={[status]}
        columns={columns}
        actions={(job) => (
          <RowMenu name={job.name}>
            {mine && (
              <MenuItem icon={RotateCw} onSelect={() => navigate(`/jobs/new?from=${job.id}`)}>
                {text.again}
              </MenuItem>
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
        empty={
          <Empty icon={SquareTerminal} title={text.none} action={<NewJobButton />}>
            {text.noneHint}
          </Empty>
        }
      />
      {dialog}
    </>
  );
}

function Name({ job, inSweep }: { job: Job; inSweep: boolean }) {
  const text = useText();
  return (
    <>
      <Link href={`/jobs/${job.id}`}>
        {job.name}
        {inSweep && <span className="muted nowrap"> #{job.index}</span>}
      </Link>{" "}
      {job.sweep && !inSweep && (
        <Link href={`/jobs?sweep=${job.sweep}`} className="muted nowrap" title={text.wholeSweep}>
          #{job.index}
        </Link>
      )}
      <code className={`muted ${styles.excerpt}`}>{commandLine(job.command).slice(0, 200)}</code>
    </>
  );
}
