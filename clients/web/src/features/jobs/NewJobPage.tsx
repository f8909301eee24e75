// The form for a new Job or sweep, which "Run again" fills from an old Job.
import { Lock } from "lucide-react";
import { useState } from "react";
import { useLocation, useSearchParams } from "wouter";

import { useSubmission } from "../../api/actions";
import { api, call } from "../../api/client";
import type { Job, NewJob } from "../../api/schema";
import { useMe } from "../../app/me";
import { Input, TextArea } from "../../ui/forms";
import { Empty, Loaded } from "../../ui/states";
import { Page } from "../../ui/surfaces";
import { type Choices, lastChoices, rememberChoices } from "../workloads/choices";
import { commandLine } from "../workloads/notation";
import { useOnce } from "../workloads/useOnce";
import { WorkloadForm } from "../workloads/WorkloadForm";
import styles from "./jobs.module.css";
import { useText } from "./text";
import { useJob } from "./useJob";

const MAX_REPEAT = 1000;

export function NewJobPage() {
  const text = useText();
  const from = useSearchParams()[0].get("from");
  return (
    <Page title={text.newJob} back={{ href: "/jobs", label: text.jobs }} narrow>
      {from ? <Again key={from} id={from} /> : <JobForm />}
    </Page>
  );
}

function Again({ id }: { id: string }) {
  const text = useText();
  const me = useMe();
  return (
    <Loaded query={useJob(id)}>
      {(job) => (job.owner.id === me.id ? <JobForm old={job} /> : <Empty icon={Lock} title={text.notYours} />)}
    </Loaded>
  );
}

/** A sweep's Job needs its number to do the same work alone. A new sweep overrides it. */
const choicesOf = (job: Job): Choices => ({
  ...job,
  env: { ...job.env, ...(job.sweep && { OCEAN_SWEEP_INDEX: `${job.index}` }) },
});

function JobForm({ old }: { old?: Job }) {
  const text = useText();
  const me = useMe();
  const once = useOnce();
  const [, navigate] = useLocation();
  const [initial] = useState(() => (old ? choicesOf(old) : lastChoices(me.id, "job")));
  // A list of arguments stays a list until it is edited, since its image may have no shell.
  const [command, setCommand] = useState(initial.command ?? "");
  const [typedRepeat, setRepeat] = useState("1");
  const repeat = Number(typedRepeat);
  const repeatFits = Number.isInteger(repeat) && repeat >= 1 && repeat <= MAX_REPEAT;
  const submission = useSubmission(
    (body: NewJob) =>
      once({ body, repeat }, async (headers) =>
        repeat > 1
          ? `/jobs?sweep=${(await call(api.POST("/api/v1/sweeps", { body: { ...body, repeat }, headers }))).id}`
          : `/jobs/${(await call(api.POST("/api/v1/jobs", { body, headers }))).id}`,
      ),
    (_, body) => rememberChoices(me.id, "job", body),
  );
  return (
    <WorkloadForm
      kind="job"
      initial={initial}
      exact={!!old}
      action={repeatFits && repeat > 1 ? text.submitSweep(repeat) : text.submit}
      submission={submission}
      check={() => (repeatFits ? {} : { repeat: text.badRepeat(MAX_REPEAT) })}
      onSubmit={(body) =>
        submission.mutate(
          { ...body, command, preemptible: old?.preemptible },
          { onSuccess: (address) => navigate(address) },
        )
      }
      first={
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
      }
      last={
        <div className={styles.repeat}>
          <Input
            name="repeat"
            type="number"
            label={text.repeat}
            hint={text.repeatHint}
            min={1}
            max={MAX_REPEAT}
            value={typedRepeat}
            onChange={({ target }) => setRepeat(target.value)}
          />
        </div>
      }
    />
  );
}
