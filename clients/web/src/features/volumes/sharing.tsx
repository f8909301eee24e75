// Letting colleagues read a Volume, and ending that.
import { UserMinus } from "lucide-react";
import { useState } from "react";

import { api, byId, call } from "../../api/client";
import type { Person, Volume } from "../../api/schema";
import { useMe } from "../../app/me";
import { IconButton } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { Input } from "../../ui/forms";
import { Card } from "../../ui/surfaces";
import { Table } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { toast } from "../../ui/toasts";
import { usePageText } from "./pageText";

type Props = { volume: Volume; onClose: () => void };

const unshare = (id: string, user: string) =>
  call(api.DELETE("/api/v1/volumes/{id}/readers/{user}", { params: { path: { id, user } } }));

export function Share({ volume, onClose }: Props) {
  const text = usePageText();
  return (
    <FormDialog
      title={text.shareTitle(volume.name)}
      description={text.shareLead}
      action={text.share}
      fields={["email"]}
      send={({ email = "" }) => call(api.POST("/api/v1/volumes/{id}/readers", { ...byId(volume.id), body: { email } }))}
      onDone={() => toast(text.shared)}
      onClose={onClose}
    >
      <Input name="email" type="email" label={text.email} autoComplete="off" />
    </FormDialog>
  );
}

export function Readers({ volume }: { volume: Volume }) {
  const text = usePageText();
  const common = useCommonText();
  const [leaving, setLeaving] = useState<Person | null>(null);
  return (
    <Card title={text.readers} description={text.readersLead} flush>
      <Table
        label={text.readers}
        items={volume.readers ?? []}
        columns={[{ title: common.name, cell: ({ name }) => name }]}
        actions={(reader) => (
          <IconButton icon={UserMinus} label={text.unshareWith(reader.name)} onClick={() => setLeaving(reader)} />
        )}
      />
      {leaving && (
        <FormDialog
          danger
          title={text.unshareWith(leaving.name)}
          description={text.unshareLead}
          action={text.unshare}
          send={() => unshare(volume.id, leaving.id)}
          onClose={() => setLeaving(null)}
        />
      )}
    </Card>
  );
}

export function GiveUp({ volume, ...dialog }: Props & { onDone: () => void }) {
  const text = usePageText();
  const me = useMe();
  return (
    <FormDialog
      {...dialog}
      danger
      title={text.giveUpTitle}
      description={text.giveUpLead}
      action={text.giveUp}
      send={() => unshare(volume.id, me.id)}
    />
  );
}
