// A size as a number and a unit.
import type { ReactNode } from "react";

import { bytesOf } from "../../language/formats";
import { Input, Select } from "../../ui/forms";
import { useText } from "./text";
import styles from "./volumes.module.css";

type Values = Record<string, string>;
const UNITS = ["Mi", "Gi", "Ti"];

export const writtenSize = ({ size, unit }: Values) => `${Number(size)}${unit}`;

export function useSizeCheck() {
  const text = useText();
  return ({ size }: Values) => ({ size: Number(size) > 0 ? undefined : text.badSize });
}

export function SizeFields({ initial, hint }: { initial: string; hint: ReactNode }) {
  const text = useText();
  const [, amount = Math.ceil(bytesOf(initial) / 2 ** 20), unit = "Mi"] = /^([\d.]+)([MGT]i)$/.exec(initial) ?? [];
  return (
    <div className={styles.size}>
      <Input name="size" label={text.size} hint={hint} inputMode="decimal" autoComplete="off" defaultValue={amount} />
      <Select name="unit" label={text.unit} defaultValue={unit}>
        {UNITS.map((unit) => (
          <option key={unit}>{unit}</option>
        ))}
      </Select>
    </div>
  );
}
