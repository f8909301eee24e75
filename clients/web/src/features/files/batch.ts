// The files of one choice or drop, on their way to a Volume.
import { ApiError } from "../../api/client";
import type { Picked } from "./picking";
import { entryAt, isSame, send } from "./transfer";

const AT_ONCE = 3;
const sizeOf = (items: Iterable<Picked>) => [...items].reduce((sum, { file }) => sum + (file?.size ?? 0), 0);

/** Whether the other files can go on after it. */
const isOfOneFile = (error: unknown) =>
  !(error instanceof ApiError) || ([409, 422].includes(error.status) && error.code !== "volume_full");

export interface Progress {
  state: "checking" | "asking" | "sending" | "stopped" | "done";
  files: number;
  bytes: number;
  sentFiles: number;
  sentBytes: number;
  /** Left out, as they are there with the same size and time. */
  same: number;
  /** The paths at which something else is there already. */
  clashes: string[];
  failures: { path?: string; error: Error }[];
}

export class Batch {
  progress: Progress;
  readonly volumeId: string;
  readonly name: string;
  readonly #tell: () => void;
  readonly #left: Set<Picked>;
  readonly #unchecked: Set<Picked>;
  readonly #clashes = new Set<Picked>();
  readonly #stored = new Map<Picked, number>();
  #stop = new AbortController();

  constructor(volumeId: string, name: string, items: Picked[], tell: () => void) {
    [this.volumeId, this.name, this.#tell] = [volumeId, name, tell];
    this.#left = new Set(items);
    this.#unchecked = new Set(items.filter(({ file }) => file));
    const none = { sentFiles: 0, sentBytes: 0, same: 0, clashes: [], failures: [] };
    this.progress = { state: "checking", files: items.length, bytes: sizeOf(items), ...none };
  }

  /** Also after a stop, for all that is left. */
  async run() {
    this.#stop = new AbortController();
    this.#update({ state: "checking", failures: [] });
    await this.#check();
    if (this.#stop.signal.aborted) return this.#update({ state: "stopped" });
    if (this.#clashes.size) return this.#update({ state: "asking", clashes: [...this.#clashes].map((it) => it.path) });
    this.#update({ state: "sending" });
    await this.#each(this.#left, (item) => this.#send(item));
    this.#update({ state: this.#left.size ? "stopped" : "done" });
  }

  answer(replace: boolean) {
    if (!replace) this.#leaveOut(this.#clashes);
    this.#clashes.clear();
    return this.run();
  }

  stop() {
    this.#stop.abort();
  }

  /** Nothing is looked for below a folder that is not there. */
  async #check() {
    const folders = new Map<string, Promise<boolean>>([["", Promise.resolve(true)]]);
    const look = async (path: string) => {
      const above = path.slice(0, Math.max(path.lastIndexOf("/"), 0));
      if (!folders.has(above)) folders.set(above, look(above).then(Boolean));
      return (await folders.get(above)) ? entryAt(this.volumeId, path, this.#stop.signal) : undefined;
    };
    await this.#each(this.#unchecked, async (item) => {
      const there = await look(item.path);
      this.#unchecked.delete(item);
      if (there && isSame(item.file!, there)) {
        this.#leaveOut([item]);
        this.#update({ same: this.progress.same + 1 });
      } else if (there && there.kind !== "folder") this.#clashes.add(item);
    });
    if (this.#unchecked.size) this.stop();
  }

  async #send(item: Picked) {
    const onStored = (bytes: number) => {
      this.#update({ sentBytes: this.progress.sentBytes + bytes - (this.#stored.get(item) ?? 0) });
      this.#stored.set(item, bytes);
    };
    await send(this.volumeId, item, this.#stop.signal, onStored);
    onStored(sizeOf([item]));
    this.#left.delete(item);
    this.#update({ sentFiles: this.progress.sentFiles + 1 });
  }

  async #each(items: Set<Picked>, act: (item: Picked) => Promise<void>) {
    const { signal } = this.#stop;
    const queue = [...items].values();
    const work = async () => {
      for (const item of queue) {
        if (signal.aborted) return;
        await act(item).catch((error: Error) => {
          if (signal.aborted) return;
          const path = isOfOneFile(error) ? item.path : undefined;
          this.#update({ failures: [...this.progress.failures, { path, error }] });
          if (!path) this.stop();
        });
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  #leaveOut(items: Iterable<Picked>) {
    for (const item of items) this.#left.delete(item);
    this.#update({ files: this.progress.sentFiles + this.#left.size, bytes: this.progress.bytes - sizeOf(items) });
  }

  #update(changed: Partial<Progress>) {
    this.progress = { ...this.progress, ...changed };
    this.#tell();
  }
}
