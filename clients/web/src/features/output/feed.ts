// Joins a Job's output to a screen, and tells React when there is something new to draw.

import { KEY_HEADER, pageKey } from "../../api/pageKey";
import { type Connection, Reader } from "./reader";
import { nextSlice, sliceIsSpent } from "./slices";
import { type Picture, Screen } from "./terminal/screen";

export interface Snapshot {
  readonly picture: Picture;
  readonly connection: Connection;
  /** The share that has been read of what was written earlier, while that takes a moment. */
  readonly loaded: number | undefined;
  readonly startSkipped: boolean;
  /** The row of the excerpt's match, once that is read. */
  readonly matchRow: number | undefined;
  /** Bytes that Ocean has left out of the whole output. */
  readonly omitted: number;
}

const WHOLE_BYTES = 16_000_000;
const TAIL_BYTES = 2_000_000;
const PIECE_BYTES = 16 * 1024;
const SLOW_TO_LOAD_BYTES = 1_000_000;
const DRAW_MILLISECONDS = 30;
const DRAW_WHILE_LOADING_MILLISECONDS = 200;

export interface Part {
  readonly rank: number;
  /** All of them, one after another, when absent. */
  readonly attempt?: number;
}

/** Some of the output, in place of its live end: a time range, or what is around a match or at the start. */
export interface Excerpt {
  readonly since?: string;
  readonly until?: string;
  readonly offset?: number;
  readonly end?: number;
  readonly match?: { readonly line: number; readonly offset: number; readonly words: string };
}

export function logAddress(jobId: string, { rank, attempt }: Part, query: string): string {
  const part = (rank ? `&rank=${rank}` : "") + (attempt === undefined ? "" : `&attempt=${attempt}`);
  return `/api/v1/jobs/${encodeURIComponent(jobId)}/logs?${query}${part}`;
}

export class Feed {
  readonly #screen = new Screen();
  readonly #reader: Reader;
  readonly #listeners = new Set<() => void>();
  #connection: Connection = { state: "connecting" };
  #snapshot: Snapshot;
  #reading = Promise.resolve();
  #stop = new AbortController();
  #drawing = false;
  readonly #matchOffset: number;
  #matchRow: number | undefined;

  constructor(jobId: string, part: Part, { since, until, end, offset: first = 0, match }: Excerpt = {}) {
    this.#matchOffset = match?.offset ?? -1;
    const follows = until === undefined && end === undefined;
    const query = (offset: number) =>
      Object.entries({ follow: follows, offset: Math.max(offset, first), gaps: "stop", since, until, end })
        .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`))
        .join("&");
    this.#reader = new Reader(
      {
        // Unless it is kept out of the cache, a second tab's request waits for the first one's answer to end.
        request: (offset, signal) =>
          fetch(logAddress(jobId, part, query(offset)), {
            signal,
            cache: "no-store",
            headers: { [KEY_HEADER]: pageKey() },
          }),
        pause,
        take: (bytes) => this.#take(bytes),
        jump: (line, omitted) => this.#jump(line, omitted),
        report: (connection) => this.#report(connection),
      },
      { maxBytes: WHOLE_BYTES, tailBytes: TAIL_BYTES, follows },
    );
    this.#snapshot = this.#look();
  }

  readonly snapshot = (): Snapshot => this.#snapshot;

  /** It reads only while it has a listener. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    document.addEventListener("visibilitychange", this.reconnect);
    window.addEventListener("online", this.reconnect);
    this.reconnect();
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size) return;
      document.removeEventListener("visibilitychange", this.reconnect);
      window.removeEventListener("online", this.reconnect);
      this.#stop.abort();
    };
  };

  readonly reconnect = (): void => {
    this.#stop.abort();
    const { state } = this.#connection;
    // A browser allows six connections to a host, and a few hidden tabs would take them all.
    if (document.hidden || state === "complete" || state === "incomplete") return;
    if (state === "refused") this.#report({ state: "connecting" });
    const { signal } = (this.#stop = new AbortController());
    // The last read may still be writing its final chunk.
    this.#reading = this.#reading.then(() => this.#reader.read(signal));
  };

  /** An output that had ended goes on when its Job is retried. */
  reopen(): void {
    const { state } = this.#connection;
    if (state === "complete" || state === "incomplete") this.#report({ state: "connecting" });
    this.reconnect();
  }

  async #take(bytes: Uint8Array): Promise<void> {
    const beforeMatch = this.#matchOffset - (this.#reader.offset - bytes.length);
    if (beforeMatch < 0 || beforeMatch >= bytes.length) return this.#write(bytes);
    await this.#write(bytes.subarray(0, beforeMatch));
    this.#matchRow = this.#screen.cursor;
    await this.#write(bytes.subarray(beforeMatch));
  }

  async #write(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      if (sliceIsSpent()) await nextSlice();
      this.#screen.write(bytes.subarray(at, at + PIECE_BYTES));
      this.#drawSoon();
    }
  }

  #jump(line: number, omitted: number): void {
    if (omitted) {
      const encoder = new TextEncoder();
      if (this.#screen.picture().end) this.#screen.write(encoder.encode("\n"));
      this.#screen.setNumber(0);
      this.#screen.write(encoder.encode(`\x1b[0;7m ⋯ ${omitted.toLocaleString("en")} B ⋯ \x1b[0m\n`));
    }
    this.#screen.setNumber(line);
  }

  #report(connection: Connection): void {
    if (connection.state === "complete" || connection.state === "incomplete") this.#screen.finish();
    this.#connection = connection;
    this.#drawSoon();
  }

  #drawSoon(): void {
    if (this.#drawing) return;
    this.#drawing = true;
    setTimeout(
      () => {
        this.#drawing = false;
        this.#snapshot = this.#look();
        for (const listener of this.#listeners) listener();
      },
      this.#snapshot.loaded === undefined ? DRAW_MILLISECONDS : DRAW_WHILE_LOADING_MILLISECONDS,
    );
  }

  #look(): Snapshot {
    const { offset, skipped } = this.#reader;
    const size = this.#connection.state === "open" ? this.#connection.size : 0;
    return {
      picture: this.#screen.picture(),
      connection: this.#connection,
      loaded: size - offset > SLOW_TO_LOAD_BYTES ? (offset - skipped) / (size - skipped) : undefined,
      startSkipped: skipped > 0,
      matchRow: this.#matchRow,
      omitted: this.#reader.omitted,
    };
  }
}

function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    signal.addEventListener("abort", end);
  });
}
