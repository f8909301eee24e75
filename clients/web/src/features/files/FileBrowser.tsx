// A Volume's files, one folder at a time.
import { FolderPlus, FolderUp, RefreshCw, Upload } from "lucide-react";
import { type DragEvent, useState } from "react";
import { Link } from "wouter";

import { useParameters } from "../../api/address";
import { api, byId, call } from "../../api/client";
import { refresh } from "../../api/queries";
import type { Volume } from "../../api/schema";
import { Button, IconButton } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { FileButton } from "../../ui/FileButton";
import { Input } from "../../ui/forms";
import { useCommonText } from "../../ui/text";
import { toast } from "../../ui/toasts";
import { upload } from "./batches";
import styles from "./files.module.css";
import { Folder } from "./Folder";
import { folderAddress, join, partsOf } from "./paths";
import { chosen, dropped } from "./picking";
import { useText } from "./text";
import { Uploads } from "./Uploads";

export function FileBrowser({ volume }: { volume: Volume }) {
  const text = useText();
  const path = join(useParameters().get("path") ?? "");
  const [making, setMaking] = useState(false);
  const [hovered, setHovered] = useState(false);
  const onPick = (files: File[]) => upload(volume.id, path, chosen(files));

  function onDragOver(event: DragEvent) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = volume.read_only ? "none" : "copy";
    setHovered(!volume.read_only);
  }

  function onDrop(event: DragEvent) {
    event.preventDefault();
    setHovered(false);
    dropped(event.dataTransfer).then(
      (picked) => upload(volume.id, path, picked),
      () => toast(text.unreadableDrop, "danger"),
    );
  }

  return (
    <section
      className={hovered ? `card ${styles.hovered}` : "card"}
      aria-label={text.files}
      onDragOver={onDragOver}
      onDragLeave={() => setHovered(false)}
      onDrop={onDrop}
    >
      <header className="card-header">
        <Crumbs volume={volume} path={path} />
        <div className="row">
          {!volume.read_only && (
            <>
              <FileButton icon={Upload} picks="files" onPick={onPick}>
                {text.uploadFiles}
              </FileButton>
              <FileButton icon={FolderUp} picks="folder" onPick={onPick}>
                {text.uploadFolder}
              </FileButton>
              <Button icon={FolderPlus} onClick={() => setMaking(true)}>
                {text.newFolder}
              </Button>
            </>
          )}
          <IconButton icon={RefreshCw} label={text.refresh} onClick={() => void refresh("volumes")} />
        </div>
      </header>
      <Uploads volumeId={volume.id} />
      <Folder key={path} volume={volume} path={path} />
      {making && <NewFolder volume={volume} path={path} onClose={() => setMaking(false)} />}
    </section>
  );
}

function Crumbs({ volume, path }: { volume: Volume; path: string }) {
  const parts = partsOf(path);
  return (
    <nav aria-label={useText().path}>
      <ol className={styles.crumbs}>
        {[volume.name, ...parts].map((name, depth) => (
          <li key={depth}>
            <Link
              href={folderAddress(volume.id, join(...parts.slice(0, depth)))}
              aria-current={depth === parts.length ? "page" : undefined}
            >
              {name}
            </Link>
          </li>
        ))}
      </ol>
    </nav>
  );
}

function NewFolder({ volume, path, onClose }: { volume: Volume; path: string; onClose: () => void }) {
  const text = useText();
  const send = (typed: Record<string, string>) =>
    call(
      api.POST("/api/v1/volumes/{id}/folders", { ...byId(volume.id), body: { path: join(path, typed.path!.trim()) } }),
    );
  return (
    <FormDialog
      title={text.newFolder}
      action={text.create}
      fields={["path"]}
      check={(typed) => ({ path: join(typed.path!.trim()) ? undefined : text.noName })}
      send={send}
      onClose={onClose}
    >
      <Input name="path" label={useCommonText().name} autoComplete="off" autoCapitalize="none" />
    </FormDialog>
  );
}
