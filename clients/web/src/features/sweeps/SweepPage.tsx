// A sweep: how far it is, and one page of its runs.
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";

import { api, byId, call } from "../../api/client";
import { useLive } from "../../api/queries";
import type { Sweep } from "../../api/schema";
import { useMe } from "../../app/me";
import { duration } from "../../language/formats";
import { useLanguage } from "../../language/language";
import { Loaded } from "../../ui/states";
import { Badge, Card, Facts, Page } from "../../ui/surfaces";
import { Status } from "../../ui/values";
import { JobLinks } from "../jobs/facts";
import { useFormText } from "../jobs/formText";
import { Jobs } from "../jobs/JobList";
import { useText as useJobText } from "../jobs/text";
import { commandLine } from "../workloads/notation";
import { useWorkloadText } from "../workloads/text";
import { useWayBack } from "../workloads/useWayBack";
import { SweepActions } from "./actions";
import { Bar, Counts, SweepStatus } from "./Progress";
import styles from "./sweeps.module.css";
import { useText } from "./text";

export function SweepPage({ id }: { id: string }) {
  const query = useLive(["jobs"], ["sweep", id], () => call(api.GET("/api/v1/sweeps/{id}", byId(id))));
  return <Loaded query={query}>{(sweep) => <Shown sweep={sweep} />}</Loaded>;
}

function Shown({ sweep }: { sweep: Sweep }) {
  const text = useText();
  const shared = useWorkloadText();
  const { say } = useLanguage();
  const [, navigate] = useLocation();
  const mine = useMe().id === sweep.owner.id;
  const way = useWayBack({ kind: "job", owner: sweep.owner }, text.sweeps);
  const back = mine ? { ...way, href: "/jobs/sweeps" } : way;
  const standing = (
    <div className="row" role="status">
      <SweepStatus sweep={sweep} />
      <span className="lines">{say(sweep.reason ?? "")}</span>
      {!mine && <Badge>{shared.ownedBy(sweep.owner.name)}</Badge>}
    </div>
  );
  const actions = <SweepActions sweep={sweep} onDeleted={() => navigate(back.href, { replace: true })} />;
  return (
    <Page title={sweep.name} back={back} description={standing} actions={actions}>
      <Card>
        <div className="stack">
          <div className={styles.summary}>
            <Bar sweep={sweep} />
            <Counts sweep={sweep} />
          </div>
          <Terms sweep={sweep} />
        </div>
      </Card>
      <Jobs sweep={sweep} />
    </Page>
  );
}

function Terms({ sweep }: { sweep: Sweep }) {
  const text = useText();
  const jobs = useJobText();
  const form = useFormText();
  const shared = useWorkloadText();
  const { language } = useLanguage();
  const long = (label: string, lines: string): [string, ReactNode] => [
    label,
    <pre className={styles.long} role="group" aria-label={label} tabIndex={0}>
      {lines}
    </pre>,
  ];
  const grid = Object.entries(sweep.grid ?? {}).map(([name, values]) => `${name}=${values.join(", ")}`);
  return (
    <Facts
      facts={[
        long(jobs.command, commandLine(sweep.command ?? "")),
        grid.length > 0 && long(form.grid, grid.join("\n")),
        [shared.type, sweep.type],
        [form.cap, sweep.max_running ?? text.noCap],
        sweep.canary && [text.canary, <Canary sweep={sweep} />],
        !!sweep.time_limit && [form.timeLimit, duration(sweep.time_limit * 1000, language)],
        !!sweep.priority && [form.priority, sweep.priority],
        !!sweep.after?.length && [form.after, <JobLinks ids={sweep.after} />],
      ]}
    />
  );
}

/** The canary goes alone, so until a run has succeeded the counts tell of it. */
function Canary({ sweep: { id, jobs } }: { sweep: Sweep }) {
  const text = useText();
  const status = (["succeeded", "running", "starting", "failed"] as const).find((status) => jobs[status]);
  if (!status) return text.canaryNotRun;
  return (
    <Link href={`/jobs?sweep=${id}&status=${status}`} replace>
      <Status status={status} />
    </Link>
  );
}
