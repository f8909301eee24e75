// One Instance, for its owner or an admin.
import { ArrowUpDown, CircleStop, ListPlus, Play, Trash2 } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";

import type { Instance } from "../../api/schema";
import { useMe } from "../../app/me";
import { Button, LinkButton } from "../../ui/buttons";
import { Loaded } from "../../ui/states";
import { Page } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { Ago } from "../../ui/values";
import { Monitored } from "../monitor/Monitored";
import { useConfirmation } from "../workloads/actions";
import { Place, StopNotice, Strip } from "../workloads/Ahead";
import { Details, Standing } from "../workloads/Details";
import { hasEnded } from "../workloads/status";
import { useWorkloadText } from "../workloads/text";
import { useWayBack } from "../workloads/useWayBack";
import { Confirmation, useStart } from "./actions";
import { ChangeType } from "./ChangeType";
import { Connect } from "./Connect";
import { useDeskText } from "./deskText";
import { useText } from "./text";
import { useInstance } from "./useInstance";
import { WaysIn } from "./WaysIn";

export function InstancePage({ id }: { id: string }) {
  return <Loaded query={useInstance(id)}>{(instance) => <Shown instance={instance} />}</Loaded>;
}

function Shown({ instance }: { instance: Instance }) {
  const text = useText();
  const desk = useDeskText();
  const shared = useWorkloadText();
  const common = useCommonText();
  const [, navigate] = useLocation();
  const mine = useMe().id === instance.owner.id;
  const back = useWayBack(instance, text.instances);
  const start = useStart(instance.id);
  const { ask, dialog } = useConfirmation(Confirmation);
  const [changing, setChanging] = useState(false);
  const instances = [instance];
  const actions = (
    <>
      {hasEnded(instance) ? (
        mine && (
          <Button tone="primary" icon={Play} busy={start.isPending} onClick={() => start.mutate()}>
            {text.start}
          </Button>
        )
      ) : (
        <Button icon={CircleStop} busy={instance.stopping} onClick={() => ask({ action: "stop", instances })}>
          {text.stop}
        </Button>
      )}
      {mine && (
        <>
          <Button icon={ArrowUpDown} onClick={() => setChanging(true)}>
            {desk.changeType}
          </Button>
          <LinkButton icon={ListPlus} href={`/jobs/new?instance=${instance.id}`}>
            {desk.asJob}
          </LinkButton>
        </>
      )}
      <Button
        icon={Trash2}
        onClick={() => ask({ action: "delete", instances, onDone: () => navigate(back.href, { replace: true }) })}
      >
        {common.delete}
      </Button>
    </>
  );
  return (
    <Page title={instance.name} back={back} description={<Standing workload={instance} />} actions={actions}>
      <StopNotice workload={instance} />
      {instance.status === "queued" && instance.forecast && (
        <Strip label={shared.inQueue}>
          <Place workload={instance} />
        </Strip>
      )}
      {mine && <WaysIn instance={instance} />}
      <Connect instance={instance} />
      <Monitored workload={instance} />
      <Details
        workload={instance}
        more={[
          [common.created, <Ago time={instance.created_at} />],
          instance.started_at && [text.started, <Ago time={instance.started_at} />],
          instance.ended_at && [text.ended, <Ago time={instance.ended_at} />],
        ]}
      />
      {dialog}
      {changing && <ChangeType instance={instance} onClose={() => setChanging(false)} />}
    </Page>
  );
}
