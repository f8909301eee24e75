// Counting matches and stepping through them, across blocks.

import { expect, test } from "vitest";

import { Search } from "./search";
import { Screen } from "./terminal/screen";

const screen = new Screen();
screen.write(new TextEncoder().encode(`Loss lo\x1b[31mss\n${"step\n".repeat(1000)}a.b (손실) loss`));
const { blocks } = screen.picture();

test.each([
  ["LOSS", 3],
  ["step", 1000],
  [".", 1],
  ["(손실", 1],
  ["31m", 0],
])("counts %s as it is shown, in either case", (words, total) => {
  expect(new Search(words).total(blocks)).toBe(total);
});

test("steps both ways, around the ends", () => {
  const search = new Search("loss");
  const matches = [
    { line: 0, start: 0 },
    { line: 0, start: 5 },
    { line: 1001, start: 9 },
  ];
  expect(search.step(blocks, undefined, 1)).toEqual(matches[0]);
  matches.forEach((match, index) => {
    expect(search.before(blocks, match)).toBe(index);
    expect(search.step(blocks, match, 1)).toEqual(matches[(index + 1) % 3]);
    expect(search.step(blocks, match, -1)).toEqual(matches.at(index - 1));
  });
  expect(new Search("absent").step(blocks, undefined, 1)).toBeUndefined();
});
