// One Job, for its owner or an admin.
import { Ban, CopyPlus, RotateCw, Trash2 } from "lucide-react";
import { useLocation } from "wouter";

import type { Job } from "../../api/schema";
import { useMe } from "../../app/me";
import { Button, CopyButton, LinkButton } from "../../ui/buttons";
import { Loaded } from "../../ui/states";
import { Card, Page } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { Monitored } from "../monitor/Monitored";
import { Output } from "../output/Output";
import { useConfirmation } from "../workloads/actions";
import { StopNotice } from "../workloads/Ahead";
import { Details, Standing } from "../workloads/Details";
import { commandLine } from "../workloads/notation";
import { hasEnded } from "../workloads/status";
import { useWayBack } from "../workloads/useWayBack";
import { Confirmation } from "./actions";
import { Attempts } from "./Attempts";
import { useMoves } from "./controls";
import { useJobFacts } from "./facts";
import styles from "./jobs.module.css";
import { Now } from "./Now";
import { useText } from "./text";
import { Timeline } from "./Timeline";
import { useJob } from "./useJob";
import { useRerun } from "./useRerun";

export function JobPage({ id }: { id: string }) {
  return <Loaded query={useJob(id)}>{(job) => <Shown job={job} />}</Loaded>;
}

function Shown({ job }: { job: Job }) {
  const text = useText();
  const common = useCommonText();
  const [, navigate] = useLocation();
  const mine = useMe().id === job.owner.id;
  const back = useWayBack(job, text.jobs);
  const { ask, dialog } = useConfirmation(Confirmation);
  const moves = useMoves().buttons(job);
  const rerun = useRerun("job");
  const facts = useJobFacts(job);
  const command = commandLine(job.command);
  const actions = (
    <>
      {!hasEnded(job) && (
        <Button icon={Ban} busy={job.stopping} onClick={() => ask({ action: "cancel", jobs: [job] })}>
          {text.cancel}
        </Button>
      )}
      {hasEnded(job) && moves}
      {mine && (
        <>
          <Button icon={RotateCw} title={text.againHint} busy={rerun.isPending} onClick={() => rerun.mutate(job.id)}>
            {text.again}
          </Button>
          <LinkButton icon={CopyPlus} title={text.editCopyHint} href={`/jobs/new?from=${job.id}`}>
            {text.editCopy}
          </LinkButton>
        </>
      )}
      <Button
        icon={Trash2}
        onClick={() => ask({ action: "delete", jobs: [job], onDone: () => navigate(back.href, { replace: true }) })}
      >
        {common.delete}
      </Button>
    </>
  );
  return (
    <Page
      title={job.sweep ? `${job.name} #${job.index}` : job.name}
      back={back}
      description={<Standing workload={job} />}
      actions={actions}
    >
      <StopNotice workload={job} />
      <Now job={job} moves={moves} />
      <Card flush>
        <Timeline job={job} />
        <div className={styles.command}>
          <pre role="group" aria-label={text.command} tabIndex={0}>
            {command}
          </pre>
          <CopyButton value={command} label={text.copyCommand} />
        </div>
      </Card>
      <Output job={job} />
      <Attempts job={job} />
      <Monitored workload={job} />
      <Details workload={job} more={facts} />
      {dialog}
    </Page>
  );
}
