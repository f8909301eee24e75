// The list of a user's Volumes, with the form for a new one over it.
import { HardDrive, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, Route, useLocation } from "wouter";

import { api, call } from "../../api/client";
import { useStorage } from "../../api/lab";
import { useList } from "../../api/lists";
import type { Volume, VolumeStatus } from "../../api/schema";
import { bytesOf, sizeOf } from "../../language/formats";
import { useLanguage } from "../../language/language";
import { Button, IconButton, LinkButton } from "../../ui/buttons";
import { ListView, useStatusFilter } from "../../ui/ListView";
import { Empty } from "../../ui/states";
import { Meter } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { Ago, Status } from "../../ui/values";
import { DeleteVolumes } from "./DeleteVolumes";
import { fullName } from "./names";
import { NewVolume } from "./NewVolume";
import { Fullness, useSharingWords } from "./standing";
import { StoragePage } from "./StoragePage";
import { useText } from "./text";
import { UsedBy, useMounters } from "./UsedBy";
import styles from "./volumes.module.css";

const isWritable = ({ read_only }: Volume) => !read_only;

export function VolumeList() {
  const text = useText();
  const common = useCommonText();
  const [, navigate] = useLocation();
  const [doomed, setDoomed] = useState<Volume[] | null>(null);
  const mounters = useMounters();
  const list = useList(["volumes"], "volumes", (query, filter) =>
    call(api.GET("/api/v1/volumes", { params: { query: { ...query, status: filter("status") as VolumeStatus } } })),
  );
  const newVolume = `/volumes/new${location.search}`;
  const actions = (
    <>
      <StorageUse />
      <LinkButton href={newVolume} tone="primary" icon={Plus}>
        {text.newVolume}
      </LinkButton>
    </>
  );
  return (
    <StoragePage actions={actions}>
      <ListView
        list={list}
        label={text.volumes}
        filters={[useStatusFilter(["bound", "pending"])]}
        columns={[
          { title: common.name, cell: (volume) => <Name volume={volume} /> },
          { title: common.status, cell: (volume) => <Readiness volume={volume} /> },
          { title: text.size, cell: (volume) => <Fullness volume={volume} /> },
          { title: text.usedBy, cell: (volume) => mounters && <UsedBy volume={volume} among={mounters} /> },
          { title: common.created, cell: ({ created_at }) => <Ago time={created_at} /> },
        ]}
        actions={(volume) =>
          isWritable(volume) && (
            <IconButton icon={Trash2} label={text.deleteNamed(fullName(volume))} onClick={() => setDoomed([volume])} />
          )
        }
        bulk={(selected) => (
          <Button
            icon={Trash2}
            disabled={!selected.some(isWritable)}
            onClick={() => setDoomed(selected.filter(isWritable))}
          >
            {common.delete}
          </Button>
        )}
        empty={
          <Empty icon={HardDrive} title={text.none} action={<LinkButton href={newVolume}>{text.makeFirst}</LinkButton>}>
            {text.noneHint}
          </Empty>
        }
      />
      <Route path="/volumes/new">
        <NewVolume onClose={() => navigate(`/volumes${location.search}`, { replace: true })} />
      </Route>
      {doomed && <DeleteVolumes volumes={doomed} onClose={() => setDoomed(null)} />}
    </StoragePage>
  );
}

function Name({ volume }: { volume: Volume }) {
  const sharing = useSharingWords()(volume);
  return (
    <>
      <Link href={`/volumes/${volume.id}`}>{fullName(volume)}</Link>
      {sharing && <div className="muted small">{sharing}</div>}
    </>
  );
}

function StorageUse() {
  const text = useText();
  const storage = useStorage().data;
  if (!storage) return null;
  const { used_bytes: used, total } = storage;
  return (
    <div className={styles.storage}>
      <Meter label={text.storage} used={used} total={bytesOf(total)} words={text.usedOf(sizeOf(used), total)} />
    </div>
  );
}

function Readiness({ volume: { status, reason } }: { volume: Volume }) {
  const { say } = useLanguage();
  const said = say(reason);
  // A bound Volume's reason describes the lab's storage, and would repeat on every row.
  return (
    <div title={said}>
      <Status status={status} />
      {status !== "bound" && <div className="reason">{said}</div>}
    </div>
  );
}
