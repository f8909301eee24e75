// The form for a new Volume.
import { useState } from "react";

import { api, call } from "../../api/client";
import { useOwnGroups, useStorage } from "../../api/lab";
import { recall, remember } from "../../app/preferences";
import { bytesOf, sizeOf } from "../../language/formats";
import { FormDialog } from "../../ui/dialogs";
import { Input, Select } from "../../ui/forms";
import { useCommonText } from "../../ui/text";
import { toast } from "../../ui/toasts";
import { SizeFields, useSizeCheck, writtenSize } from "./SizeFields";
import { useText } from "./text";

const LAST_SIZE = "volume-size";

const lastSize = () => /^[\d.]+[MGT]i$/.exec(String(recall(LAST_SIZE)))?.[0] ?? "10Gi";

async function create({ name = "", group, ...size }: Record<string, string>) {
  const written = writtenSize(size);
  const volume = await call(api.POST("/api/v1/volumes", { body: { name, size: written, group: group || undefined } }));
  remember(LAST_SIZE, written);
  return volume;
}

export function NewVolume({ onClose }: { onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const storage = useStorage().data;
  const groups = useOwnGroups().data ?? [];
  const [group, setGroup] = useState("");
  const [last] = useState(lastSize);
  const left = storage ? Math.max(bytesOf(storage.total) - storage.used_bytes, 0) : 0;
  return (
    <FormDialog
      title={text.newVolume}
      action={text.create}
      fields={["name", "size", "group"]}
      check={useSizeCheck()}
      send={create}
      onDone={({ name }) => toast(text.created(name))}
      onClose={onClose}
    >
      <Input name="name" label={common.name} hint={text.nameHint} autoComplete="off" autoCapitalize="none" />
      {groups.length > 0 && (
        <Select
          name="group"
          label={text.whose}
          value={group}
          onChange={({ target }) => setGroup(target.value)}
          required={false}
        >
          <option value="">{text.onlyMine}</option>
          {groups.map(({ id, name }) => (
            <option key={id} value={name}>
              {text.wholeGroup(name)}
            </option>
          ))}
        </Select>
      )}
      <SizeFields
        initial={last}
        hint={group ? text.groupRoom : storage && text.room(storage.max_volume_size, sizeOf(left), storage.total)}
      />
    </FormDialog>
  );
}
