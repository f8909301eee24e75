// The Volumes that can still be restored.
import { ArchiveRestore, Trash2 } from "lucide-react";
import { useState } from "react";

import { api, byId, call } from "../../api/client";
import { useList } from "../../api/lists";
import type { Volume } from "../../api/schema";
import { useMe } from "../../app/me";
import { shortMoment } from "../../language/formats";
import { useLanguage } from "../../language/language";
import { IconButton } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { Input } from "../../ui/forms";
import { ListView } from "../../ui/ListView";
import { Empty } from "../../ui/states";
import { useCommonText } from "../../ui/text";
import { toast } from "../../ui/toasts";
import { DeleteVolumes } from "./DeleteVolumes";
import { fullName } from "./names";
import { usePageText } from "./pageText";
import { Fullness } from "./standing";
import { StoragePage } from "./StoragePage";
import { useText } from "./text";

export default function DeletedVolumes() {
  const text = usePageText();
  const { size } = useText();
  const common = useCommonText();
  const { language } = useLanguage();
  const me = useMe();
  const [restoring, setRestoring] = useState<Volume | null>(null);
  const [doomed, setDoomed] = useState<Volume | null>(null);
  const list = useList(["volumes"], "deleted volumes", (page) =>
    call(api.GET("/api/v1/volumes", { params: { query: { ...page, deleted: true } } })),
  );
  const actions = (volume: Volume) =>
    (volume.owner.id === me.id || me.role === "admin") && (
      <>
        <IconButton
          icon={ArchiveRestore}
          label={text.restoreOne(fullName(volume))}
          onClick={() => setRestoring(volume)}
        />
        <IconButton icon={Trash2} label={text.eraseOne(fullName(volume))} onClick={() => setDoomed(volume)} />
      </>
    );
  return (
    <StoragePage>
      <ListView
        list={list}
        label={text.deleted}
        columns={[
          { title: common.name, cell: fullName },
          { title: size, cell: (volume) => <Fullness volume={volume} /> },
          { title: text.until, cell: ({ restorable_until: until }) => until && shortMoment(until, language) },
        ]}
        actions={actions}
        empty={
          <Empty icon={ArchiveRestore} title={text.noneDeleted}>
            {text.noneDeletedHint}
          </Empty>
        }
      />
      {restoring && <Restore volume={restoring} onClose={() => setRestoring(null)} />}
      {doomed && <DeleteVolumes volumes={[doomed]} onClose={() => setDoomed(null)} />}
    </StoragePage>
  );
}

function Restore({ volume, onClose }: { volume: Volume; onClose: () => void }) {
  const text = usePageText();
  return (
    <FormDialog
      title={text.restoreOne(fullName(volume))}
      description={text.restoreLead}
      action={text.restore}
      fields={["name"]}
      send={({ name }) => call(api.POST("/api/v1/volumes/{id}/restore", { ...byId(volume.id), body: { name } }))}
      onDone={({ name }) => toast(text.restored(name))}
      onClose={onClose}
    >
      <Input
        name="name"
        label={useCommonText().name}
        defaultValue={volume.name}
        autoComplete="off"
        autoCapitalize="none"
      />
    </FormDialog>
  );
}
