// Cancelling and deleting Jobs.
import { useState } from "react";

import { forEach } from "../../api/actions";
import { api, byId, call } from "../../api/client";
import type { Job } from "../../api/schema";
import { FormDialog } from "../../ui/dialogs";
import { useCommonText } from "../../ui/text";
import { ReasonField } from "../workloads/Details";
import { unlessGone } from "../workloads/status";
import { useText } from "./text";

export interface Question {
  action: "cancel" | "delete";
  jobs: Job[];
  onDone?: () => void;
}

/** The page renders the dialog, because a row may go while its dialog is open. */
export function useConfirmation() {
  const [question, ask] = useState<Question | null>(null);
  return { ask, dialog: question && <Confirmation {...question} onClose={() => ask(null)} /> };
}

function Confirmation({ action, jobs, ...dialog }: Question & { onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const { name, owner } = jobs[0]!;
  if (action === "cancel") {
    return (
      <FormDialog
        {...dialog}
        title={text.cancelTitle(name, jobs.length)}
        description={text.cancelEffect}
        action={jobs.length > 1 ? text.cancelMany : text.cancel}
        dismiss={text.keep}
        danger
        fields={["reason"]}
        send={({ reason }) =>
          forEach(jobs, ({ id }) =>
            call(api.POST("/api/v1/jobs/{id}/cancel", { ...byId(id), body: { reason } })).catch(unlessGone),
          )
        }
      >
        <ReasonField owner={owner} />
      </FormDialog>
    );
  }
  return (
    <FormDialog
      {...dialog}
      title={text.deleteTitle(name, jobs.length)}
      description={text.deleteEffect}
      action={common.delete}
      danger
      send={() => forEach(jobs, ({ id }) => call(api.DELETE("/api/v1/jobs/{id}", byId(id))).catch(unlessGone))}
    />
  );
}
