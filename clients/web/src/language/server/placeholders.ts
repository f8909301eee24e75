// What each placeholder of the catalog may hold, and how that reads in Korean. Any other name holds one word.

import terms from "./terms.json";

interface Placeholder {
  /** A regular expression with no capturing group. Each is bounded or scans once, so matching stays linear. */
  pattern: string;
  korean?: (text: string, translate: (phrase: string) => string) => string;
}

const TERMS = new Map(Object.entries(terms));
const WORD: Placeholder = { pattern: String.raw`\S{1,600}` };

function term(word: string): string {
  return TERMS.get(word) ?? word;
}

function holders(list: string): string {
  // The server does not escape quotes, so with one inside a name only the first kind is surely the server's word.
  const separable = /^(?:(?:Instance|Job) "[^"]*"(?:, |$))+$/.test(list);
  const kinds = separable ? /(Instance|Job)( "[^"]*")/g : /^(Instance|Job)( )/;
  return list.replace(kinds, (_, kind: string, rest: string) => term(kind) + rest);
}

const PLACEHOLDERS: Record<string, Placeholder> = {
  // Users' text is greedy, so that one which imitates the end of its sentence is still taken whole.
  name: { pattern: "[^]{0,600}" },
  person: { pattern: "[^]{1,63}" },
  note: { pattern: "[^]*" },
  holders: { pattern: '(?:Instance|Job) "[^]{1,230}"', korean: holders },
  // The person before a note, which is likelier than a name to hold a colon.
  author: { pattern: "[^]{1,63}?" },
  // Another program's message, up to its first full stop: one of Ocean's sentences may follow.
  said: { pattern: "[^]{1,2000}?" },
  choices: { pattern: "'[^.]{1,2000}'", korean: (text) => text.replace("' or '", "', '") },
  unavailable: { pattern: "[^]{1,400}?", korean: (text, translate) => translate(text) },
  // Ends in 개, so the particle after it never varies.
  processors: {
    pattern: String.raw`[\d.]{1,12} (?:[^]{1,64}? )??[CG]PUs?`,
    korean: (text) => text.replace(/^(\S+) (.*PU)s?$/, "$2 $1개"),
  },
  minutes: { pattern: String.raw`\d{1,6} minutes?`, korean: (text) => text.replace(/ .*/, "분") },
  kind: { pattern: "Instance|Job", korean: term },
  status: { pattern: "[a-z]{1,20}", korean: term },
  collection: { pattern: "List" },
  // Pydantic counts "items" in a string too, when the limit comes after a validator.
  validatedText: { pattern: "Value" },
  s: { pattern: "s?" },
};

export function placeholder(name: string): Placeholder {
  return PLACEHOLDERS[name] ?? WORD;
}
