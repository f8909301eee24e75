// How a Volume's uploads are going, and the question before any file is replaced.
import { Pause, Play, X } from "lucide-react";

import { useLanguage } from "../../language/language";
import { Button, IconButton } from "../../ui/buttons";
import { Dialog } from "../../ui/dialogs";
import { FormButtons } from "../../ui/forms";
import { Banner, Meter } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { useFigures } from "../monitor/figures";
import type { Batch, Progress } from "./batch";
import { dismiss, isBusy, useBatches } from "./batches";
import styles from "./files.module.css";
import { Names } from "./Names";
import { useText } from "./text";
import { Unreadable } from "./transfer";

const SHOWN_FAILURES = 5;

interface Props {
  id: number;
  batch: Batch;
  progress: Progress;
}

export function Uploads({ volumeId }: { volumeId: string }) {
  const batches = useBatches(volumeId);
  const asking = batches.find(({ progress }) => progress.state === "asking");
  return (
    <>
      {batches.map((each) => (
        <Upload key={each.id} {...each} />
      ))}
      {asking && <Question key={asking.id} {...asking} />}
    </>
  );
}

function Upload({ id, batch, progress }: Props) {
  const text = useText();
  const { explain } = useLanguage();
  const figures = useFigures();
  const { state, files, bytes, sentFiles, sentBytes, same, failures } = progress;
  const busy = isBusy(progress);
  return (
    <div role="group" aria-label={text.uploadOf(batch.name)} className={styles.upload}>
      <div>
        <Meter
          label={batch.name}
          used={state === "done" ? 1 : sentBytes}
          total={state === "done" ? 1 : bytes}
          words={text.sentOf(figures.bytes(sentBytes), figures.bytes(bytes))}
        />
        <p className="muted small">
          <span role="status">{text.states[state]}</span> {text.filesOf(sentFiles, files)} {same > 0 && text.same(same)}
        </p>
      </div>
      <div className="row">
        {(busy || state === "stopped") && (
          <Button icon={busy ? Pause : Play} onClick={() => (busy ? batch.stop() : void batch.run())}>
            {busy ? text.pause : text.resume}
          </Button>
        )}
        {!busy && <IconButton icon={X} label={text.dismiss} onClick={() => dismiss(id)} />}
      </div>
      {failures.length > 0 && (
        <Banner tone="danger">
          {failures.slice(-SHOWN_FAILURES).map(({ path, error }) => (
            <div key={path ?? ""}>
              {path && `${path}: `}
              {error instanceof Unreadable ? text.unreadable : explain(error)}
            </div>
          ))}
          {failures.length > SHOWN_FAILURES && text.more(failures.length - SHOWN_FAILURES)}
        </Banner>
      )}
    </div>
  );
}

function Question({ id, batch, progress: { clashes, files } }: Props) {
  const text = useText();
  const common = useCommonText();
  return (
    <Dialog title={text.replaceTitle(clashes.length)} description={text.replaceLead} onClose={() => dismiss(id)}>
      <Names names={clashes} />
      <FormButtons>
        <Button onClick={() => dismiss(id)}>{common.cancel}</Button>
        {files > clashes.length && <Button onClick={() => void batch.answer(false)}>{text.onlyNew}</Button>}
        <Button tone="danger" onClick={() => void batch.answer(true)}>
          {text.replace}
        </Button>
      </FormButtons>
    </Dialog>
  );
}
