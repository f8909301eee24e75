// A sweep: how far it is, and its Jobs.
import { Ban } from "lucide-react";
import { useState } from "react";

import { api, byId, call } from "../../api/client";
import { useLive } from "../../api/queries";
import type { Sweep } from "../../api/schema";
import { useMe } from "../../app/me";
import { Button } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { Loaded } from "../../ui/states";
import { Page } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { ReasonField } from "../workloads/Details";
import { hasEnded } from "../workloads/status";
import { useWorkloadText } from "../workloads/text";
import { useWayBack } from "../workloads/useWayBack";
import { Jobs, STATUSES } from "./JobList";
import { useText } from "./text";

export function SweepPage({ id }: { id: string }) {
  const query = useLive(["jobs"], ["sweep", id], () => call(api.GET("/api/v1/sweeps/{id}", byId(id))));
  return <Loaded query={query}>{(sweep) => <Shown sweep={sweep} />}</Loaded>;
}

function Shown({ sweep }: { sweep: Sweep }) {
  const text = useText();
  const shared = useWorkloadText();
  const common = useCommonText();
  const mine = useMe().id === sweep.owner.id;
  const back = useWayBack({ kind: "job", owner: sweep.owner }, text.jobs);
  const [cancelling, setCancelling] = useState(false);
  const present = STATUSES.filter((status) => sweep.jobs[status]);
  const summary = [
    text.sweepOf(Object.values(sweep.jobs).reduce((sum, count) => sum + count, 0)),
    ...present.map((status) => `${common.statuses[status]}\u00a0${sweep.jobs[status]}`),
    ...(mine ? [] : [shared.ownedBy(sweep.owner.name)]),
  ];
  const cancel = present.some((status) => !hasEnded({ status })) && (
    <Button icon={Ban} onClick={() => setCancelling(true)}>
      {text.cancelSweep}
    </Button>
  );
  return (
    <Page title={sweep.name} back={back} description={summary.join(" · ")} actions={cancel}>
      <Jobs sweep={sweep} />
      {cancelling && (
        <FormDialog
          title={text.cancelSweepTitle(sweep.name)}
          description={text.cancelEffect}
          action={text.cancelSweep}
          dismiss={text.keep}
          danger
          fields={["reason"]}
          send={({ reason }) => call(api.POST("/api/v1/sweeps/{id}/cancel", { ...byId(sweep.id), body: { reason } }))}
          onClose={() => setCancelling(false)}
        >
          <ReasonField owner={sweep.owner} />
        </FormDialog>
      )}
    </Page>
  );
}
