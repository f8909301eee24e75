import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";

import type { Draft } from "./draft";
import { readJobFile, writeJobFile } from "./jobFile";

const TYPED = ["1e-3", "no", "012", "3.10", "null", "1_000", "12:30", "0x1F", "2030-01-01"];

test("values stay as they were typed, and only counts and switches are converted", () => {
  const file = `name: 3.10\ncommand: [a, 012]\nnodes: 2\nheld: true\nimage:\nenv: {A: no, B: ""}\ngrid:\n  LR: [${TYPED.join(", ")}]`;
  expect(readJobFile(file)).toEqual({
    draft: { name: "3.10", command: ["a", "012"], nodes: 2, held: true, env: { A: "no", B: "" }, grid: { LR: TYPED } },
    unfrozen: true,
  });
});

test.each(["1.1", "1.2"] as const)("what is saved is text to a reader of YAML %s too", (version) => {
  expect(parse(writeJobFile({ grid: { LR: TYPED } }, ""), { version })).toEqual({
    project: false,
    grid: { LR: TYPED },
  });
});

test("what is saved is read back the same", () => {
  const text = fc.oneof(fc.constantFrom(...TYPED, "a\n b\n", " #", "- 가: 😀"), fc.string({ minLength: 1 }));
  fc.assert(
    fc.property(text, text, (one, other) => {
      const draft: Draft = { name: one, command: other, env: { A: one }, grid: { B: [one, other] }, folder: "a/b" };
      expect(readJobFile(writeJobFile(draft, "http://ocean"))).toEqual({ draft, unfrozen: false });
    }),
  );
});

const laughs = [..."bcdefgh"].map((name, at) => `  ${name}: &${name} [${`*${"abcdefg"[at]},`.repeat(9)}]`);

test.each([
  ["", { kind: "no_map" }],
  ["- a", { kind: "no_map" }],
  ["name: a\nname: b", { kind: "syntax", line: 2 }],
  ["name: a\n---\nname: b", { kind: "syntax", line: 2 }],
  ["comand: a", { kind: "unknown", key: "comand" }],
  ["__proto__: a", { kind: "unknown", key: "__proto__" }],
  ["nodes: two", { kind: "wrong", key: "nodes", expected: "whole" }],
  ["held: perhaps", { kind: "wrong", key: "held", expected: "flag" }],
  ["volumes: home", { kind: "wrong", key: "volumes", expected: "texts" }],
  ["env: {A=B: c}", { kind: "wrong", key: "env", expected: "pairs" }],
  ["grid: {LR: 0.1}", { kind: "wrong", key: "grid", expected: "grid" }],
  ["name: *missing", { kind: "aliases" }],
  [["grid:", "  a: &a [x]", ...laughs].join("\n"), { kind: "aliases" }],
])("%j is refused with its cause", (file, mistake) => {
  expect(readJobFile(file)).toMatchObject({ mistake });
});
