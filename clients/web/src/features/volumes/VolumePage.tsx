// One Volume: how full it is, its files, and who may read it.
import { useQuery } from "@tanstack/react-query";
import { LogOut, Maximize2, Share2, Trash2 } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";

import { api, byId, call } from "../../api/client";
import { useStorage } from "../../api/lab";
import { useLive } from "../../api/queries";
import type { Volume } from "../../api/schema";
import { useMe } from "../../app/me";
import { bytesOf, sizeOf } from "../../language/formats";
import { useLanguage } from "../../language/language";
import { Button } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { Loaded } from "../../ui/states";
import { Page } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { Ago } from "../../ui/values";
import { FileBrowser } from "../files/FileBrowser";
import { DeleteVolumes } from "./DeleteVolumes";
import { fullName } from "./names";
import { usePageText } from "./pageText";
import { GiveUp, Readers, Share } from "./sharing";
import { SizeFields, useSizeCheck, writtenSize } from "./SizeFields";
import { Fullness, useSharingWords } from "./standing";
import { useText } from "./text";
import styles from "./volumes.module.css";

export default function VolumePage({ id }: { id: string }) {
  const query = useLive(["volumes"], ["volume", id], () => call(api.GET("/api/v1/volumes/{id}", byId(id))));
  return <Loaded query={query}>{(volume) => <Shown volume={volume} />}</Loaded>;
}

function Shown({ volume }: { volume: Volume }) {
  const text = usePageText();
  const list = useText();
  const common = useCommonText();
  const sharing = useSharingWords()(volume);
  const me = useMe();
  const [, navigate] = useLocation();
  const [asking, ask] = useState<"grow" | "share" | "delete" | "give up" | null>(null);
  const dialog = { volume, onClose: () => ask(null) };
  const leave = () => navigate("/volumes", { replace: true });
  const mine = volume.owner.id === me.id;
  const manages = mine || (me.role === "admin" && !volume.read_only);
  const actions = (
    <>
      {manages && (
        <Button icon={Maximize2} onClick={() => ask("grow")}>
          {text.grow}
        </Button>
      )}
      {mine && !volume.group && (
        <Button icon={Share2} onClick={() => ask("share")}>
          {text.share}
        </Button>
      )}
      {manages && (
        <Button icon={Trash2} onClick={() => ask("delete")}>
          {text.delete}
        </Button>
      )}
      {volume.read_only && (
        <Button icon={LogOut} onClick={() => ask("give up")}>
          {text.giveUp}
        </Button>
      )}
    </>
  );
  return (
    <Page
      title={fullName(volume)}
      back={{ href: "/volumes", label: list.volumes }}
      description={sharing}
      actions={actions}
    >
      <Measured volume={volume} label={common.status} />
      <FileBrowser volume={volume} />
      {!!volume.readers?.length && !volume.read_only && <Readers volume={volume} />}
      {asking === "grow" && <Grow {...dialog} />}
      {asking === "share" && <Share {...dialog} />}
      {asking === "give up" && <GiveUp {...dialog} onDone={leave} />}
      {asking === "delete" && <DeleteVolumes volumes={[volume]} onClose={dialog.onClose} onDone={leave} />}
    </Page>
  );
}

function Measured({ volume, label }: { volume: Volume; label: string }) {
  const text = usePageText();
  const { say } = useLanguage();
  // Counting walks every file, so it is asked for once a visit and follows no change.
  const counted = useQuery({
    queryKey: [[], "measured", volume.id],
    queryFn: () => call(api.POST("/api/v1/volumes/{id}/measure", byId(volume.id))),
    staleTime: "static",
    gcTime: 0,
  }).data;
  const isNewer = counted && Date.parse(counted.measured_at) > Date.parse(volume.measured_at ?? "1970");
  const shown = isNewer ? { ...volume, ...counted } : volume;
  return (
    <section className={`card ${styles.measured}`} aria-label={label}>
      <Fullness volume={shown} />
      <p className="muted small">
        {shown.measured_at && (
          <>
            {text.measured} <Ago time={shown.measured_at} /> ·{" "}
          </>
        )}
        {say(volume.reason)}
      </p>
    </section>
  );
}

function Grow({ volume, onClose }: { volume: Volume; onClose: () => void }) {
  const text = usePageText();
  const list = useText();
  const storage = useStorage().data;
  const left = storage ? Math.max(bytesOf(storage.total) - storage.used_bytes, 0) : 0;
  return (
    <FormDialog
      title={text.growTitle(volume.name)}
      description={text.growLead(volume.size)}
      action={text.grow}
      fields={["size"]}
      check={useSizeCheck()}
      send={(typed) =>
        call(api.PATCH("/api/v1/volumes/{id}", { ...byId(volume.id), body: { size: writtenSize(typed) } }))
      }
      onClose={onClose}
    >
      <SizeFields
        initial={volume.size}
        hint={
          volume.group ? list.groupRoom : storage && list.room(storage.max_volume_size, sizeOf(left), storage.total)
        }
      />
    </FormDialog>
  );
}
