// Joins a terminal to a shell in an Instance.
import type { Terminal } from "@xterm/xterm";

import { ApiError } from "../../api/client";
import { openSocket } from "../../api/pageKey";
import type { Problem } from "../../api/schema";

export type Line = { state: "connecting" | "open" | "ended" | "lost" } | { state: "refused"; error: ApiError };

const MAX_CELLS = 1000;
const FRAME_BYTES = 32 * 1024;
// Leaves the full screen, the mouse and the colours that the last shell's program may have left on.
const PLAIN_MODES = "\x1b[?1047l\x1b[?1000l\x1b[?1006l\x1b[!p";

/** Gives the function that hangs up. */
export function connect(terminal: Terminal, instanceId: string, report: (line: Line) => void) {
  const size = () => ({ columns: Math.min(terminal.cols, MAX_CELLS), rows: Math.min(terminal.rows, MAX_CELLS) });
  const { columns, rows } = size();
  const socket = openSocket(`/api/v1/instances/${instanceId}/terminal?columns=${columns}&rows=${rows}`);
  const send = (frame: string | Uint8Array<ArrayBuffer>) => socket.readyState === WebSocket.OPEN && socket.send(frame);
  const resize = () => send(JSON.stringify(size()));
  const type = (bytes: Uint8Array<ArrayBuffer>) => {
    for (let at = 0; at < bytes.length; at += FRAME_BYTES) send(bytes.subarray(at, at + FRAME_BYTES));
  };
  const listeners = [
    terminal.onData((keys) => type(new TextEncoder().encode(keys))),
    terminal.onBinary((bytes) => type(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)))),
    terminal.onResize(resize),
  ];
  let heard = false;
  let error: ApiError | undefined;
  socket.binaryType = "arraybuffer";
  socket.onopen = resize;
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
    if (typeof data === "string") {
      const problem = JSON.parse(data) as Problem;
      error = new ApiError(problem.status, problem);
      return;
    }
    if (!heard) report({ state: "open" });
    heard = true;
    terminal.write(new Uint8Array(data));
  };
  socket.onclose = ({ code }) => {
    if (heard) terminal.write(`${PLAIN_MODES}\r\n`);
    report(error ? { state: "refused", error } : { state: code === 1000 ? "ended" : "lost" });
  };
  return () => {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    for (const listener of listeners) listener.dispose();
  };
}
