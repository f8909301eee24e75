// Words the server's English sentences for someone reading them in the browser.

import { CATALOG, PLACEHOLDER } from "./catalog";
import { placeholder } from "./placeholders";

type Language = "en" | "ko";

interface Piece {
  text: string;
  end: number;
}

/** Takes the sentences one by one. An unknown one, and whatever a user wrote, stays as it is. */
export function say(sentence: string, language: Language): string {
  const pieces: string[] = [];
  for (let start = 0; start <= sentence.length;) {
    const piece = known(sentence, start, language) ?? unknown(sentence, start);
    pieces.push(piece.text);
    start = piece.end + 1;
  }
  return pieces.join(" ");
}

function known(text: string, start: number, language: Language): Piece | undefined {
  for (const entry of CATALOG) {
    entry.matcher.lastIndex = start;
    const match = entry.matcher.exec(text);
    if (!match) continue;
    const worded = entry[language].replace(PLACEHOLDER, (_, name: string) => fill(name, match, language));
    return { text: worded, end: start + match[0].length };
  }
  return undefined;
}

function fill(name: string, match: RegExpExecArray, language: Language): string {
  const value = match.groups?.[name] ?? "";
  const { korean } = placeholder(name);
  return language === "ko" && korean ? korean(value, (phrase) => say(phrase, language)) : value;
}

function unknown(text: string, start: number): Piece {
  const rest = text.slice(start);
  // A validation problem puts each field's name before its sentences.
  const length = /^[a-z_][^\s:]{0,99}:(?= [A-Z])/.exec(rest)?.[0].length ?? firstSentenceLength(rest);
  return { text: rest.slice(0, length), end: start + length };
}

function firstSentenceLength(text: string): number {
  // A full stop between quotes is part of somebody's name for something.
  for (const match of text.matchAll(/"[^"]{0,600}"|[.!?](?= )/g)) {
    if (match[0].length === 1) return match.index + 1;
  }
  return text.length;
}
