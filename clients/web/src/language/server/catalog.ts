// The server's sentences, each compiled to a matcher. tests/browser/test_sentences.py keeps them equal to its source.

import { placeholder } from "./placeholders";

/** The Korean alone, where the server's English suits a browser as it is. */
type Wording = string | { en: string; ko: string };

interface Entry {
  template: string;
  matcher: RegExp;
  en: string;
  ko: string;
}

export const PLACEHOLDER = /\{(\w+)\}/g;
const AREAS = import.meta.glob<Record<string, Wording>>("./catalog/*.json", { eager: true, import: "default" });
const SENTENCE_END = "(?:$|(?<=[.!?])(?= ))";

function compile([template, wording]: [string, Wording]): Entry {
  const pattern = template
    .replace(/[$()*+.?[\\\]^|]/g, "\\$&")
    .replace(PLACEHOLDER, (_, name: string) => `(?<${name}>${placeholder(name).pattern})`);
  const words = typeof wording === "string" ? { en: template.replaceAll("`", ""), ko: wording } : wording;
  return { template, matcher: new RegExp(pattern + SENTENCE_END, "uy"), ...words };
}

function fixedLength({ template }: Entry): number {
  return template.replace(PLACEHOLDER, "").length;
}

/** The most specific first: "exit code 0" must be tried before "exit code {code}". */
export const CATALOG: readonly Entry[] = Object.values(AREAS)
  .flatMap((area) => Object.entries(area))
  .map(compile)
  .sort((one, other) => fixedLength(other) - fixedLength(one));
