// A Job or a sweep as the YAML file that `ocean run` reads.
import { isMap, isScalar, parseDocument, stringify } from "yaml";

import type { NewSweep } from "../../api/schema";
import { FIRST_MOUNT } from "../workloads/notation";
import type { Draft } from "./draft";

export const MAX_FILE_BYTES = 256 * 1024;

export type Expected = "text" | "texts" | "command" | "whole" | "flag" | "pairs" | "grid";
export type Mistake =
  | { kind: "syntax"; line: number; said: string }
  | { kind: "large" | "unreadable" | "no_map" | "aliases" }
  | { kind: "unknown"; key: string }
  | { kind: "wrong"; key: string; expected: Expected };

const KEYS: Record<Exclude<keyof NewSweep, "code"> | "project", Expected> = {
  name: "text",
  command: "command",
  type: "text",
  image: "text",
  volumes: "texts",
  env: "pairs",
  project: "text",
  own_folder: "flag",
  time_limit: "text",
  preemptible: "flag",
  gpu_model: "text",
  group: "text",
  nodes: "whole",
  retries: "whole",
  priority: "whole",
  after: "texts",
  held: "flag",
  grid: "grid",
  repeat: "whole",
  max_running: "whole",
  canary: "flag",
};
const USUAL: Record<string, unknown> = { nodes: 1, retries: 0, priority: 0 };

const isText = (value: unknown) => typeof value === "string";
const isTexts = (value: unknown) => Array.isArray(value) && value.every(isText);
const flag = (value: unknown) =>
  isText(value) && /^(true|yes|on|false|no|off)$/i.test(value) ? /^(true|yes|on)$/i.test(value) : undefined;
const pairs = (value: unknown, fits: (value: unknown) => boolean) =>
  value instanceof Map && [...value].every(([name, each]) => isText(name) && /^[A-Za-z_]\w*$/.test(name) && fits(each))
    ? (Object.fromEntries(value) as unknown)
    : undefined;

/** Each gives undefined for what does not fit. */
const READERS: Record<Expected, (value: unknown) => unknown> = {
  text: (value) => (isText(value) ? value : undefined),
  texts: (value) => (isTexts(value) ? value : undefined),
  command: (value) => (isText(value) || isTexts(value) ? value : undefined),
  whole: (value) => (isText(value) && /^-?\d{1,9}$/.test(value) ? Number(value) : undefined),
  flag,
  pairs: (value) => pairs(value, isText),
  grid: (value) => pairs(value, (values) => isTexts(values) && values.length > 0),
};

/** `unfrozen` is true when the file asks for code that only `ocean run` can reach. */
export function readJobFile(source: string): { draft: Draft; unfrozen: boolean } | { mistake: Mistake } {
  // In the failsafe schema every value is text, so 1e-3, no, 012 and 3.10 stay as they were typed.
  const document = parseDocument(source, { schema: "failsafe", merge: true });
  const [error] = document.errors;
  if (error) {
    const said = error.message.replace(/ at line \d[^]*|; please use[^]*/, "");
    return { mistake: { kind: "syntax", line: error.linePos?.[0].line ?? 1, said } };
  }
  if (!isMap(document.contents)) return { mistake: { kind: "no_map" } };
  let given: Map<unknown, unknown>;
  try {
    given = document.toJS({ mapAsMap: true }) as typeof given;
  } catch {
    return { mistake: { kind: "aliases" } };
  }
  const read: Record<string, unknown> = {};
  for (const [written, value] of given) {
    const key = String(written);
    if (!Object.hasOwn(KEYS, key)) return { mistake: { kind: "unknown", key } };
    if (isNull(document.get(key, true))) continue;
    const expected = KEYS[key as keyof typeof KEYS];
    if ((read[key] = READERS[expected](value)) === undefined) return { mistake: { kind: "wrong", key, expected } };
  }
  const { project = "true", ...draft } = read as Draft & { project?: string };
  if (!draft.volumes?.length) delete draft.volumes;
  if (/^\d+$/.test(`${draft.time_limit}`)) draft.time_limit = Number(draft.time_limit);
  if (`${project}/`.startsWith(`${FIRST_MOUNT}/`)) draft.folder = project.slice(FIRST_MOUNT.length + 1);
  return { draft, unfrozen: draft.folder === undefined && flag(project) !== false };
}

const isNull = (node: unknown) => isScalar(node) && node.type === "PLAIN" && /^(|~|null)$/i.test(String(node.value));

const isEmpty = (value: unknown) => !value || (typeof value === "object" && !Object.keys(value).length);

export function writeJobFile(draft: Draft, origin: string) {
  const frozen = draft.folder === undefined ? undefined : `${FIRST_MOUNT}/${draft.folder}`.replace(/\/$/, "");
  // A snapshot has no place in a file, so for one `ocean run` is left to find the project.
  const project = frozen ?? (draft.code ? undefined : false);
  const entries = Object.keys(KEYS).flatMap((key) => {
    if (key === "project") return project === undefined ? [] : [[key, project]];
    const value = draft[key as keyof Draft];
    return isEmpty(value) || value === USUAL[key] ? [] : [[key, value]];
  });
  // Quotes whatever either version of YAML would read as anything but text.
  const body = stringify(Object.fromEntries(entries), { compat: "yaml-1.1", lineWidth: 0 });
  return `# yaml-language-server: $schema=${origin}/api/v1/job.schema.json\n${body}`;
}
