// The form for a Quota Request, which shows what its number would mean.
import { useState } from "react";

import { api, call } from "../../../api/client";
import type { Quota } from "../../../api/schema";
import { period } from "../../../language/formats";
import { useLanguage } from "../../../language/language";
import { FormDialog } from "../../../ui/dialogs";
import { FieldRow, Input, TextArea } from "../../../ui/forms";
import { toast } from "../../../ui/toasts";
import { daysAfter, leanestDay } from "./calendar";
import styles from "./quota.module.css";
import { useText } from "./text";

const USUAL_DAYS = 7;

export function NewRequest({ quota, onClose }: { quota: Quota; onClose: () => void }) {
  const text = useText();
  const [total, setTotal] = useState(String(quota.gpus + 1));
  const [start, setStart] = useState(quota.today);
  const [end, setEnd] = useState(daysAfter(quota.today, USUAL_DAYS - 1));
  const gpus = /^\d+$/.test(total.trim()) ? Number(total) : 0;
  return (
    <FormDialog
      title={text.newRequest}
      action={text.send}
      fields={["gpus", "start", "end", "reason"]}
      check={() => ({ gpus: gpus ? undefined : text.badTotal })}
      send={({ reason = "" }) => call(api.POST("/api/v1/quota-requests", { body: { gpus, start, end, reason } }))}
      onDone={() => toast(text.submitted)}
      onClose={onClose}
    >
      <Input
        name="gpus"
        label={text.total}
        hint={text.totalHint}
        type="number"
        min={1}
        value={total}
        onChange={({ target }) => setTotal(target.value)}
      />
      <Outcome quota={quota} gpus={gpus} start={start} end={end} />
      <div className={styles.period}>
        <FieldRow>
          <Input
            name="start"
            label={text.firstDay}
            type="date"
            min={quota.today}
            value={start}
            onChange={({ target }) => setStart(target.value)}
          />
          <Input
            name="end"
            label={text.lastDay}
            type="date"
            min={start}
            value={end}
            onChange={({ target }) => setEnd(target.value)}
          />
        </FieldRow>
        <p className="field-hint">{text.zone(quota.timezone)}</p>
      </div>
      <TextArea name="reason" label={text.reason} hint={text.reasonHint} rows={3} />
    </FormDialog>
  );
}

function Outcome({ quota, gpus, start, end }: { quota: Quota; gpus: number; start: string; end: string }) {
  const text = useText();
  const { language } = useLanguage();
  const { day, gpus: have } = leanestDay(quota, start, end);
  const would = Math.max(have, gpus);
  return (
    <div role="status" className={styles.outcome} data-futile={gpus > 0 && would === have}>
      <strong>
        {have === quota.gpus ? text.change(have, would) : text.changeOn(period(day, day, language), have, would)}
      </strong>
      <span className="muted small">{would > have ? text.gain(would - have) : text.noGain}</span>
    </div>
  );
}
