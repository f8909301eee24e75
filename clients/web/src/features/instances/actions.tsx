// Starting, stopping and deleting Instances.
import { useAction } from "../../api/actions";
import { api, byId, call } from "../../api/client";
import type { Instance } from "../../api/schema";
import { BulkDialog } from "../../ui/BulkDialog";
import { useCommonText } from "../../ui/text";
import { remove, stop } from "../workloads/actions";
import { ReasonField } from "../workloads/Details";
import { Kept } from "./Kept";
import { useText } from "./text";

export const useStart = (id: string) => useAction(() => call(api.POST("/api/v1/instances/{id}/start", byId(id))));

export interface Question {
  action: "stop" | "delete";
  instances: Instance[];
  onDone?: () => void;
}

export function Confirmation({ action, instances, ...dialog }: Question & { onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const { name, owner } = instances[0]!;
  if (action === "stop") {
    return (
      <BulkDialog
        {...dialog}
        title={text.stopTitle(name, instances.length)}
        description={text.stopEffect}
        action={text.stop}
        fields={["reason"]}
        items={instances}
        send={(instance, { reason }) => stop(instance, reason)}
      >
        <Kept />
        <ReasonField owner={owner} />
      </BulkDialog>
    );
  }
  return (
    <BulkDialog
      {...dialog}
      title={text.deleteTitle(name, instances.length)}
      description={text.deleteEffect([...new Set(instances.flatMap(({ volumes }) => volumes))].join(", "))}
      action={common.delete}
      danger
      items={instances}
      send={remove}
    />
  );
}
