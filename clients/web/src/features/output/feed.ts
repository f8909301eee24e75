// Joins a Job's output to a screen, and tells React when there is something new to draw.

import { type Connection, Reader } from "./reader";
import { nextSlice, sliceIsSpent } from "./slices";
import { LIMITS, type Picture, Screen } from "./terminal/screen";

export interface Snapshot {
  readonly picture: Picture;
  readonly connection: Connection;
  /** The share that has been read of what was written earlier, while that takes a moment. */
  readonly loaded: number | undefined;
  readonly startSkipped: boolean;
}

const PIECE_BYTES = 16 * 1024;
const SLOW_TO_LOAD_BYTES = 1_000_000;
const DRAW_MILLISECONDS = 30;
const DRAW_WHILE_LOADING_MILLISECONDS = 200;

export function logAddress(jobId: string): string {
  return `/api/v1/jobs/${encodeURIComponent(jobId)}/logs`;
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

  constructor(jobId: string) {
    this.#reader = new Reader(
      {
        // Unless it is kept out of the cache, a second tab's request waits for the first one's answer to end.
        request: (offset, signal) =>
          fetch(`${logAddress(jobId)}?follow=true&offset=${offset}`, { signal, cache: "no-store" }),
        pause,
        take: (bytes) => this.#take(bytes),
        report: (connection) => this.#report(connection),
      },
      LIMITS.bytes,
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

  async #take(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      if (sliceIsSpent()) await nextSlice();
      this.#screen.write(bytes.subarray(at, at + PIECE_BYTES));
      this.#drawSoon();
    }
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
