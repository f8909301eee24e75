// A Job's output, live, as a terminal would draw it.
import { ChevronsDown, Download } from "lucide-react";
import { type KeyboardEvent, useRef, useState, useSyncExternalStore } from "react";

import type { Job } from "../../api/schema";
import { Button } from "../../ui/buttons";
import { Feed, logAddress } from "./feed";
import { Find } from "./Find";
import { Lines } from "./Lines";
import styles from "./output.module.css";
import { Scroller } from "./scroller";
import { Activity, NoLines, Notes } from "./states";
import { useText } from "./text";
import { useSearch } from "./useSearch";

export function Output({ job }: { job: Job }) {
  return <Viewer key={job.id} job={job} />;
}

function Viewer({ job }: { job: Job }) {
  const text = useText();
  const [feed] = useState(() => new Feed(job.id));
  const [scroller] = useState(() => new Scroller());
  const [words, setWords] = useState("");
  // Lines that are still to come get their room at once: a frame that grew would carry its end out of sight.
  const [tall] = useState(!job.ended_at);
  const field = useRef<HTMLInputElement>(null);
  const snapshot = useSyncExternalStore(feed.subscribe, feed.snapshot);
  const following = useSyncExternalStore(scroller.subscribe, () => scroller.view().following);
  const { picture } = snapshot;
  const results = useSearch(picture.blocks, words);
  const download = `${logAddress(job.id)}?download=true`;

  // The browser's own search would see only the lines in view.
  function find(event: KeyboardEvent) {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "f" || event.target === field.current) return;
    event.preventDefault();
    field.current?.focus();
    field.current?.select();
  }

  return (
    <section className={`card ${styles.output}`} data-tall={tall} aria-label={text.output} onKeyDown={find}>
      <header className={styles.header}>
        <div className={styles.title}>
          <h2>{text.output}</h2>
          {picture.end > 0 && !snapshot.startSkipped && (
            <span className="faint small nowrap">{text.lines(picture.end)}</span>
          )}
          <Activity job={job} snapshot={snapshot} />
        </div>
        <Find ref={field} words={words} onChange={setWords} results={results} />
        <Button tone="quiet" icon={ChevronsDown} aria-pressed={following} onClick={() => scroller.follow(!following)}>
          {text.follow}
        </Button>
        <a className="button quiet icon" href={download} download aria-label={text.download} title={text.download}>
          <Download />
        </a>
      </header>
      <Notes snapshot={snapshot} download={download} retry={feed.reconnect} />
      {picture.end > 0 ? (
        <Lines
          label={text.linesLabel}
          picture={picture}
          scroller={scroller}
          search={results?.search}
          current={results?.current}
        />
      ) : (
        <NoLines job={job} snapshot={snapshot} retry={feed.reconnect} />
      )}
    </section>
  );
}
