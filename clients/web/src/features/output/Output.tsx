// A Job's output, live, as a terminal would draw it.
import { ChevronsDown, Download, TextSearch } from "lucide-react";
import { type KeyboardEvent, useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";

import { withPageKey } from "../../api/pageKey";
import type { Job } from "../../api/schema";
import { Button, IconButton } from "../../ui/buttons";
import { Explorer } from "./Explorer";
import { type Excerpt, Feed, logAddress, type Part } from "./feed";
import { Find } from "./Find";
import { Lines } from "./Lines";
import styles from "./output.module.css";
import { PartPicker } from "./PartPicker";
import { Scroller } from "./scroller";
import { Search } from "./search";
import { Activity, NoLines, Notes } from "./states";
import { useText } from "./text";
import { useSearch } from "./useSearch";

export function Output({ job }: { job: Job }) {
  const [part, setPart] = useState<Part>({ rank: 0 });
  const [exploring, setExploring] = useState(false);
  const [excerpt, setExcerpt] = useState<Excerpt>();
  const key = `${job.id} ${part.attempt} ${part.rank}`;

  function pick(picked: Part) {
    setPart(picked);
    setExcerpt(undefined);
  }

  return (
    <>
      <PartPicker job={job} part={part} onChange={pick} />
      {exploring && <Explorer key={key} jobId={job.id} part={part} onShow={setExcerpt} />}
      <Viewer
        key={`${key} ${JSON.stringify(excerpt)}`}
        {...{ job, part, excerpt, exploring }}
        onExplore={setExploring}
        onShow={setExcerpt}
      />
    </>
  );
}

interface Props {
  job: Job;
  part: Part;
  excerpt: Excerpt | undefined;
  exploring: boolean;
  onExplore: (exploring: boolean) => void;
  onShow: (excerpt: Excerpt | undefined) => void;
}

function Viewer({ job, part, excerpt, exploring, onExplore, onShow }: Props) {
  const text = useText();
  const [feed] = useState(() => new Feed(job.id, part, excerpt));
  const attempt = useRef(job.attempt);
  useEffect(() => {
    if (attempt.current !== job.attempt) feed.reopen();
    attempt.current = job.attempt;
  }, [feed, job.attempt]);
  const [scroller] = useState(() => {
    const made = new Scroller();
    if (excerpt) made.follow(false);
    return made;
  });
  const [words, setWords] = useState("");
  // Lines that are still to come get their room at once: a frame that grew would carry its end out of sight.
  const [tall] = useState(!job.ended_at);
  const field = useRef<HTMLInputElement>(null);
  const snapshot = useSyncExternalStore(feed.subscribe, feed.snapshot);
  const following = useSyncExternalStore(scroller.subscribe, () => scroller.view().following);
  const { picture, matchRow } = snapshot;
  const results = useSearch(picture.blocks, words);
  const match =
    snapshot.connection.state === "complete" || snapshot.connection.state === "incomplete" ? excerpt?.match : undefined;
  const picked = useMemo(() => {
    if (!match || matchRow === undefined) return undefined;
    const search = new Search(match.words);
    return { search, current: search.step(picture.blocks, { line: matchRow, start: -1 }, 1) };
  }, [match, picture.blocks, matchRow]);
  const download = withPageKey(logAddress(job.id, part, "download=true"));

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
          {picture.end > 0 && !snapshot.startSkipped && !excerpt && !snapshot.omitted && (
            <span className="faint small nowrap">{text.lines(picture.end)}</span>
          )}
          <Activity job={job} snapshot={snapshot} />
        </div>
        <Find ref={field} words={words} onChange={setWords} results={results} />
        <IconButton
          icon={TextSearch}
          label={text.explore}
          aria-pressed={exploring}
          onClick={() => onExplore(!exploring)}
        />
        <Button tone="quiet" icon={ChevronsDown} aria-pressed={following} onClick={() => scroller.follow(!following)}>
          {text.follow}
        </Button>
        <a className="button quiet icon" href={download} download aria-label={text.download} title={text.download}>
          <Download />
        </a>
      </header>
      <Notes {...{ snapshot, download, excerpt, onShow }} retry={feed.reconnect} explore={() => onExplore(true)} />
      {picture.end > 0 ? (
        <Lines
          label={text.linesLabel}
          picture={picture}
          scroller={scroller}
          search={(results ?? picked)?.search}
          current={(results ?? picked)?.current}
        />
      ) : (
        <NoLines job={job} ranged={!!excerpt} snapshot={snapshot} retry={feed.reconnect} />
      )}
    </section>
  );
}
