// The part of the Job form that makes a sweep of it.
import { useState } from "react";

import { Disclosure, FieldRow, Input, Option, TextArea } from "../../ui/forms";
import type { Draft } from "./draft";
import { useFormText } from "./formText";
import { gridLines, MAX_RUNS, parseGrid } from "./grid";
import { useWholeNumbers } from "./numbers";

type Values = Record<string, string>;
export type Plan = Pick<Draft, "repeat" | "grid" | "max_running" | "canary">;

/** `runs` is undefined while what is typed makes no sweep. */
export function useSweepFields(initial: Plan) {
  const text = useFormText();
  const checkNumbers = useWholeNumbers({ repeat: [1, MAX_RUNS], max_running: [1, MAX_RUNS] });
  const [typedRepeat, setRepeat] = useState(`${initial.repeat ?? 1}`);
  const [typedGrid, setGrid] = useState(gridLines(initial.grid ?? {}));
  const { grid, combinations, badLine } = parseGrid(typedGrid);
  const repeat = Number(typedRepeat || 1);
  const total = repeat * combinations;
  const counts = !badLine && Number.isInteger(repeat) && repeat >= 1;
  const tooMany = counts && total > MAX_RUNS;
  const runs = counts && !tooMany && (grid || repeat > 1) ? total : undefined;

  const check = (values: Values) => ({
    ...checkNumbers(values),
    ...(badLine > 0 && { grid: text.badGridLine(badLine) }),
    ...(tooMany && grid && { grid: text.tooMany(total, MAX_RUNS) }),
  });
  const plan = ({ max_running, canary }: Values): Plan | undefined =>
    runs ? { repeat, grid, max_running: max_running ? Number(max_running) : undefined, canary: !!canary } : undefined;

  const fields = (
    <Disclosure
      title={text.sweep}
      hint={runs ? text.runs(runs) : text.sweepHint}
      open={!!(initial.grid ?? initial.repeat)}
    >
      <TextArea
        name="grid"
        label={text.grid}
        hint={text.gridHint}
        value={typedGrid}
        onChange={({ target }) => setGrid(target.value)}
        placeholder={"LR=0.1,0.01,0.001\nBATCH=32,64"}
        rows={3}
        autoCapitalize="off"
        spellCheck={false}
        optional
        mono
      />
      <FieldRow>
        <Input
          name="repeat"
          inputMode="numeric"
          label={text.repeat}
          hint={text.repeatHint}
          value={typedRepeat}
          onChange={({ target }) => setRepeat(target.value)}
          required={false}
        />
        <Input
          name="max_running"
          inputMode="numeric"
          label={text.cap}
          hint={text.capHint}
          defaultValue={initial.max_running ?? ""}
          optional
        />
      </FieldRow>
      <Option name="canary" label={text.canary} hint={text.canaryHint} defaultChecked={initial.canary} />
      <p role="status" className={tooMany ? "danger-text" : undefined}>
        {tooMany ? text.tooMany(total, MAX_RUNS) : runs ? text.makes(runs) : counts && text.makesOne}
      </p>
    </Disclosure>
  );
  return { fields, runs, check, plan };
}
