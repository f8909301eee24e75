// Deletes Volumes once the name of each is typed.
import { useState } from "react";

import { api, ApiError, call } from "../../api/client";
import type { FieldError, Volume } from "../../api/schema";
import { FormDialog } from "../../ui/dialogs";
import { Checkbox, Input } from "../../ui/forms";
import { useCommonText } from "../../ui/text";
import { toast } from "../../ui/toasts";
import { fullName } from "./names";
import { useText } from "./text";

// Korean from a Mac's file names is decomposed, and looks the same as what a keyboard types.
const same = (typed: string, name: string) => typed.trim().normalize() === name.normalize();

interface Props {
  volumes: Volume[];
  onClose: () => void;
  onDone?: () => void;
}

/** Those that are deleted already are erased. */
export function DeleteVolumes({ volumes, ...dialog }: Props) {
  const text = useText();
  const common = useCommonText();
  const [left, setLeft] = useState(() => volumes.map((volume) => ({ ...volume, name: fullName(volume) })));
  const inBin = volumes.some(({ deleted }) => deleted);
  const [forever, setForever] = useState(inBin);

  /** Those that are refused stay in the dialog, each with its reason. */
  async function send() {
    const errors: FieldError[] = [];
    for (const { id } of left) {
      await call(api.DELETE("/api/v1/volumes/{id}", { params: { path: { id }, query: { forever } } })).catch(
        (error: ApiError) => {
          if (!error.message) throw error;
          if (error.status !== 404) errors.push({ field: id, detail: error.message });
        },
      );
    }
    if (errors.length < left.length) toast((forever ? text.erased : text.deleted)(left.length - errors.length));
    if (!errors.length) return;
    setLeft(left.filter(({ id }) => errors.some(({ field }) => field === id)));
    throw new ApiError(409, { errors });
  }

  return (
    <FormDialog
      danger
      title={(forever ? text.eraseTitle : text.deleteTitle)(left.length)}
      description={[
        (forever ? text.eraseLead : text.deleteLead)(left.length),
        ...(left.some(({ group }) => group) ? [text.deleteShared] : []),
      ].join(" ")}
      action={forever ? text.erase : common.delete}
      fields={left.map(({ id }) => id)}
      check={(typed) =>
        Object.fromEntries(left.map(({ id, name }) => [id, same(typed[id] ?? "", name) ? undefined : text.wrongName]))
      }
      send={send}
      {...dialog}
    >
      {left.map(({ id, name }) => (
        <Input key={id} name={id} label={text.typeName(name)} autoComplete="off" autoCapitalize="none" />
      ))}
      {!inBin && (
        <Checkbox label={text.atOnce} checked={forever} onChange={({ target }) => setForever(target.checked)} />
      )}
    </FormDialog>
  );
}
