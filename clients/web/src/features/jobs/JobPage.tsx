// One Job, for its owner or an admin.
import { Ban, RotateCw, Trash2 } from "lucide-react";
import { Link, useLocation } from "wouter";

import type { Job } from "../../api/schema";
import { useMe } from "../../app/me";
import { Button, CopyButton, LinkButton } from "../../ui/buttons";
import { Loaded } from "../../ui/states";
import { Card, Page } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { Output } from "../output/Output";
import { useConfirmation } from "../workloads/actions";
import { Details, Standing } from "../workloads/Details";
import { commandLine } from "../workloads/notation";
import { hasEnded } from "../workloads/status";
import { useWayBack } from "../workloads/useWayBack";
import { Confirmation } from "./actions";
import styles from "./jobs.module.css";
import { useText } from "./text";
import { Timeline } from "./Timeline";
import { useJob } from "./useJob";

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
  const command = commandLine(job.command);
  const actions = (
    <>
      {!hasEnded(job) && (
        <Button icon={Ban} busy={job.stopping} onClick={() => ask({ action: "cancel", jobs: [job] })}>
          {text.cancel}
        </Button>
      )}
      {mine && (
        <LinkButton icon={RotateCw} href={`/jobs/new?from=${job.id}`}>
          {text.again}
        </LinkButton>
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
      <Details
        workload={job}
        more={[
          job.exit_code !== null && [text.exitCode, job.exit_code],
          job.sweep && [text.sweep, <Link href={`/jobs?sweep=${job.sweep}`}>{text.wholeSweep}</Link>],
          job.preemptible && [text.preemptible, text.yes],
        ]}
      />
      {dialog}
    </Page>
  );
}
