// One page of what is in a folder.
import { Download, File, FileQuestion, FileSymlink, Folder as FolderIcon, FolderOpen, Trash2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Link } from "wouter";

import { api, type ApiError, call } from "../../api/client";
import { useList } from "../../api/lists";
import { withPageKey } from "../../api/pageKey";
import type { FileEntry, Volume } from "../../api/schema";
import { useLanguage } from "../../language/language";
import { BulkDialog } from "../../ui/BulkDialog";
import { Button, IconButton, Spinner } from "../../ui/buttons";
import { Pager } from "../../ui/ListView";
import { Empty, Loaded, Loading } from "../../ui/states";
import { type Column, Table } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { Ago } from "../../ui/values";
import { useFigures } from "../monitor/figures";
import styles from "./files.module.css";
import { Names } from "./Names";
import { folderAddress, join } from "./paths";
import { useText } from "./text";

/** Its id is its path. */
type Entry = FileEntry & { id: string };

const PAGE_SIZE = 100;
const ASK_AGAIN_MS = 1000;
const ICONS = { file: File, folder: FolderIcon, link: FileSymlink, other: FileQuestion };

export function Folder({ volume: { id, read_only }, path }: { volume: Volume; path: string }) {
  const text = useText();
  const common = useCommonText();
  const figures = useFigures();
  const results = useRef<HTMLDivElement>(null);
  const [doomed, setDoomed] = useState<Entry[] | null>(null);
  // No event tells of a file, but one of a Volume or a Job often comes with some.
  const list = useList<Entry>(["volumes", "jobs"], `files of ${id}`, async ({ after }) => {
    const params = { path: { id }, query: { path, after, limit: PAGE_SIZE } };
    const page = await call(api.GET("/api/v1/volumes/{id}/files", { params }));
    return { ...page, items: page.items.map((entry) => ({ ...entry, id: join(path, entry.name) })) };
  });
  const { data, error, failureReason, errorUpdatedAt, refetch } = list.query;
  const starting = error?.status === 503;
  useEffect(() => {
    if (!starting) return;
    const timer = setTimeout(() => void refetch(), ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [starting, errorUpdatedAt, refetch]);
  if (!data && (starting || !error)) return <Waiting why={failureReason} />;

  const columns: Column<Entry>[] = [
    { title: common.name, cell: (entry) => <Name volumeId={id} entry={entry} /> },
    { title: text.size, cell: ({ kind, size }) => kind === "file" && figures.bytes(size) },
    { title: text.modified, cell: ({ modified_at }) => <Ago time={modified_at} /> },
  ];
  const actions = (entry: Entry) => (
    <>
      {entry.kind === "file" && (
        <a
          className="button quiet icon"
          href={withPageKey(`/api/v1/volumes/${id}/files/content?path=${encodeURIComponent(entry.id)}`)}
          download
          aria-label={text.download(entry.name)}
          title={text.download(entry.name)}
        >
          <Download />
        </a>
      )}
      {!read_only && <IconButton icon={Trash2} label={text.deleteOne(entry.name)} onClick={() => setDoomed([entry])} />}
    </>
  );
  const bulk = (selected: Entry[]) => (
    <Button icon={Trash2} onClick={() => setDoomed(selected)}>
      {common.delete}
    </Button>
  );
  return (
    <div ref={results} tabIndex={-1} className={styles.folder}>
      <Loaded query={list.query}>
        {({ items }) =>
          items.length ? (
            <Table label={text.files} items={items} columns={columns} actions={actions} {...(!read_only && { bulk })} />
          ) : (
            <Empty icon={FolderOpen} title={text.empty}>
              {!read_only && text.emptyHint}
            </Empty>
          )
        }
      </Loaded>
      <Pager list={list} results={results} words={text.pages} />
      {doomed && <DeleteFiles volumeId={id} entries={doomed} onClose={() => setDoomed(null)} />}
    </div>
  );
}

function Waiting({ why }: { why: ApiError | null }) {
  const text = useText();
  const { explain } = useLanguage();
  return (
    <>
      <p role="status" className={`muted ${styles.waiting}`}>
        <Spinner />
        {text.waiting} {why?.status === 503 && explain(why)}
      </p>
      <Loading />
    </>
  );
}

function Name({ volumeId, entry: { id, name, kind, target } }: { volumeId: string; entry: Entry }) {
  const text = useText();
  const Icon = ICONS[kind];
  const about = kind === "link" ? `→ ${target}` : kind === "folder" && text.oceans.get(id);
  return (
    <div className={styles.name}>
      <Icon className={kind === "folder" ? "accent-text" : "muted"} role="img" aria-label={text.kinds[kind]} />
      <span>
        {kind === "folder" ? <Link href={folderAddress(volumeId, id)}>{name}</Link> : <bdi>{name}</bdi>}
        {about && <span className="muted small"> {about}</span>}
      </span>
    </div>
  );
}

function DeleteFiles({ volumeId, entries, onClose }: { volumeId: string; entries: Entry[]; onClose: () => void }) {
  const text = useText();
  const send = ({ id: path }: Entry) =>
    call(api.DELETE("/api/v1/volumes/{id}/files", { params: { path: { id: volumeId }, query: { path } } })).catch(
      (error: ApiError) => {
        if (error.code !== "no_such_file") throw error;
      },
    );
  return (
    <BulkDialog
      danger
      title={text.deleteTitle(entries.length)}
      description={text.deleteLead}
      action={useCommonText().delete}
      items={entries}
      send={send}
      onClose={onClose}
    >
      <Names names={entries.map(({ id, kind }) => (kind === "folder" ? `${id}/` : id))} />
    </BulkDialog>
  );
}
