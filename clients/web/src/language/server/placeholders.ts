// What each placeholder of the catalog may hold, and how that reads in Korean. Any other name holds one word.

import terms from "./terms.json";

interface Placeholder {
  /** A regular expression with no capturing group. Each is bounded or scans once, so matching stays linear. */
  pattern: string;
  korean?: (text: string, translate: (phrase: string) => string) => string;
}

const TERMS = new Map(Object.entries(terms));
const WORD: Placeholder = { pattern: String.raw`\S{1,600}` };

const UNITS: Record<string, string> = { d: "일", h: "시간", m: "분", s: "초" };
const DURATION: Placeholder = {
  pattern: String.raw`(?:\d{1,6}[dhms]){1,4}`,
  korean: (text) => text.replace(/[dhms]/g, (unit) => `${UNITS[unit]} `).trimEnd(),
};

function term(word: string): string {
  return TERMS.get(word) ?? word;
}

function gpuModels(choice: string): string {
  return choice.replaceAll(" or more ", " 이상 ").replaceAll(" or ", " 또는 ");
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
  path: { pattern: "[^]{0,2200}" },
  person: { pattern: "[^]{1,63}" },
  group: { pattern: "[^]{1,63}" },
  note: { pattern: "[^]*" },
  alternatives: { pattern: "[^]*" },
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
    korean: (text) => gpuModels(text.replace(/^(\S+) (.*PU)s?$/, "$2 $1개")),
  },
  minutes: { pattern: String.raw`\d{1,6} minutes?`, korean: (text) => text.replace(/ .*/, "분") },
  duration: DURATION,
  longest: DURATION,
  nodes: { pattern: String.raw`[^\s,]{1,253}(?:, [^\s,]{1,253}){0,1000}` },
  kind: { pattern: "Instance|Job", korean: term },
  status: { pattern: "[a-z]{1,20}", korean: term },
  pattern: { pattern: "[^]{1,200}?" },
  collection: { pattern: "List" },
  // Pydantic counts "items" in a string too, when the limit comes after a validator.
  validatedText: { pattern: "Value" },
  s: { pattern: "s?" },
};

export function placeholder(name: string): Placeholder {
  return PLACEHOLDERS[name] ?? WORD;
}
