// How full a Volume is, and with whom it is shared.
import type { Volume } from "../../api/schema";
import { bytesOf } from "../../language/formats";
import { Meter } from "../../ui/surfaces";
import { useFigures } from "../monitor/figures";
import { useText } from "./text";
import styles from "./volumes.module.css";

const NEARLY_FULL = 0.9;

export function Fullness({ volume: { used_bytes: used, size } }: { volume: Volume }) {
  const text = useText();
  const { bytes } = useFigures();
  const total = bytesOf(size);
  if (typeof used !== "number") return <span className="muted">{text.unmeasured(bytes(total))}</span>;
  return (
    <div className={styles.fullness} data-full={used >= total * NEARLY_FULL}>
      <Meter label={text.used} used={used} total={total} words={text.usedOf(bytes(used), bytes(total))} />
    </div>
  );
}

export function useSharingWords() {
  const text = useText();
  return ({ group, owner, read_only, readers }: Volume) => {
    if (group) return text.sharedBy(group.name, owner.name);
    if (read_only) return text.sharedWithYou(owner.name);
    return readers?.length ? text.sharedWith(readers.length) : undefined;
  };
}
