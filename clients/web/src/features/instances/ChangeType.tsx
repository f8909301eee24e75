// Gives an Instance another instance type.
import { useState } from "react";

import { api, byId, call } from "../../api/client";
import { useInstanceTypes } from "../../api/lab";
import type { Instance } from "../../api/schema";
import { FormDialog } from "../../ui/dialogs";
import { Loaded } from "../../ui/states";
import { GpuModel } from "../workloads/Placing";
import { hasEnded } from "../workloads/status";
import { TypePicker } from "../workloads/TypePicker";
import { useDeskText } from "./deskText";
import { Kept } from "./Kept";

export function ChangeType({ instance, onClose }: { instance: Instance; onClose: () => void }) {
  const text = useDeskText();
  const types = useInstanceTypes();
  const [type, setType] = useState(instance.type);
  // The change itself stops it for a moment, which must not reword the dialog.
  const [restarts] = useState(!hasEnded(instance));
  const chosen = types.data?.find(({ name }) => name === type);
  const send = ({ gpu_model }: Record<string, string>) => {
    const body = { type, gpu_model: gpu_model?.trim() || undefined };
    return call(api.PATCH("/api/v1/instances/{id}", { ...byId(instance.id), body }));
  };
  return (
    <FormDialog
      title={text.changeTitle(instance.name)}
      description={restarts ? text.changeRestarts : text.changeWaits}
      action={restarts ? text.changeAndRestart : text.changeType}
      fields={["type", "gpu_model"]}
      send={send}
      onClose={onClose}
    >
      <Loaded query={types}>
        {/* An outlook is for a further Instance, and would count this one's own GPUs against it. */}
        {(types) => (
          <TypePicker kind={restarts ? undefined : "instance"} types={types} value={type} onChange={setType} />
        )}
      </Loaded>
      {!!chosen?.gpus && (
        <GpuModel key={type} type={chosen} initial={type === instance.type ? instance.demand.gpu_model : undefined} />
      )}
      {restarts && <Kept />}
    </FormDialog>
  );
}
