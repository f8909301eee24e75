// The fields on where a workload runs and whom it counts against.
import { useId } from "react";

import { useCluster, useOwnGroups } from "../../api/lab";
import type { InstanceType } from "../../api/schema";
import { Input, Select } from "../../ui/forms";
import type { Choices } from "./choices";
import { useWorkloadText } from "./text";

export function Placing({ type, initial }: { type: InstanceType | undefined; initial: Choices }) {
  const text = useWorkloadText();
  const groups = useOwnGroups().data?.toSorted((a, b) => a.created_at.localeCompare(b.created_at)) ?? [];
  return (
    <>
      <GpuModel type={type} initial={initial.gpu_model} />
      {groups.length > 0 && (
        <Select name="group" label={text.group} hint={text.groupHint} defaultValue={initial.group}>
          {groups.map(({ id, name }) => (
            <option key={id} value={name}>
              {name}
            </option>
          ))}
        </Select>
      )}
    </>
  );
}

export function GpuModel({ type, initial }: { type: InstanceType | undefined; initial?: string | null }) {
  const text = useWorkloadText();
  const id = useId();
  const models = [...new Set(useCluster().data?.gpus.map(({ model }) => model))];
  return (
    <>
      <Input
        name="gpu_model"
        label={text.gpuModel}
        hint={type?.gpus === 0 ? text.noGpuToChoose : text.gpuModelHint(models.join(", "))}
        // The form leaves a disabled field out, and what was typed stays for the next type with GPUs.
        disabled={type?.gpus === 0}
        defaultValue={initial ?? ""}
        placeholder={type?.gpu_model ?? text.anyGpu}
        list={id}
        maxLength={63}
        autoComplete="off"
        optional
      />
      <datalist id={id}>
        {models.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
    </>
  );
}
