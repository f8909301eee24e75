// Splits text into what is printed and what moves the cursor or changes the pen, wherever its chunks end.
//
// The libraries were passed over. Those that colour text (anser, ansi_up) know no cursor. Those that follow the
// VT500 table (node-ansiparser) buffer all that comes after a stray `ESC ]`, which hides the rest of a log.

export interface Listener {
  print(text: string): void;
  control(character: string): void;
  /** `ESC final` */
  escape(final: string): void;
  /** `ESC [ parameters final` */
  command(final: string, parameters: string): void;
}

type State = "text" | "escape" | "intermediate" | "command" | "string";

// eslint-disable-next-line no-control-regex -- control characters are the subject
const PRINTABLE = /[^\x00-\x1f\x7f-\x9f]+/y;
const MAX_PARAMETERS = 128;
const OPENS_A_STRING = "]PX^_";
// No title or link spans lines, so a line's end closes one that was left open.
const CLOSES_A_STRING = "\x07\n\x18\x1a";

export class Escapes {
  #state: State = "text";
  #parameters = "";
  readonly #listener: Listener;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  write(text: string): void {
    let at = 0;
    while (at < text.length) {
      PRINTABLE.lastIndex = at;
      if (this.#state === "text" && PRINTABLE.test(text)) {
        const end = PRINTABLE.lastIndex;
        this.#listener.print(text.slice(at, end));
        at = end;
      } else if (this.#take(text.charAt(at))) at++;
    }
  }

  /** False if the character belongs to no sequence, and is to be read again as text. */
  #take(character: string): boolean {
    const state = this.#state;
    if (character === "\x1b") this.#state = "escape";
    else if (state === "text") this.#listener.control(character);
    else if (state === "string") {
      if (CLOSES_A_STRING.includes(character)) this.#state = "text";
      return character !== "\n";
    } else if (character < " " || character > "~") {
      this.#state = "text";
      return false;
    } else if (state === "command") this.#continueCommand(character);
    else if (character < "0") this.#state = "intermediate";
    else if (state === "intermediate") this.#state = "text";
    else if (OPENS_A_STRING.includes(character)) this.#state = "string";
    else if (character === "[") {
      this.#state = "command";
      this.#parameters = "";
    } else {
      this.#state = "text";
      this.#listener.escape(character);
    }
    return true;
  }

  #continueCommand(character: string): void {
    if (character < "@") {
      if (this.#parameters.length <= MAX_PARAMETERS) this.#parameters += character;
      return;
    }
    this.#state = "text";
    const standard = this.#parameters.length <= MAX_PARAMETERS && /^[\d;:]*$/.test(this.#parameters);
    if (standard) this.#listener.command(character, this.#parameters);
  }
}
