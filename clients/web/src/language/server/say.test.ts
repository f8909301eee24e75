// The server's sentences as they read in the browser. The Python suite checks that the examples are the server's own.

import fc from "fast-check";
import { describe, expect, test } from "vitest";

import { say } from ".";
import { CATALOG, PLACEHOLDER } from "./catalog";
import examples from "./examples.json";

const LANGUAGES = ["en", "ko"] as const;
const OPTIONAL = ["{s}", "{collection}", "{validatedText}", "{actual}", "{pattern}"];
const SAMPLES: Record<string, [english: string, korean: string]> = {
  choices: ["'a', 'b' or 'c'", "'a', 'b', 'c'"],
  collection: ["List", ""],
  validatedText: ["Value", ""],
  duration: ["1d12h", "1일 12시간"],
  longest: ["1m30s", "1분 30초"],
  nodes: ["a.lab, b", "a.lab, b"],
  holders: ['Job "a", Instance "b"', '작업 "a", 인스턴스 "b"'],
  kind: ["Instance", "인스턴스"],
  minutes: ["2 minutes", "2분"],
  processors: ["2 A100 GPUs", "A100 GPU 2개"],
  s: ["s", ""],
  status: ["rejected", "거절"],
  unavailable: ["tainted (a.b/c)", "테인트 적용됨(a.b/c)"],
};

function filled(template: string, side: 0 | 1): string {
  return template.replace(PLACEHOLDER, (_, name: string) => SAMPLES[name]?.[side] ?? `<${name}>`);
}

function names(template: string): string[] {
  return [...new Set(template.match(PLACEHOLDER))].filter((name) => !OPTIONAL.includes(name)).sort();
}

test.each(examples)("$server", ({ server, en, ko }) => {
  expect({ en: say(server, "en"), ko: say(server, "ko") }).toEqual({ en, ko });
});

describe("every entry", () => {
  test("is reached by its own sentence, and by no other entry's", () => {
    for (const { template, en, ko } of CATALOG) {
      expect(say(filled(template, 0), "en")).toBe(filled(en, 0));
      expect(say(filled(template, 0), "ko")).toBe(filled(ko, 1));
    }
  });

  test("is in one area's file only", () => {
    const areas = import.meta.glob<object>("./catalog/*.json", { eager: true, import: "default" });
    const written = Object.values(areas).flatMap((area) => Object.keys(area));
    expect([...new Set(CATALOG.map((entry) => entry.template))].sort()).toEqual(written.sort());
  });

  test("keeps its placeholders, and sends nobody to the ocean command", () => {
    for (const { template, en, ko } of CATALOG) {
      expect([names(en), names(ko)], template).toEqual([names(template), names(template)]);
      expect(en + ko).not.toMatch(/`|\bocean [a-z]/);
      expect(ko).toMatch(/[가-힣]/);
    }
  });

  test("avoids a particle that depends on how a name or a number ends", () => {
    for (const { ko } of CATALOG) {
      expect(ko.replaceAll("{processors}", "개")).not.toMatch(/\}"?(?:[이가은는을를와과로]|으로)/);
    }
  });
});

test("an unknown sentence stays as it is, between known ones", () => {
  expect(say("Ready. Try `this` one! Run it again.", "ko")).toBe("준비되었습니다. Try `this` one! 다시 실행하세요.");
});

test("text with no known sentence comes back exactly", () => {
  const text = fc.string({ unit: fc.constantFrom(" ", ".", '"', ":", "\n", "a", "A", "가", "😀") });
  fc.assert(fc.property(text, (each) => LANGUAGES.every((language) => say(each, language) === each)));
});

describe("what a user wrote stays untouched", () => {
  const tricky = fc.constantFrom('" already. ', "Choose another name.", ". ", ": ", "`", "$&", "{name}", "<b>", "😀");
  const written = fc.array(fc.oneof(tricky, fc.string()), { minLength: 1, maxLength: 6 }).map((all) => all.join(""));

  test("in a name", () => {
    fc.assert(
      fc.property(written, (name) => {
        expect(say(`You have a Volume "${name}" already. Choose another name.`, "ko")).toBe(
          `"${name}" 볼륨이 이미 있습니다. 다른 이름을 사용하세요.`,
        );
      }),
    );
  });

  test("in a note", () => {
    fc.assert(
      fc.property(written, (note) => {
        const reason = `Cancelled by an admin, Ada: ${note}`;
        expect([say(reason, "en"), say(reason, "ko")]).toEqual([reason, `관리자 Ada 님이 취소했습니다: ${note}`]);
      }),
    );
  });
});

test("2,000 characters that nearly match, over and over, hang no pattern", () => {
  const nearMisses = CATALOG.filter(({ template }) => template.includes("{")).map(({ template }) =>
    filled(template, 0).slice(0, -2),
  );
  for (const piece of [". ", '"', "1 ", "a", 'Job "', ...nearMisses, ...nearMisses.map((each) => `${each}! `)]) {
    const text = piece.repeat(2000).slice(0, 2000);
    // A pattern that backtracks without bound does not come back.
    expect(say(text, "ko"), piece).not.toBe("");
  }
}, 60_000);
