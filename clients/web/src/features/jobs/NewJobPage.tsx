// The page for a new Job or sweep, which may start from an old Job or from an Instance.
import { Lock } from "lucide-react";
import { useSearchParams } from "wouter";

import type { Person } from "../../api/schema";
import { useMe } from "../../app/me";
import { Empty, Loaded } from "../../ui/states";
import { Page } from "../../ui/surfaces";
import { useInstance } from "../instances/useInstance";
import { type Draft, draftOfInstance, draftOfJob } from "./draft";
import { JobForm } from "./JobForm";
import { useText } from "./text";
import { useJob } from "./useJob";

export function NewJobPage() {
  const text = useText();
  const [params] = useSearchParams();
  const [job, instance] = [params.get("from"), params.get("instance")];
  return (
    <Page title={text.newJob} back={{ href: "/jobs", label: text.jobs }} narrow>
      {job ? (
        <FromJob key={job} id={job} type={params.get("type")} />
      ) : instance ? (
        <FromInstance key={instance} id={instance} />
      ) : (
        <JobForm />
      )}
    </Page>
  );
}

const FromJob = ({ id, type }: { id: string; type: string | null }) => (
  <Loaded query={useJob(id)}>
    {(job) => <IfOwn owner={job.owner} draft={draftOfJob({ ...job, type: type ?? job.type })} />}
  </Loaded>
);

const FromInstance = ({ id }: { id: string }) => (
  <Loaded query={useInstance(id)}>
    {(instance) => <IfOwn owner={instance.owner} draft={draftOfInstance(instance)} />}
  </Loaded>
);

function IfOwn({ owner, draft }: { owner: Person; draft: Draft }) {
  const text = useText();
  return owner.id === useMe().id ? <JobForm given={draft} /> : <Empty icon={Lock} title={text.notYours} />;
}
