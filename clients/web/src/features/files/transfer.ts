// Sends one file to a Volume in slices, from where an earlier try left off.
import { api, type ApiError, byId, call } from "../../api/client";
import { patiently } from "../../api/patience";
import type { FileEntry } from "../../api/schema";
import type { Picked } from "./picking";

const SLICE_BYTES = 4 * 2 ** 20;

/** It was changed, moved or closed on this computer since it was picked. */
export class Unreadable extends Error {}

const secondsOf = (file: File) => Math.min(Math.max(Math.floor(file.lastModified / 1000), 0), 2 ** 33);

export const isSame = (file: File, there: FileEntry) =>
  there.kind === "file" && there.size === file.size && Date.parse(there.modified_at) === secondsOf(file) * 1000;

/** Nothing for a path that the Volume refuses: sending it will tell why. */
export function entryAt(id: string, path: string, signal: AbortSignal) {
  const params = { path: { id }, query: { path } };
  return patiently(() => call(api.GET("/api/v1/volumes/{id}/files/entry", { params, signal })), signal).catch(
    (error: ApiError) => {
      if (!["no_such_file", "not_a_folder", "invalid"].includes(error.code)) throw error;
    },
  );
}

export async function send(id: string, { path, file }: Picked, signal: AbortSignal, onStored: (bytes: number) => void) {
  if (!file) {
    const request = { ...byId(id), body: { path }, signal };
    await patiently(() => call(api.POST("/api/v1/volumes/{id}/folders", request)), signal);
    return;
  }
  const query = { path, size: file.size, modified: secondsOf(file) };
  const look = () => call(api.GET("/api/v1/volumes/{id}/files/upload", { params: { path: { id }, query }, signal }));
  const put = async (offset: number) => {
    const slice = file.slice(offset, offset + SLICE_BYTES);
    const request = api.PUT("/api/v1/volumes/{id}/files/content", {
      params: { path: { id }, query: { ...query, offset } },
      headers: { "Content-Type": "application/octet-stream" },
      body: "",
      bodySerializer: () => slice,
      signal,
    });
    try {
      return await call(request);
    } catch (error) {
      // The last slice may have arrived though its answer did not.
      if ((error as ApiError).code === "wrong_offset") return look();
      // To `fetch`, a file that cannot be read looks like a network that is down.
      await slice.arrayBuffer().catch(() => Promise.reject(new Unreadable()));
      throw error;
    }
  };
  let state = file.size > SLICE_BYTES ? await patiently(look, signal) : { offset: 0, done: false };
  while (!state.done) {
    const { offset } = state;
    onStored(offset);
    state = await patiently(() => put(offset), signal);
  }
}
