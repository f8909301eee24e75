// The buttons and the confirmation that instance types and images have alike.
import { Pencil, Trash2 } from "lucide-react";

import { IconButton } from "../../../ui/buttons";
import { FormDialog } from "../../../ui/dialogs";
import { toast } from "../../../ui/toasts";
import { useText } from "./text";

export function EditButtons({ name, onEdit, onRemove }: { name: string; onEdit: () => void; onRemove: () => void }) {
  const text = useText();
  return (
    <>
      <IconButton icon={Pencil} label={text.edit(name)} onClick={onEdit} />
      <IconButton icon={Trash2} label={text.removeNamed(name)} onClick={onRemove} />
    </>
  );
}

interface RemoveProps {
  name: string;
  send: () => Promise<unknown>;
  onClose: () => void;
}

export function RemoveDialog({ name, send, onClose }: RemoveProps) {
  const text = useText();
  return (
    <FormDialog
      title={text.removeTitle(name)}
      description={text.unaffected}
      action={text.remove}
      danger
      send={send}
      onDone={() => toast(text.removed(name))}
      onClose={onClose}
    />
  );
}
