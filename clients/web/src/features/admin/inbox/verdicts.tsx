// The dialogs that amend a request, and that reject requests and sign-ups.
import { useState } from "react";

import { api, byId, call } from "../../../api/client";
import type { QuotaRequest } from "../../../api/schema";
import { period } from "../../../language/formats";
import { useLanguage } from "../../../language/language";
import { BulkDialog } from "../../../ui/BulkDialog";
import { FormDialog } from "../../../ui/dialogs";
import { FieldRow, Input, TextArea } from "../../../ui/forms";
import { toast } from "../../../ui/toasts";
import { useAdminText } from "../text";
import { type Entry, reject } from "./entries";
import { Consequence } from "./Terms";
import { useText } from "./text";

export function NoteField() {
  const admin = useAdminText();
  return <TextArea name="note" label={admin.note} hint={admin.noteHint} rows={3} maxLength={2000} optional />;
}

export function AmendDialog({ request, onClose }: { request: QuotaRequest; onClose: () => void }) {
  const text = useText();
  const { language } = useLanguage();
  const [gpus, setGpus] = useState(request.gpus);
  return (
    <FormDialog
      title={text.amendTitle(request.owner.name)}
      description={text.askedFor(`${text.total(request.gpus)}, ${period(request.start, request.end, language)}`)}
      action={text.amendAction}
      fields={["gpus", "start", "end", "note"]}
      send={({ start, end, note }) =>
        call(api.POST("/api/v1/quota-requests/{id}/approve", { ...byId(request.id), body: { gpus, start, end, note } }))
      }
      onDone={(granted) => toast(text.granted(granted.owner.name, granted.gpus))}
      onClose={onClose}
    >
      <Input
        name="gpus"
        label={text.gpus}
        hint={<Consequence request={{ ...request, gpus }} />}
        type="number"
        min={1}
        defaultValue={request.gpus}
        onChange={({ target }) => setGpus(Number(target.value))}
      />
      <FieldRow>
        <Input name="start" label={text.start} type="date" defaultValue={request.start} />
        <Input name="end" label={text.end} type="date" defaultValue={request.end} />
      </FieldRow>
      <NoteField />
    </FormDialog>
  );
}

export function RejectDialog({ entries, onClose }: { entries: Entry[]; onClose: () => void }) {
  const text = useText();
  const admin = useAdminText();
  const only = entries.length === 1 ? entries[0] : undefined;
  return (
    <BulkDialog
      title={
        only ? (only.request ? text.rejectRequest : text.rejectSignUp)(only.name) : text.rejectMany(entries.length)
      }
      action={admin.reject}
      danger
      fields={["note"]}
      items={entries}
      send={(entry, { note }) => reject(entry, note)}
      onDone={() => toast(text.rejected)}
      onClose={onClose}
    >
      <NoteField />
    </BulkDialog>
  );
}
