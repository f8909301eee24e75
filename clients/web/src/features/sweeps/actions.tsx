// What can be done to a whole sweep.
import { Ban, Pause, Play, Redo2, RotateCw, SlidersHorizontal, Trash2 } from "lucide-react";
import { useState } from "react";

import { useAction } from "../../api/actions";
import { api, byId, call } from "../../api/client";
import type { Sweep } from "../../api/schema";
import { useMe } from "../../app/me";
import { writtenDuration } from "../../language/formats";
import { Button } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { DurationInput, Input } from "../../ui/forms";
import { useCommonText } from "../../ui/text";
import { useFormText } from "../jobs/formText";
import { MAX_RUNS } from "../jobs/grid";
import { useLimitWords } from "../jobs/JobOptions";
import { PRIORITIES, useWholeNumbers } from "../jobs/numbers";
import { useText as useJobText } from "../jobs/text";
import { useRerun } from "../jobs/useRerun";
import { ReasonField } from "../workloads/Details";
import { useText } from "./text";

export function SweepActions({ sweep, onDeleted }: { sweep: Sweep; onDeleted: () => void }) {
  const text = useText();
  const jobs = useJobText();
  const common = useCommonText();
  const mine = useMe().id === sweep.owner.id;
  const [asking, ask] = useState<"adjust" | "cancel" | "delete" | null>(null);
  const close = () => ask(null);
  const held = sweep.status === "held";
  const live = sweep.status !== "ended";
  const toggle = useAction(() => call(api.POST(`/api/v1/sweeps/{id}/${held ? "release" : "hold"}`, byId(sweep.id))));
  const rerun = useAction(() => call(api.POST("/api/v1/sweeps/{id}/rerun-failed", byId(sweep.id))));
  const again = useRerun("sweep");
  return (
    <>
      {mine && !!sweep.jobs.failed && (
        <Button icon={Redo2} busy={rerun.isPending} onClick={() => rerun.mutate()}>
          {text.rerun}
        </Button>
      )}
      {live && (
        <>
          <Button
            icon={held ? Play : Pause}
            title={held ? undefined : text.holdHint}
            busy={toggle.isPending}
            onClick={() => toggle.mutate()}
          >
            {held ? text.release : text.hold}
          </Button>
          <Button icon={SlidersHorizontal} onClick={() => ask("adjust")}>
            {text.adjust}
          </Button>
        </>
      )}
      {live && (
        <Button icon={Ban} onClick={() => ask("cancel")}>
          {text.cancel}
        </Button>
      )}
      {mine && (
        <Button icon={RotateCw} title={jobs.againHint} busy={again.isPending} onClick={() => again.mutate(sweep.id)}>
          {jobs.again}
        </Button>
      )}
      <Button icon={Trash2} onClick={() => ask("delete")}>
        {common.delete}
      </Button>
      {asking === "adjust" && <Adjust sweep={sweep} onClose={close} />}
      {asking === "cancel" && (
        <FormDialog
          title={text.cancelTitle(sweep.name)}
          description={jobs.cancelEffect}
          action={text.cancel}
          dismiss={jobs.keep}
          danger
          fields={["reason"]}
          send={({ reason }) => call(api.POST("/api/v1/sweeps/{id}/cancel", { ...byId(sweep.id), body: { reason } }))}
          onClose={close}
        >
          <ReasonField owner={sweep.owner} />
        </FormDialog>
      )}
      {asking === "delete" && (
        <FormDialog
          title={text.deleteTitle(sweep.name)}
          description={jobs.deleteEffect}
          action={common.delete}
          danger
          send={() => call(api.DELETE("/api/v1/sweeps/{id}", byId(sweep.id)))}
          onDone={onDeleted}
          onClose={close}
        />
      )}
    </>
  );
}

function Adjust({ sweep, onClose }: { sweep: Sweep; onClose: () => void }) {
  const text = useText();
  const form = useFormText();
  const common = useCommonText();
  const { most } = useLimitWords();
  const check = useWholeNumbers({ max_running: [1, MAX_RUNS], priority: PRIORITIES });

  /** Only what was edited, as a run may have been given a limit or priority of its own. */
  function send({ max_running, time_limit = "", priority }: Record<string, string>) {
    const body = {
      max_running: max_running ? Number(max_running) : null,
      ...(time_limit !== writtenDuration(sweep.time_limit) && { time_limit: time_limit.trim() || null }),
      ...(Number(priority) !== sweep.priority && { priority: Number(priority) }),
    };
    return call(api.PATCH("/api/v1/sweeps/{id}", { ...byId(sweep.id), body }));
  }

  return (
    <FormDialog
      title={text.adjustTitle(sweep.name)}
      action={common.save}
      fields={["max_running", "time_limit", "priority"]}
      check={check}
      send={send}
      onClose={onClose}
    >
      <Input
        name="max_running"
        label={form.cap}
        hint={text.capHint}
        inputMode="numeric"
        defaultValue={sweep.max_running ?? ""}
        optional
      />
      <DurationInput
        name="time_limit"
        label={form.timeLimit}
        hint={`${text.limitHint} ${most}`}
        seconds={sweep.time_limit}
        optional
      />
      <Input name="priority" label={form.priority} hint={form.priorityHint} defaultValue={sweep.priority} />
    </FormDialog>
  );
}
