// The Job form's fields on time, order and failure.
import { api, call } from "../../api/client";
import { useLimits, useScheduling } from "../../api/lab";
import { useLive } from "../../api/queries";
import type { NewJob } from "../../api/schema";
import { duration, writtenDuration } from "../../language/formats";
import { useLanguage } from "../../language/language";
import { Checkbox, DurationInput, FieldRow, Group, Input, Option } from "../../ui/forms";
import { Prospect, useOutlooks } from "../workloads/TypePicker";
import { unendedSweeps } from "../sweeps/queries";
import type { Draft } from "./draft";
import { useFormText } from "./formText";
import styles from "./jobs.module.css";
import { PRIORITIES } from "./numbers";

export const RANGES = { nodes: [1, 64], retries: [0, 10], priority: PRIORITIES } as const;

export function optionsOf(values: Record<string, string>): Partial<NewJob> {
  return {
    time_limit: values.time_limit?.trim() || undefined,
    nodes: Number(values.nodes || 1),
    retries: Number(values.retries || 0),
    priority: Number(values.priority || 0),
    held: !!values.held,
  };
}

/** The lab's default and maximum, as sentences. */
export function useLimitWords() {
  const text = useFormText();
  const { language } = useLanguage();
  const { default_time_limit: usual, max_time_limit: most } = useLimits().data ?? {};
  const words = (seconds: number) => duration(seconds * 1000, language);
  const unnamed = usual ?? most;
  return {
    usual: unnamed ? text.usualLimit(words(unnamed)) : "",
    most: most ? text.mostLimit(words(most)) : "",
  };
}

export function TimeLimit({ initial }: { initial: Draft["time_limit"] }) {
  const text = useFormText();
  const { usual, most } = useLimitWords();
  const hint = [text.timeLimitHint, usual, most].join(" ");
  const written = typeof initial === "string" ? initial : writtenDuration(initial);
  return <DurationInput name="time_limit" label={text.timeLimit} hint={hint} defaultValue={written} optional />;
}

interface PreemptibleProps {
  type: string | undefined;
  value: boolean;
  onChange: (value: boolean) => void;
}

export function Preemptible({ type, value, onChange }: PreemptibleProps) {
  const text = useFormText();
  const { language } = useLanguage();
  const grace = useScheduling().data?.checkpoint_time;
  const outlook = useOutlooks()(type)?.preemptible_job;
  const hint = (
    <>
      {text.preemptibleHint(grace ? duration(grace * 1000, language) : undefined)}
      {outlook && (
        <span className={`row ${styles.outlook}`}>
          {text.asPreemptible} <Prospect outlook={outlook} />
        </span>
      )}
    </>
  );
  return (
    <Option
      name="preemptible"
      label={text.preemptible}
      hint={hint}
      checked={value}
      onChange={({ target }) => onChange(target.checked)}
    />
  );
}

export function Counts({ initial }: { initial: Draft }) {
  const text = useFormText();
  const field = (name: keyof typeof RANGES, value: number) => (
    <Input
      name={name}
      label={text[name]}
      hint={text[`${name}Hint`]}
      defaultValue={value}
      // A phone's keypad for numbers has no minus.
      inputMode={name === "priority" ? "text" : "numeric"}
      autoComplete="off"
      required={false}
    />
  );
  return (
    <FieldRow>
      {field("nodes", initial.nodes ?? 1)}
      {field("retries", initial.retries ?? 0)}
      {field("priority", initial.priority ?? 0)}
    </FieldRow>
  );
}

export interface Awaited {
  id: string;
  name: string;
  isSweep?: boolean;
}

async function unended(): Promise<Awaited[]> {
  const [jobs, sweeps] = await Promise.all([
    call(api.GET("/api/v1/jobs", { params: { query: { active: true, in_sweep: false, limit: 100 } } })),
    unendedSweeps(),
  ]);
  return [
    ...sweeps.map(({ id, name }) => ({ id, name, isSweep: true })),
    ...jobs.items.map(({ id, name }) => ({ id, name })),
  ];
}

/** What is ticked stays in the list when it ends, so that nothing is sent unseen. */
export function After({ value, onChange }: { value: Awaited[]; onChange: (value: Awaited[]) => void }) {
  const text = useFormText();
  const live = useLive(["jobs"], ["awaitable"], unended).data ?? [];
  const among = (items: Awaited[], id: string) => items.some((item) => item.id === id);
  const offered = [...value.filter(({ id }) => !among(live, id)), ...live];
  return (
    <Group name="after" label={text.after} hint={offered.length ? text.afterHint : text.nothingToAwait} optional>
      <div className={styles.awaited}>
        {offered.map((item) => (
          <Checkbox
            key={item.id}
            name="after"
            label={
              <span>
                {item.name} <span className="faint small">{item.isSweep ? text.sweep : item.id}</span>
              </span>
            }
            checked={among(value, item.id)}
            onChange={({ target }) =>
              onChange(target.checked ? [...value, item] : value.filter(({ id }) => id !== item.id))
            }
          />
        ))}
      </div>
    </Group>
  );
}
