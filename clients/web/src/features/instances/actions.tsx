// Starting, stopping and deleting Instances.
import { useState } from "react";

import { forEach, useAction } from "../../api/actions";
import { api, byId, call } from "../../api/client";
import type { Instance } from "../../api/schema";
import { FormDialog } from "../../ui/dialogs";
import { useCommonText } from "../../ui/text";
import { ReasonField } from "../workloads/Details";
import { unlessGone } from "../workloads/status";
import { useText } from "./text";

export const useStart = (id: string) => useAction(() => call(api.POST("/api/v1/instances/{id}/start", byId(id))));

export interface Question {
  action: "stop" | "delete";
  instances: Instance[];
  onDone?: () => void;
}

/** The page renders the dialog, because a row may go while its dialog is open. */
export function useConfirmation() {
  const [question, ask] = useState<Question | null>(null);
  return { ask, dialog: question && <Confirmation {...question} onClose={() => ask(null)} /> };
}

function Confirmation({ action, instances, ...dialog }: Question & { onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const { name, owner } = instances[0]!;
  if (action === "stop") {
    return (
      <FormDialog
        {...dialog}
        title={text.stopTitle(name, instances.length)}
        description={text.stopEffect}
        action={text.stop}
        fields={["reason"]}
        send={({ reason }) =>
          forEach(instances, ({ id }) =>
            call(api.POST("/api/v1/instances/{id}/stop", { ...byId(id), body: { reason } })),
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
      title={text.deleteTitle(name, instances.length)}
      description={text.deleteEffect([...new Set(instances.flatMap(({ volumes }) => volumes))].join(", "))}
      action={common.delete}
      danger
      send={() =>
        forEach(instances, ({ id }) => call(api.DELETE("/api/v1/instances/{id}", byId(id))).catch(unlessGone))
      }
    />
  );
}
