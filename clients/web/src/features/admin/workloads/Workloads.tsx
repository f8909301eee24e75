// Everyone's Instances, Jobs and Volumes.
import { CircleStop, HardDrive, ListChecks, Server } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { api, call } from "../../../api/client";
import { useList } from "../../../api/lists";
import type { Status as JobStatus, Volume, VolumeStatus } from "../../../api/schema";
import { useLanguage } from "../../../language/language";
import { BulkDialog } from "../../../ui/BulkDialog";
import { Button } from "../../../ui/buttons";
import { TextArea } from "../../../ui/forms";
import { ListView, useStatusFilter } from "../../../ui/ListView";
import { Empty } from "../../../ui/states";
import { Page } from "../../../ui/surfaces";
import type { Column } from "../../../ui/Table";
import { useCommonText } from "../../../ui/text";
import { toast } from "../../../ui/toasts";
import { Ago, Resources, Status, WorkloadStatus } from "../../../ui/values";
import { stop, useConfirmation, type Workload } from "../../workloads/actions";
import { canStop, UNENDED } from "../../workloads/status";
import styles from "../admin.module.css";
import { useAdminText } from "../text";
import { Views } from "../Views";
import { useText } from "./text";

type Kind = "instances" | "jobs";

const ENDED: Record<Kind, JobStatus[]> = {
  instances: ["stopped", "failed"],
  jobs: ["succeeded", "failed", "cancelled"],
};

function WorkloadsPage({ children }: { children: ReactNode }) {
  const text = useText();
  const admin = useAdminText();
  const views = {
    "/admin/workloads": text.instances,
    "/admin/workloads/jobs": text.jobs,
    "/admin/workloads/volumes": text.volumes,
  };
  return (
    <Page title={admin.workloads} description={text.lead} actions={<Views label={text.views} views={views} />}>
      {children}
    </Page>
  );
}

export function AllWorkloads({ kind }: { kind: Kind }) {
  const text = useText();
  const common = useCommonText();
  const { ask, dialog } = useConfirmation(StopDialog);
  const list = useList<Workload>([kind], `everyone's ${kind}`, (page, filter) => {
    const status = filter("status");
    const query = { ...page, all: true, ...(status === "active" ? { active: true } : { status: status as JobStatus }) };
    return kind === "jobs"
      ? call(api.GET("/api/v1/jobs", { params: { query } }))
      : call(api.GET("/api/v1/instances", { params: { query } }));
  });
  const status = useStatusFilter([...UNENDED, ...ENDED[kind]]);
  const columns: Column<Workload>[] = [
    {
      title: common.name,
      cell: (workload) => (
        <Link href={`/${kind}/${workload.id}`}>
          {workload.name}
          {"index" in workload && workload.index !== null && <span className="muted"> #{workload.index}</span>}
        </Link>
      ),
    },
    { title: common.owner, cell: ({ owner }) => <span className={styles.loose}>{owner.name}</span> },
    { title: common.status, cell: (workload) => <WorkloadStatus workload={workload} /> },
    {
      title: text.resources,
      cell: ({ demand, gpu_model, simulated }) => <Resources of={demand} model={gpu_model} simulated={simulated} />,
    },
    { title: text.node, cell: ({ node }) => node },
    { title: common.created, cell: ({ created_at }) => <Ago time={created_at} /> },
  ];
  return (
    <WorkloadsPage>
      <ListView
        list={list}
        label={text[kind]}
        filters={[{ ...status, choices: { "": common.anyStatus, active: text.notEnded, ...status.choices } }]}
        columns={columns}
        actions={(workload) =>
          canStop(workload) && (
            <Button icon={CircleStop} onClick={() => ask({ kind, workloads: [workload] })}>
              {text.stop}
            </Button>
          )
        }
        bulk={(selected, clear) => (
          <Button
            icon={CircleStop}
            disabled={!selected.some(canStop)}
            onClick={() => ask({ kind, workloads: selected.filter(canStop), clear })}
          >
            {text.stop}
          </Button>
        )}
        empty={
          <Empty icon={kind === "jobs" ? ListChecks : Server} title={text.empty[kind]}>
            {text.emptyHint}
          </Empty>
        }
      />
      {dialog}
    </WorkloadsPage>
  );
}

interface StopProps {
  kind: Kind;
  workloads: Workload[];
  clear?: () => void;
  onClose: () => void;
}

function StopDialog({ kind, workloads, clear, onClose }: StopProps) {
  const text = useText();
  return (
    <BulkDialog
      title={workloads.length === 1 ? text.stopOne(workloads[0]!.name) : text.stopMany[kind](workloads.length)}
      description={text.stopLead[kind]}
      action={text.stop}
      danger
      fields={["reason"]}
      items={workloads}
      send={(workload, { reason }) => stop(workload, reason)}
      onDone={() => {
        clear?.();
        toast(text.stopped(workloads.length));
      }}
      onClose={onClose}
    >
      <p>{text.owners([...new Set(workloads.map(({ owner }) => owner.name))])}</p>
      <TextArea name="reason" label={text.reason} hint={text.reasonHint} rows={3} maxLength={2000} />
    </BulkDialog>
  );
}

export function AllVolumes() {
  const text = useText();
  const common = useCommonText();
  const { say } = useLanguage();
  const list = useList(["volumes"], "everyone's volumes", (page, filter) => {
    const query = { ...page, all: true, status: filter("status") as VolumeStatus };
    return call(api.GET("/api/v1/volumes", { params: { query } }));
  });
  const columns: Column<Volume>[] = [
    { title: common.name, cell: ({ name }) => name },
    { title: common.owner, cell: ({ owner }) => <span className={styles.loose}>{owner.name}</span> },
    {
      title: common.status,
      cell: ({ status, reason }) => (
        <>
          <Status status={status} />
          {status === "pending" && <div className="reason">{say(reason)}</div>}
        </>
      ),
    },
    { title: text.size, cell: ({ size }) => size },
    { title: common.created, cell: ({ created_at }) => <Ago time={created_at} /> },
  ];
  return (
    <WorkloadsPage>
      <ListView
        list={list}
        label={text.volumes}
        filters={[useStatusFilter(["bound", "pending"])]}
        columns={columns}
        empty={
          <Empty icon={HardDrive} title={text.empty.volumes}>
            {text.emptyHint}
          </Empty>
        }
      />
    </WorkloadsPage>
  );
}
