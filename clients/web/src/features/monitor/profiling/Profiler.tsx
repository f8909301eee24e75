// Takes a profile of a running workload, and shows it for as long as the page is open.
import { Download, Flame as FlameIcon } from "lucide-react";
import { useState } from "react";

import { useSubmission } from "../../../api/actions";
import { api, byId, call } from "../../../api/client";
import type { Profile, Stack } from "../../../api/schema";
import { useLanguage } from "../../../language/language";
import { Button } from "../../../ui/buttons";
import { save } from "../../../ui/save";
import { Banner, Card } from "../../../ui/surfaces";
import type { Workload } from "../../workloads/actions";
import { Choice } from "../Choice";
import { Flame } from "./Flame";
import styles from "./profiling.module.css";
import { useText } from "./text";

const OPEN_STACKS = 3;

export function Profiler({ workload, rank }: { workload: Workload; rank: number }) {
  const text = useText();
  const { explain } = useLanguage();
  const [seconds, setSeconds] = useState(10);
  const { id, kind, name, status } = workload;
  const { mutate, data, error, isPending, isIdle } = useSubmission(() =>
    call(api.POST(`/api/v1/${kind}s/{id}/profile`, { ...byId(id), body: { rank, seconds } })),
  );
  if (status !== "running" && isIdle) return null;
  const actions = status === "running" && (
    <>
      <Choice label={text.length} value={seconds} words={text.lengths} onChange={setSeconds} />
      <Button icon={FlameIcon} busy={isPending} onClick={() => mutate()}>
        {text.take}
      </Button>
    </>
  );
  return (
    <div className={styles.profiler}>
      <Card title={text.title} description={text.lead} actions={actions} flush={isIdle}>
        {isPending && <Banner tone="info">{text.sampling}</Banner>}
        {error && <Banner tone="danger">{explain(error)}</Banner>}
        {data && <Taken profile={data} name={name} />}
      </Card>
    </div>
  );
}

function Taken({ profile: { tools, samples, folded, svg, stacks, notes }, name }: { profile: Profile; name: string }) {
  const text = useText();
  const { say } = useLanguage();
  const lines = () => Object.entries(folded).map(([stack, count]) => `${stack} ${count}\n`);
  return (
    <div className="stack">
      {notes.length > 0 && <Banner tone="info">{notes.map(say).join("\n")}</Banner>}
      {svg && (
        <>
          <div className={`row ${styles.taken}`}>
            <span className="muted">{text.taken(samples, tools.join(", "))}</span>
            <Button icon={Download} onClick={() => save(`${name}-profile.svg`, [svg])}>
              {text.svg}
            </Button>
            <Button icon={Download} onClick={() => save(`${name}-profile.folded`, lines())}>
              {text.folded}
            </Button>
          </div>
          <Flame folded={folded} />
        </>
      )}
      {!svg && !stacks.length && !notes.length && <p className="muted">{text.noSamples}</p>}
      {stacks.length > 0 && <Stacks stacks={stacks} />}
    </div>
  );
}

function Stacks({ stacks }: { stacks: Stack[] }) {
  const text = useText();
  return (
    <section className={styles.stacks} aria-label={text.stacks}>
      <h3>
        {text.stacks} <span className="faint small">{text.stacksHint}</span>
      </h3>
      {stacks.map(({ pid, command, thread, frames }, index) => (
        <details key={index} open={index < OPEN_STACKS}>
          <summary>
            PID {pid} · {thread} <code className="muted">{command}</code>
          </summary>
          <pre>{frames.join("\n")}</pre>
        </details>
      ))}
    </section>
  );
}
