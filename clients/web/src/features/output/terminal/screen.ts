// What a terminal would show of a Job's bytes.
//
// xterm.js keeps 12 bytes for every cell of a fixed grid, which is over 1 GB at a million lines. Here only the last
// rows can be written over, and the rest are packed at about a byte for each character.

import { Block } from "./block";
import { Escapes, type Listener } from "./escapes";
import { PLAIN, restyle } from "./pen";
import { Row } from "./row";
import { unitsOf, widthOf } from "./widths";

interface Limits {
  readonly lines: number;
  readonly bytes: number;
}

/** The screen at one moment. Lines before `first` were let go, to stay within the limits. */
export interface Picture {
  readonly blocks: readonly Block[];
  readonly first: number;
  readonly end: number;
  readonly widest: number;
  /** No row has a higher one. */
  readonly lastNumber: number;
}

export const LIMITS: Limits = { lines: 2_000_000, bytes: 200_000_000 };
/** A longer line goes on in the next row. */
export const COLUMNS = 2000;
/** How far above the last row the cursor can go: the height of a tall terminal. */
const REACH = 128;
const BLOCK_ROWS = 256;
const MARKS_PER_CHARACTER = 4;
const ASCII = /^[ -~]*$/;

export class Screen implements Listener {
  readonly #decoder = new TextDecoder();
  readonly #escapes = new Escapes(this);
  readonly #limits: Limits;
  readonly #blocks: Block[] = [];
  readonly #rows: Row[] = [];
  #bytes = 0;
  #packed = 0;
  #widest = 0;
  #pen = PLAIN;
  #line = 0;
  #number = 1;
  #column = 0;
  #saved = { line: 0, column: 0 };
  #marksLeft = 0;

  constructor(limits = LIMITS) {
    this.#limits = limits;
  }

  write(bytes: Uint8Array): void {
    this.#escapes.write(this.#decoder.decode(bytes, { stream: true }));
  }

  /** Shows a last character that was cut short. */
  finish(): void {
    this.#escapes.write(this.#decoder.decode());
  }

  /** The row that is being written. */
  get cursor(): number {
    return this.#line;
  }

  /** Of the row that is being written, and later ones count on from it. 0 gives it none. */
  setNumber(number: number): void {
    this.#number = this.#row.number = number;
  }

  picture(): Picture {
    const rows = this.#rows.at(-1)?.width ? this.#rows : this.#rows.slice(0, -1);
    const last = new Block(this.#packed, rows);
    const first = (this.#blocks[0] ?? last).first;
    return { blocks: [...this.#blocks, last], first, end: last.end, widest: this.#widest, lastNumber: this.#number };
  }

  print(text: string): void {
    if (this.#column + text.length <= COLUMNS && ASCII.test(text)) return this.#put(text, text.length);
    let [start, at, width] = [0, 0, 0];
    for (let code = text.codePointAt(0); code !== undefined; code = text.codePointAt(at)) {
      const own = widthOf(code);
      if (own === 0 || this.#column + width + own > COLUMNS) {
        this.#put(text.slice(start, at), width);
        [start, width] = [own ? at : at + unitsOf(code), 0];
        if (own) this.#newLine();
        else if (this.#marksLeft-- > 0) this.#row.join(this.#column, String.fromCodePoint(code));
      }
      width += own;
      at += unitsOf(code);
    }
    this.#put(text.slice(start), width);
  }

  control(character: string): void {
    // A Job writes to a pipe, so no terminal driver has put a return before each newline.
    if (character === "\n") this.#newLine(this.#number + 1);
    else if (character === "\v" || character === "\f") this.#newLine();
    else if (character === "\r") this.#move(this.#line, 0);
    else if (character === "\b") this.#move(this.#line, this.#column - 1);
    else if (character === "\t") this.#move(this.#line, this.#column + 8 - (this.#column % 8));
  }

  escape(final: string): void {
    if (final === "7") this.#saved = { line: this.#line, column: this.#column };
    else if (final === "8") this.#move(this.#saved.line, this.#saved.column);
    else if (final === "M") this.#move(this.#line - 1, this.#column);
    else if (final === "c") this.#pen = PLAIN;
  }

  /** Clearing the whole screen and moving to a fixed row are left out: they would write over the log's history. */
  command(final: string, parameters: string): void {
    const number = parseInt(parameters) || 0;
    const steps = number || 1;
    if (final === "m") this.#pen = restyle(this.#pen, parameters);
    else if (final === "A") this.#move(this.#line - steps, this.#column);
    else if (final === "B") this.#move(this.#line + steps, this.#column);
    else if (final === "C") this.#move(this.#line, this.#column + steps);
    else if (final === "D") this.#move(this.#line, this.#column - steps);
    else if (final === "E") this.#move(this.#line + steps, 0);
    else if (final === "F") this.#move(this.#line - steps, 0);
    else if (final === "G") this.#move(this.#line, steps - 1);
    else if (final === "s") this.escape("7");
    else if (final === "u") this.escape("8");
    else if (final === "K") this.#eraseInLine(number);
    else if (final === "J" && number === 0) {
      this.#eraseInLine(0);
      this.#rows.length = this.#line - this.#packed + 1;
    }
  }

  get #row(): Row {
    return (this.#rows[this.#line - this.#packed] ??= new Row(this.#number));
  }

  #put(text: string, width: number): void {
    if (!text) return;
    this.#row.write(this.#column, text, width, this.#pen);
    this.#column += width;
    this.#widest = Math.max(this.#widest, this.#column);
    this.#marksLeft = MARKS_PER_CHARACTER;
  }

  #eraseInLine(part: number): void {
    if (part === 1) this.#row.eraseBefore(this.#column + 1);
    else this.#row.eraseFrom(part === 0 ? this.#column : 0);
    this.#marksLeft = 0;
  }

  #move(line: number, column: number): void {
    const last = this.#packed + Math.max(this.#rows.length - 1, 0);
    this.#line = Math.min(Math.max(line, last - REACH, this.#packed), last);
    this.#column = Math.min(Math.max(column, 0), COLUMNS - 1);
    this.#marksLeft = 0;
  }

  #newLine(number = 0): void {
    if (!this.#rows.length) this.#rows.push(new Row(this.#number));
    this.#number = number || this.#number;
    this.#line++;
    this.#column = this.#marksLeft = 0;
    this.#rows[this.#line - this.#packed] ??= new Row(number);
    if (this.#rows.length > BLOCK_ROWS + REACH) this.#pack();
  }

  #pack(): void {
    const block = new Block(this.#packed, this.#rows.splice(0, BLOCK_ROWS));
    this.#blocks.push(block);
    this.#packed = block.end;
    this.#bytes += block.size;
    while (this.#bytes > this.#limits.bytes || (this.#blocks.length - 1) * BLOCK_ROWS >= this.#limits.lines) {
      this.#bytes -= this.#blocks.shift()?.size ?? 0;
    }
  }
}
