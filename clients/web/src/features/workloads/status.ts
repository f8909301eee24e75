// What can be done to a workload in its present status.
import type { Job, Status } from "../../api/schema";

export const UNENDED: Status[] = ["queued", "starting", "running"];

export const hasEnded = ({ status }: Pick<Job, "status">) => !UNENDED.includes(status);

export const canStop = (workload: Pick<Job, "status" | "stopping">) => !hasEnded(workload) && !workload.stopping;
