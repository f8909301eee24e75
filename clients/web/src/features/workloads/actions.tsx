// Stopping and deleting a workload of either kind.
import { type ComponentType, useState } from "react";

import { api, type ApiError, byId, call } from "../../api/client";
import type { Instance, Job } from "../../api/schema";

export type Workload = Instance | Job;

/** To end what has ended or gone since it was selected is no failure. */
function unlessGone(error: ApiError) {
  if (error.status !== 404 && error.code !== "already_ended") throw error;
}

export async function stop({ kind, id }: Workload, reason?: string) {
  const request = { ...byId(id), body: { reason } };
  if (kind === "job") await call(api.POST("/api/v1/jobs/{id}/cancel", request)).catch(unlessGone);
  else await call(api.POST("/api/v1/instances/{id}/stop", request)).catch(unlessGone);
}

export async function remove({ kind, id }: Workload) {
  if (kind === "job") await call(api.DELETE("/api/v1/jobs/{id}", byId(id))).catch(unlessGone);
  else await call(api.DELETE("/api/v1/instances/{id}", byId(id))).catch(unlessGone);
}

/** The page renders the dialog, because a row may go while its dialog is open. */
export function useConfirmation<Question>(Dialog: ComponentType<Question & { onClose: () => void }>) {
  const [question, ask] = useState<Omit<Question, "onClose"> | null>(null);
  return { ask, dialog: question && <Dialog {...(question as Question)} onClose={() => ask(null)} /> };
}
