import { expect, test } from "vitest";

import { gridLines, parseGrid } from "./grid";

test("every line multiplies the runs, and values stay as they were typed", () => {
  expect(parseGrid('LR = 1e-3, 0.010\n\n# later\nLAYERS=["64,64", 8, true]')).toEqual({
    grid: { LR: ["1e-3", "0.010"], LAYERS: ["64,64", "8", "true"] },
    combinations: 6,
    badLine: 0,
  });
});

test("no lines are no grid", () => {
  expect(parseGrid(" \n")).toEqual({ grid: undefined, combinations: 1, badLine: 0 });
});

test.each(["B", "B=", "B=1,,2", "1B=1", "A=2", "B=[1", "B=[]", "B=[[1]]"])("%s is a bad second line", (line) => {
  expect(parseGrid(`A=1\n${line}`).badLine).toBe(2);
});

test("a grid's lines are read as the same grid", () => {
  const grid = { LR: ["1e-3", "012"], COMMAS: ["a,b"], LIST: ["[1]"], EMPTY: [""], SPACED: [" a"], LINES: ["a\nb"] };
  expect(parseGrid(gridLines(grid)).grid).toEqual(grid);
});
