// Statuses, times and resources, shown the same way everywhere.
import { Ban, CircleCheck, CircleStop, CircleX, Clock, LoaderCircle } from "lucide-react";
import { useEffect, useState } from "react";

import type { Job } from "../api/schema";
import { ago, moment } from "../language/formats";
import { useLanguage } from "../language/language";
import { Badge } from "./surfaces";
import { useCommonText } from "./text";

const WAITING = [LoaderCircle, "warning-text spin"] as const;
const GOOD = [CircleCheck, "good-text"] as const;
const LOOKS = {
  queued: WAITING,
  starting: WAITING,
  pending: [Clock, "warning-text"],
  running: GOOD,
  succeeded: GOOD,
  bound: GOOD,
  active: GOOD,
  approved: GOOD,
  failed: [CircleX, "danger-text"],
  rejected: [CircleX, "danger-text"],
  suspended: [Ban, "danger-text"],
  cancelled: [Ban, "faint"],
  stopped: [CircleStop, "faint"],
} as const;

export function Status({ status }: { status: keyof typeof LOOKS }) {
  return <Marked look={LOOKS[status]} words={useCommonText().statuses[status]} />;
}

/** With the reason below it, unless that only repeats the status. */
export function WorkloadStatus({
  workload,
  bare,
}: {
  workload: Pick<Job, "kind" | "status" | "stopping" | "reason">;
  bare?: boolean;
}) {
  const text = useCommonText();
  const { say } = useLanguage();
  const { kind, status, stopping, reason } = workload;
  // A Job that runs is not done yet, so it has no check.
  const look = kind === "job" && status === "running" ? ([LoaderCircle, "accent-text spin"] as const) : LOOKS[status];
  const telling = stopping || (status !== "running" && status !== "succeeded");
  return (
    <div>
      <Marked look={stopping ? WAITING : look} words={stopping ? text.stopping : text.statuses[status]} />
      {telling && !bare && <div className="reason">{say(reason)}</div>}
    </div>
  );
}

function Marked({ look: [Icon, className], words }: { look: readonly [typeof Ban, string]; words: string }) {
  return (
    <span className="status">
      <Icon className={className} />
      {words}
    </span>
  );
}

export function useNow(everyMs: number) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export function Ago({ time }: { time: string }) {
  const { language } = useLanguage();
  return (
    <time className="nowrap" dateTime={time} title={moment(time, language)}>
      {ago(time, useNow(20_000), language)}
    </time>
  );
}

interface ResourcesProps {
  of: { cpus: number; memory: string; gpus: number; gpu_model?: string | null };
  /** The model that it was given, which says more than the one it asked for. */
  model?: string | null;
  simulated?: boolean;
}

export function Resources({ of, model = null, simulated }: ResourcesProps) {
  const text = useCommonText();
  const named = model ?? of.gpu_model;
  const gpus = of.gpus ? [named ? `${of.gpus} × ${named}` : text.counted(of.gpus, "GPU")] : [];
  return (
    <span>
      {[...gpus, text.counted(of.cpus, "CPU"), of.memory].map((part) => part.replaceAll(" ", "\u00a0")).join(" · ")}{" "}
      {simulated && <Badge>{text.simulated}</Badge>}
    </span>
  );
}
