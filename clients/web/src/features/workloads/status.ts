// What can be done to a workload in its present status.
import type { ApiError } from "../../api/client";
import type { Job } from "../../api/schema";

export const hasEnded = ({ status }: Pick<Job, "status">) => !["queued", "starting", "running"].includes(status);

export const canStop = (workload: Pick<Job, "status" | "stopping">) => !hasEnded(workload) && !workload.stopping;

/** To end what has ended or gone since it was selected is no failure. */
export function unlessGone(error: ApiError) {
  if (error.status !== 404 && error.code !== "already_ended") throw error;
}
