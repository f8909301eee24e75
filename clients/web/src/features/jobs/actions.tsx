// Cancelling and deleting Jobs.
import type { Job } from "../../api/schema";
import { BulkDialog } from "../../ui/BulkDialog";
import { useCommonText } from "../../ui/text";
import { remove, stop } from "../workloads/actions";
import { ReasonField } from "../workloads/Details";
import { useText } from "./text";

interface Question {
  action: "cancel" | "delete";
  jobs: Job[];
  onDone?: () => void;
}

export function Confirmation({ action, jobs, ...dialog }: Question & { onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const { name, owner } = jobs[0]!;
  if (action === "cancel") {
    return (
      <BulkDialog
        {...dialog}
        title={text.cancelTitle(name, jobs.length)}
        description={text.cancelEffect}
        action={jobs.length > 1 ? text.cancelMany : text.cancel}
        dismiss={text.keep}
        danger
        fields={["reason"]}
        items={jobs}
        send={(job, { reason }) => stop(job, reason)}
      >
        <ReasonField owner={owner} />
      </BulkDialog>
    );
  }
  return (
    <BulkDialog
      {...dialog}
      title={text.deleteTitle(name, jobs.length)}
      description={text.deleteEffect}
      action={common.delete}
      danger
      items={jobs}
      send={remove}
    />
  );
}
