// How many of a terminal's columns a character takes.

import { eastAsianWidth } from "get-east-asian-width";

// The Hangul vowels and finals join the initial before them, as in file names that come from a Mac.
const JOINS = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;
const known = new Uint8Array(0x110000);

export function widthOf(codePoint: number): number {
  const stored = (known[codePoint] ||=
    1 + (JOINS.test(String.fromCodePoint(codePoint)) ? 0 : eastAsianWidth(codePoint)));
  return stored - 1;
}

export function unitsOf(codePoint: number): number {
  return codePoint > 0xffff ? 2 : 1;
}
