// Sends a file in pieces, and a piece that got no answer again.
import { api, byId, call } from "../../../api/client";
import { patiently } from "../../../api/patience";
import { refresh } from "../../../api/queries";
import type { Import, NewImport } from "../../../api/schema";

export const MAX_FILE_BYTES = 4 * 2 ** 30;
const PIECE_BYTES = 256 * 1024;

export const cancelImport = (id: string) => call(api.POST("/api/v1/gpu-imports/{id}/cancel", byId(id)));

/** Gives whether all of it was sent. One that is stopped, or breaks off, is cancelled. */
export async function upload(
  file: File,
  about: Omit<NewImport, "file_name" | "size">,
  stop: AbortSignal,
  onSent: (bytes: number) => void,
) {
  const modified = new Date(Math.min(file.lastModified, Date.now())).toISOString();
  const body = { ...about, file_name: file.name, size: file.size, modified_at: modified };
  let state = await call(api.POST("/api/v1/gpu-imports", { body }));
  void refresh("gpu-imports");
  try {
    while (state.status === "receiving") {
      onSent(state.received_bytes);
      state = await patiently(() => sendPiece(state, file, stop), stop);
    }
    return state.status !== "cancelled";
  } catch (error) {
    await cancelImport(state.id).catch(() => undefined); // Ocean gives it up by itself in an hour
    if (stop.aborted) return false;
    throw error;
  }
}

const sendPiece = ({ id, received_bytes: offset }: Import, file: File, signal: AbortSignal) =>
  call(
    api.PUT("/api/v1/gpu-imports/{id}/content", {
      params: { path: { id }, query: { offset } },
      headers: { "Content-Type": "application/octet-stream" },
      body: "",
      signal,
      bodySerializer: () => file.slice(offset, offset + PIECE_BYTES),
    }),
  );
