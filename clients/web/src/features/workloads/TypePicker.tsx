// The instance types as cards, each with what would become of a workload of it now.
import { Ban, CircleCheck, Clock } from "lucide-react";
import { useId } from "react";

import { api, call } from "../../api/client";
import { useCluster } from "../../api/lab";
import { useLive } from "../../api/queries";
import type { InstanceType, Kind, Outlook } from "../../api/schema";
import { useLanguage } from "../../language/language";
import { Group } from "../../ui/forms";
import { Resources } from "../../ui/values";
import { useWorkloadText } from "./text";
import styles from "./workloads.module.css";

const LOOKS = { now: [CircleCheck, "good-text"], later: [Clock, "warning-text"], never: [Ban, "muted"] } as const;

/** A type for "A100" takes an "A100-80GB" too. */
const admits = (wanted: string | null, model: string) =>
  !wanted ||
  `${model}-`.toLowerCase().startsWith(`${wanted}-`.toLowerCase()) ||
  model.toLowerCase().endsWith(` ${wanted.toLowerCase()}`);

interface Props {
  /** With none, no outlook shows. */
  kind?: Kind;
  preemptible?: boolean;
  types: InstanceType[];
  value: string | undefined;
  onChange: (type: string) => void;
}

/** By the instance type's name. */
export function useOutlooks() {
  const { data } = useLive(["cluster", "quota", "quota-requests", "offer", "instances"], ["availability"], () =>
    call(api.GET("/api/v1/instance-types/availability")),
  );
  return (type: string | undefined) => data?.items.find((item) => item.type === type);
}

export function TypePicker({ kind, preemptible, types, value, onChange }: Props) {
  const text = useWorkloadText();
  const id = useId();
  const pools = useCluster().data?.gpus ?? [];
  const outlooksOf = useOutlooks();
  const outlook = ({ name }: InstanceType) => kind && outlooksOf(name)?.[preemptible ? "preemptible_job" : kind];
  const couldBorrow = (type: InstanceType) =>
    kind === "job" && outlook(type)?.start !== "now" && outlooksOf(type.name)?.preemptible_job?.start === "now";
  const simulated = ({ gpus, gpu_model }: InstanceType) =>
    gpus > 0 && pools.some((pool) => pool.simulated && admits(gpu_model, pool.model));
  return (
    <Group name="type" label={text.type} hint={types.length === 0 && text.noTypes}>
      <div className={styles.types}>
        {types.map((type) => (
          <label key={type.id} className={styles.type}>
            <input
              type="radio"
              name="type"
              value={type.name}
              checked={type.name === value}
              onChange={() => onChange(type.name)}
              aria-label={type.name}
              aria-describedby={`${id}-${type.id}`}
            />
            <strong>{type.name}</strong>
            <span id={`${id}-${type.id}`} className={styles.about}>
              <Resources of={type} simulated={simulated(type)} />
              <Prospect outlook={outlook(type)} />
              {couldBorrow(type) && <span className="good-text">{text.couldBorrow}</span>}
            </span>
          </label>
        ))}
      </div>
    </Group>
  );
}

export function Prospect({ outlook }: { outlook: Outlook | null | undefined }) {
  const text = useWorkloadText();
  const { say } = useLanguage();
  if (!outlook) return null;
  const [Icon, tone] = LOOKS[outlook.start];
  return (
    <>
      <span className={`status ${tone} ${styles.verdict}`}>
        <Icon />
        {text.starts[outlook.start]}
      </span>
      {outlook.reason && <span>{say(outlook.reason)}</span>}
    </>
  );
}
