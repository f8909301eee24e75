// This tab's uploads, which go on while the user looks at other pages.
import { useSyncExternalStore } from "react";

import { refresh } from "../../api/queries";
import { Batch, type Progress } from "./batch";
import { join, partsOf } from "./paths";
import type { Picked } from "./picking";

const DRAW_MS = 100;
const NAMED = 3;

const batches = new Map<number, Batch>();
const listeners = new Set<() => void>();
let shown: { id: number; batch: Batch; progress: Progress }[] = [];
let count = 0;
let timer: number | undefined;

export const isBusy = ({ state }: Progress) => state === "checking" || state === "sending";

const warn = (event: Event) => event.preventDefault();

function draw() {
  clearTimeout(timer);
  timer = undefined;
  const ended = shown.some(({ batch, progress }) => batch.progress !== progress && !isBusy(batch.progress));
  if (ended) void refresh("volumes");
  shown = [...batches].map(([id, batch]) => ({ id, batch, progress: batch.progress }));
  if (shown.some(({ progress }) => isBusy(progress))) addEventListener("beforeunload", warn);
  else removeEventListener("beforeunload", warn);
  for (const listener of listeners) listener();
}

export function upload(volumeId: string, folder: string, picked: Picked[]) {
  if (!picked.length) return;
  const tops = [...new Set(picked.map(({ path }) => partsOf(path)[0]))];
  const name = tops.slice(0, NAMED).join(", ") + (tops.length > NAMED ? ", …" : "");
  const items = picked.map(({ path, file }) => ({ path: join(folder, path), file }));
  for (const [id, { progress }] of batches) if (progress.state === "done") batches.delete(id);
  const batch = new Batch(volumeId, name, items, () => (timer ??= window.setTimeout(draw, DRAW_MS)));
  batches.set(count++, batch);
  draw();
  void batch.run();
}

export function dismiss(id: number) {
  batches.delete(id);
  draw();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useBatches = (volumeId: string) =>
  useSyncExternalStore(subscribe, () => shown).filter(({ batch }) => batch.volumeId === volumeId);
