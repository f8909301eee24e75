// The user's Instances.
import { CircleStop, Play, Plus, Server, Trash2 } from "lucide-react";
import { Link } from "wouter";

import { api, call } from "../../api/client";
import { useList } from "../../api/lists";
import type { Instance, Status } from "../../api/schema";
import { Button, Copyable, IconButton, LinkButton } from "../../ui/buttons";
import { ListView, useStatusFilter } from "../../ui/ListView";
import { Empty } from "../../ui/states";
import { Page } from "../../ui/surfaces";
import type { Column } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { WorkloadStatus } from "../../ui/values";
import { useConfirmation } from "../workloads/actions";
import { WorkloadResources } from "../workloads/Details";
import { Keep } from "../workloads/Keep";
import { canStop, hasEnded } from "../workloads/status";
import { useWorkloadText } from "../workloads/text";
import { Confirmation, type Question, useStart } from "./actions";
import { sshCommand } from "./commands";
import styles from "./instances.module.css";
import { useText } from "./text";

export function InstanceList() {
  const text = useText();
  const shared = useWorkloadText();
  const common = useCommonText();
  const { ask, dialog } = useConfirmation(Confirmation);
  const status = useStatusFilter(["queued", "starting", "running", "stopped", "failed"]);
  const list = useList(["instances", "forecasts"], "own instances", (query, filter) =>
    call(api.GET("/api/v1/instances", { params: { query: { ...query, status: filter("status") as Status } } })),
  );
  const columns: Column<Instance>[] = [
    { title: common.name, cell: ({ id, name }) => <Link href={`/instances/${id}`}>{name}</Link> },
    {
      title: common.status,
      cell: (instance) => (
        <div className={styles.status}>
          <WorkloadStatus workload={instance} />
          <Keep workload={instance} />
        </div>
      ),
    },
    { title: shared.resources, cell: (instance) => <WorkloadResources workload={instance} /> },
    { title: shared.volumes, cell: ({ volumes }) => volumes.join(", ") },
    {
      title: text.ssh,
      cell: ({ ssh, status, stopping }) =>
        ssh &&
        status === "running" &&
        !stopping && (
          <span className={styles.command}>
            <Copyable value={sshCommand(ssh)} label={text.copySsh} />
          </span>
        ),
    },
  ];
  const add = (tone: "primary" | "plain") => (
    <LinkButton tone={tone} icon={Plus} href="/instances/new">
      {text.newInstance}
    </LinkButton>
  );
  return (
    <Page title={text.instances} description={text.lead} actions={add("primary")}>
      <ListView
        list={list}
        label={text.instances}
        filters={[status]}
        columns={columns}
        actions={(instance) => <RowButtons instance={instance} ask={ask} />}
        bulk={(instances, onDone) => (
          <>
            <Button
              icon={CircleStop}
              disabled={!instances.some(canStop)}
              onClick={() => ask({ action: "stop", instances: instances.filter(canStop), onDone })}
            >
              {text.stop}
            </Button>
            <Button icon={Trash2} onClick={() => ask({ action: "delete", instances, onDone })}>
              {common.delete}
            </Button>
          </>
        )}
        empty={
          <Empty icon={Server} title={text.none} action={add("plain")}>
            {text.noneHint}
          </Empty>
        }
      />
      {dialog}
    </Page>
  );
}

function RowButtons({ instance, ask }: { instance: Instance; ask: (question: Question) => void }) {
  const text = useText();
  const shared = useWorkloadText();
  const start = useStart(instance.id);
  const { name, stopping } = instance;
  const instances = [instance];
  return (
    <>
      {hasEnded(instance) ? (
        <IconButton icon={Play} label={text.startOne(name)} busy={start.isPending} onClick={() => start.mutate()} />
      ) : (
        <IconButton
          icon={CircleStop}
          label={text.stopOne(name)}
          busy={stopping}
          onClick={() => ask({ action: "stop", instances })}
        />
      )}
      <IconButton icon={Trash2} label={shared.deleteOne(name)} onClick={() => ask({ action: "delete", instances })} />
    </>
  );
}
