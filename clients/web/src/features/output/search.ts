// Finds words in the whole output. It keeps a count for each block, as a single letter has millions of matches.

import type { Block } from "./terminal/block";

export interface Match {
  readonly line: number;
  /** Into the line's text. */
  readonly start: number;
}

export class Search {
  readonly length: number;
  readonly #pattern: RegExp;
  readonly #counts = new WeakMap<Block, number>();

  constructor(words: string) {
    this.length = words.length;
    this.#pattern = new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  }

  startsIn(text: string): number[] {
    const starts = [];
    while (this.#pattern.test(text)) starts.push(this.#pattern.lastIndex - this.length);
    return starts;
  }

  hasCounted(block: Block): boolean {
    return this.#counts.has(block);
  }

  count(block: Block): number {
    const count = this.#counts.get(block) ?? this.startsIn(block.text).length;
    this.#counts.set(block, count);
    return count;
  }

  total(blocks: readonly Block[]): number {
    return blocks.reduce((sum, block) => sum + this.count(block), 0);
  }

  /** How many matches come before a place. */
  before(blocks: readonly Block[], { line, start }: Match): number {
    const earlier = this.total(blocks.filter((block) => block.end <= line));
    const own = blocks.find((block) => block.first <= line && line < block.end);
    if (!own) return earlier;
    const offset = Math.min(own.startOf(line) + start, own.startOf(line + 1));
    return earlier + this.startsIn(own.text).filter((found) => found < offset).length;
  }

  /** The next or previous match, around the ends. */
  step(blocks: readonly Block[], from: Match | undefined, direction: 1 | -1): Match | undefined {
    const total = this.total(blocks);
    const passed = from ? this.before(blocks, direction > 0 ? { ...from, start: from.start + 1 } : from) : 0;
    let index = (passed + (direction > 0 ? 0 : total - 1)) % total;
    for (const block of blocks) {
      const offset = index < this.count(block) ? this.startsIn(block.text)[index] : undefined;
      if (offset !== undefined) {
        const line = block.lineAt(offset);
        return { line, start: offset - block.startOf(line) };
      }
      index -= this.count(block);
    }
    return undefined;
  }
}
