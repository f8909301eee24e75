// The form for a new Job or sweep.
import { useRef, useState } from "react";
import { useLocation } from "wouter";

import { useAction, useSubmission } from "../../api/actions";
import { api, call } from "../../api/client";
import { useOwnVolumes } from "../../api/lab";
import type { NewJob } from "../../api/schema";
import { useMe } from "../../app/me";
import { Option, TextArea } from "../../ui/forms";
import { volumeCalled } from "../volumes/names";
import { lastChoices, rememberChoices } from "../workloads/choices";
import { commandLine } from "../workloads/notation";
import { useOnce } from "../workloads/useOnce";
import { WorkloadForm } from "../workloads/WorkloadForm";
import { CodeFields, codeOf, freeze } from "./CodeFields";
import { useCodeText } from "./codeText";
import { type Draft, hasOptions } from "./draft";
import { FileTools, type Filled, saveJobFile } from "./FileTools";
import { useFormText } from "./formText";
import { After, type Awaited, Counts, optionsOf, Preemptible, RANGES, TimeLimit, useLimitWords } from "./JobOptions";
import { useWholeNumbers } from "./numbers";
import { type Plan, useSweepFields } from "./SweepFields";
import { useText } from "./text";

const FIELDS = [
  ...["command", "folder", "time_limit", "preemptible", "after", "grid", "repeat", "max_running"],
  ...Object.keys(RANGES),
];

export function JobForm({ given }: { given?: Draft }) {
  const [[count, filled], setFilled] = useState<[number, Filled?]>([0]);
  const onFill = (next: Filled) => setFilled([count + 1, next]);
  return <Fields key={count} given={filled?.draft ?? given} filled={filled} onFill={onFill} />;
}

function useJobSubmission() {
  const text = useCodeText();
  const me = useMe();
  const once = useOnce();
  const volumes = useOwnVolumes().data ?? [];
  return useSubmission(
    async ({ job: { folder, ...body }, plan }: { job: NewJob & Pick<Draft, "folder">; plan?: Plan }) => {
      if (folder !== undefined) {
        body.code = await freeze(volumeCalled(body.volumes[0]!, volumes)!.id, folder, text.nothingToFreeze);
      }
      return once({ body, plan }, async (headers) =>
        plan
          ? `/jobs?sweep=${(await call(api.POST("/api/v1/sweeps", { body: { ...body, ...plan }, headers }))).id}`
          : `/jobs/${(await call(api.POST("/api/v1/jobs", { body, headers }))).id}`,
      );
    },
    (_, { job }) => rememberChoices(me.id, "job", job),
  );
}

function Fields({ given, filled, onFill }: { given?: Draft; filled?: Filled; onFill: (filled: Filled) => void }) {
  const text = useText();
  const form = useFormText();
  const me = useMe();
  const [, navigate] = useLocation();
  const [initial] = useState<Draft>(() => given ?? lastChoices(me.id, "job"));
  // A list of arguments stays a list until it is edited, since its image may have no shell.
  const [command, setCommand] = useState(initial.command ?? "");
  const [preemptible, setPreemptible] = useState(!!initial.preemptible);
  const [after, setAfter] = useState<Awaited[]>(initial.after?.map((id) => ({ id, name: id })) ?? []);
  const checkNumbers = useWholeNumbers(RANGES);
  const sweep = useSweepFields(initial);
  const { usual } = useLimitWords();
  const submission = useJobSubmission();
  const saving = useAction(saveJobFile);
  const wantsFile = useRef(false);

  /** By way of submitting, so that only what passes the form's checks is saved. */
  function onSave(element: HTMLFormElement) {
    wantsFile.current = true;
    element.requestSubmit();
    wantsFile.current = false;
  }

  return (
    <WorkloadForm
      kind="job"
      initial={initial}
      exact={!!given}
      preemptible={preemptible}
      action={sweep.runs ? text.submitSweep(sweep.runs) : text.submit}
      submission={submission}
      fields={FIELDS}
      check={(values) => ({ ...checkNumbers(values), ...sweep.check(values) })}
      onSubmit={(common, values) => {
        const own = { command, preemptible, after: after.map(({ id }) => id) };
        const job = { ...optionsOf(values), ...codeOf(values, initial.code), ...common, ...own };
        const plan = sweep.plan(values);
        if (wantsFile.current) saving.mutate({ ...job, ...plan, group: job.group ?? undefined });
        else submission.mutate({ job, plan }, { onSuccess: (address) => navigate(address) });
      }}
      above={<FileTools filled={filled} onFill={onFill} onSave={onSave} />}
      first={
        <>
          <TextArea
            name="command"
            label={text.command}
            hint={typeof command === "string" ? text.commandHint : text.argumentsHint}
            value={commandLine(command)}
            onChange={({ target }) => setCommand(target.value)}
            placeholder="python train.py"
            rows={3}
            autoCapitalize="off"
            autoCorrect="off"
            spellCheck={false}
            mono
          />
          <CodeFields initial={initial} />
        </>
      }
      options={{
        hint: `${form.optionsHint} ${usual}`,
        open: hasOptions(initial),
        before: (type) => (
          <>
            <TimeLimit initial={initial.time_limit} />
            <Preemptible type={type} value={preemptible} onChange={setPreemptible} />
          </>
        ),
        after: (
          <>
            <Counts initial={initial} />
            <After value={after} onChange={setAfter} />
            <Option name="held" label={form.held} hint={form.heldHint} defaultChecked={initial.held} />
          </>
        ),
      }}
      last={sweep.fields}
    />
  );
}
