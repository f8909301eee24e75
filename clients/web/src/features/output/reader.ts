// Reads a Job's output to its end, each byte once, through dropped connections and restarts.

export type Connection =
  /** `incomplete` when its end was lost. */
  | { readonly state: "connecting" | "reconnecting" | "complete" | "incomplete" }
  /** `size` is how much there was when the connection opened. */
  | { readonly state: "open"; readonly size: number }
  | { readonly state: "refused"; readonly status: number };

interface Surroundings {
  request(offset: number, signal: AbortSignal): Promise<Response>;
  pause(milliseconds: number, signal: AbortSignal): Promise<void>;
  /** The next bytes are not read until this is done, so a fast Job cannot flood the page. */
  take(bytes: Uint8Array): Promise<void>;
  /** The next bytes are in this line, after so many that Ocean has left out. */
  jump(line: number, omitted: number): void;
  report(connection: Connection): void;
}

interface Plan {
  /** Of more than this, only the last `tailBytes` are read. */
  readonly maxBytes: number;
  readonly tailBytes: number;
  /** Otherwise the answers stop at an end that was asked for. */
  readonly follows: boolean;
}

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 5000;
// A quiet Job and a connection that died unannounced look the same, and asking again costs little.
const LONGEST_SILENCE = 45_000;
const NEWLINE = 10;

export class Reader {
  offset = 0;
  /** Bytes at the start that were never asked for, as they would have taken long to load. */
  skipped = 0;
  /** Of the whole output, by Ocean. */
  omitted = 0;
  #begun = false;
  /** Of the first byte, until it comes. */
  #line: number | undefined;
  #midLine = false;
  readonly #around: Surroundings;
  readonly #plan: Plan;

  constructor(around: Surroundings, plan: Plan) {
    this.#around = around;
    this.#plan = plan;
  }

  /** Until the output ends, Ocean refuses, or the signal aborts. A later call goes on from there. */
  async read(signal: AbortSignal): Promise<void> {
    let failures = 0;
    while (!signal.aborted) {
      const before = this.offset;
      const outcome = await this.#connect(signal);
      if (outcome === "ended" || signal.aborted) return;
      if (outcome === "again" || this.offset > before) failures = 0;
      if (outcome === "again") continue;
      this.#around.report({ state: "reconnecting" });
      const backOff = Math.min(FIRST_PAUSE * 2 ** failures++, LONGEST_PAUSE);
      await this.#around.pause(Math.max(backOff, outcome.retryAfter), signal);
    }
  }

  async #connect(signal: AbortSignal): Promise<"ended" | "again" | { retryAfter: number }> {
    const connection = new AbortController();
    const close = () => connection.abort();
    const unlessSilent = <T>(answer: Promise<T>) => {
      const timer = setTimeout(close, LONGEST_SILENCE);
      return answer.finally(() => clearTimeout(timer));
    };
    signal.addEventListener("abort", close);
    let opened = false;
    try {
      const { status, headers, body } = await unlessSilent(this.#around.request(this.offset, connection.signal));
      if (status >= 400 && status < 500 && status !== 408 && status !== 429) {
        this.#around.report({ state: "refused", status });
        return "ended";
      }
      const state = headers.get("Ocean-Log-State");
      // Without the header it is some proxy's own page, whatever its status.
      if (status !== 200 || !state || !body) return { retryAfter: 1000 * (Number(headers.get("Retry-After")) || 0) };
      const number = (name: string, usual: number) => Number(headers.get(`Ocean-Log-${name}`) ?? usual);
      const [start, omitted] = [number("Offset", this.offset), number("Skipped", 0)];
      const size = number("End", number("Size", 0));
      if (!this.#begun && size - start > this.#plan.maxBytes) {
        this.offset = this.skipped = size - this.#plan.tailBytes;
        this.#midLine = true;
        return "again";
      }
      if (omitted) {
        this.#around.jump(number("Line", 1), omitted);
        [this.#line, this.#midLine] = [undefined, false];
      } else if (!this.#begun) this.#line = number("Line", 1);
      this.#begun = true;
      this.omitted = number("Omitted", 0);
      this.offset = start;
      opened = true;
      this.#around.report({ state: "open", size });
      const before = this.offset;
      const chunks = body.getReader();
      for (let chunk; !(chunk = await unlessSilent(chunks.read())).done;) await this.#take(chunk.value);
      if ((state !== "open" || !this.#plan.follows) && this.offset >= size) {
        this.#around.report({ state: headers.get("Ocean-Log-Lost") === "true" ? "incomplete" : "complete" });
        return "ended";
      }
      // Only a new answer's headers say whether that was a gap or the end, and whether the log ended whole.
      if (this.offset === before) await this.#around.pause(FIRST_PAUSE, signal);
      return "again";
    } catch {
      return opened && connection.signal.aborted ? "again" : { retryAfter: 0 };
    } finally {
      signal.removeEventListener("abort", close);
      close();
    }
  }

  #take(bytes: Uint8Array): Promise<void> {
    const start = this.#midLine ? bytes.indexOf(NEWLINE) + 1 : 0;
    if (this.#line) this.#around.jump(this.#line + Math.sign(start), 0);
    [this.#line, this.#midLine] = [undefined, false];
    this.offset += bytes.length;
    return this.#around.take(bytes.subarray(start));
  }
}
