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
  !wanted || `${model}-`.toLowerCase().startsWith(`${wanted}-`.toLowerCase());

interface Props {
  kind: Kind;
  types: InstanceType[];
  value: string | undefined;
  onChange: (type: string) => void;
}

export function TypePicker({ kind, types, value, onChange }: Props) {
  const text = useWorkloadText();
  const id = useId();
  const pools = useCluster().data?.gpus ?? [];
  const availability = useLive(["cluster", "quota", "quota-requests", "offer", "instances"], ["availability"], () =>
    call(api.GET("/api/v1/instance-types/availability")),
  ).data;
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
              <Prospect outlook={availability?.items.find((item) => item.type === type.name)?.[kind]} />
            </span>
          </label>
        ))}
      </div>
    </Group>
  );
}

function Prospect({ outlook }: { outlook: Outlook | undefined }) {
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
