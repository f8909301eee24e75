// Maps a scroll bar's positions onto rows that together are taller than a browser lets an element be.

export const ROW_HEIGHT = 20;
/** Firefox stops at 17 million pixels, and Chrome at 33 million divided by the screen's density. */
export const MAX_HEIGHT = 4_000_000;
/** Near each end a pixel is a pixel, so that the bar and the rows reach that end together. */
const MARGIN = 100_000;

/** Converts a position between two ranges that start at 0. */
export function rescale(position: number, from: number, to: number): number {
  if (from === to || position <= MARGIN) return position;
  if (position >= from - MARGIN) return to - (from - position);
  return Math.round(MARGIN + ((position - MARGIN) * (to - 2 * MARGIN)) / (from - 2 * MARGIN));
}
