// The part of the Job form on where a run gets its code, and where it writes.
import { useState } from "react";

import { api, ApiError, byId, call } from "../../api/client";
import type { Code } from "../../api/schema";
import { Input, Select } from "../../ui/forms";
import { join } from "../files/paths";
import { FIRST_MOUNT } from "../workloads/notation";
import { useCodeText } from "./codeText";
import type { Draft } from "./draft";

export const shortDigest = (digest: string) => digest.replace(/^sha256:/, "").slice(0, 12);

export function codeOf({ source, folder = "" }: Record<string, string>, earlier: Draft["code"]): Draft {
  if (source === "folder") return { folder: join(`${folder.trim()}/`.replace(`${FIRST_MOUNT}/`, "")) };
  return source === "earlier" ? { code: earlier } : { own_folder: source === "own" };
}

/** A refusal shows beside the folder. */
export async function freeze(volumeId: string, path: string, whenEmpty: string): Promise<Code> {
  const refusal = (detail: string) => new ApiError(422, { detail, errors: [{ field: "folder", detail }] });
  const snapshot = await call(api.POST("/api/v1/volumes/{id}/freeze", { ...byId(volumeId), body: { path } })).catch(
    (error: ApiError) => {
      throw error.status >= 400 && error.status < 500 ? refusal(error.fields[0]?.detail ?? error.message) : error;
    },
  );
  if (!snapshot.files) throw refusal(whenEmpty);
  return { snapshot: snapshot.id, workdir: "", git_commit: null, git_dirty: false };
}

export function CodeFields({ initial: { code, folder, own_folder } }: { initial: Draft }) {
  const text = useCodeText();
  const first = code ? "earlier" : folder !== undefined ? "folder" : own_folder ? "own" : "volume";
  const [source, setSource] = useState<keyof typeof text.sourceHints>(first);
  return (
    <>
      <Select
        name="source"
        label={text.code}
        hint={text.sourceHints[source]}
        value={source}
        onChange={({ target }) => setSource(target.value as typeof source)}
      >
        {code && <option value="earlier">{text.earlier(shortDigest(code.snapshot))}</option>}
        {Object.entries(text.sources).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </Select>
      {source === "folder" && (
        <Input
          name="folder"
          label={text.folder}
          hint={text.folderHint}
          defaultValue={folder}
          required={false}
          autoCapitalize="off"
          spellCheck={false}
          mono
        />
      )}
    </>
  );
}
