// A sweep's grid as people type it: NAME=a,b,c on each line, or NAME=["a,b", "c"] for values with commas.
export type Grid = Record<string, string[]>;

export const MAX_RUNS = 10_000;

/** `badLine` counts from 1, and is 0 when there is none. */
export function parseGrid(text: string) {
  const grid = new Map<string, string[]>();
  let badLine = 0;
  for (const [index, line] of text.split("\n").entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [, name, written = ""] = /^\s*([A-Za-z_]\w*)\s*=(.*)$/s.exec(line) ?? [];
    const values = valuesOf(written.trim());
    if (name && values?.length && !grid.has(name)) grid.set(name, values);
    else badLine ||= index + 1;
  }
  const combinations = [...grid.values()].reduce((product, values) => product * values.length, 1);
  return { grid: grid.size ? Object.fromEntries(grid) : undefined, combinations, badLine };
}

function valuesOf(written: string) {
  if (!written.startsWith("[")) {
    const values = written.split(",").map((value) => value.trim());
    return values.every(Boolean) ? values : undefined;
  }
  try {
    const values = JSON.parse(written) as unknown[];
    return values.every((value) => typeof value !== "object") ? values.map(String) : undefined;
  } catch {
    return undefined;
  }
}

/** The lines that `parseGrid` reads as this grid. */
export function gridLines(grid: Grid) {
  const isPlain = (value: string) => value === value.trim() && /^[^,[\r\n][^,\r\n]*$/.test(value);
  return Object.entries(grid)
    .map(([name, values]) => `${name}=${values.every(isPlain) ? values.join(",") : JSON.stringify(values)}`)
    .join("\n");
}
