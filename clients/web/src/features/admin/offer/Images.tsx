// The images that the lab offers, and which is the default.
import { Layers, Plus, Star } from "lucide-react";
import { useState } from "react";

import { useAction } from "../../../api/actions";
import { api, byId, call } from "../../../api/client";
import { useImages } from "../../../api/lab";
import type { Image } from "../../../api/schema";
import { useLanguage } from "../../../language/language";
import { Button, IconButton } from "../../../ui/buttons";
import { FormDialog } from "../../../ui/dialogs";
import { Checkbox, Input } from "../../../ui/forms";
import { Empty, Loaded } from "../../../ui/states";
import { Badge, Banner, Card, Page } from "../../../ui/surfaces";
import { type Column, Table } from "../../../ui/Table";
import { useCommonText } from "../../../ui/text";
import { toast } from "../../../ui/toasts";
import styles from "../admin.module.css";
import { Prose } from "../Prose";
import { useAdminText } from "../text";
import { EditButtons, RemoveDialog } from "./editing";
import { useText } from "./text";

export function Images() {
  const text = useText();
  const admin = useAdminText();
  const common = useCommonText();
  const { say } = useLanguage();
  const images = useImages();
  const [editing, setEditing] = useState<{ image?: Image }>();
  const [removing, setRemoving] = useState<Image>();
  const makeDefault = useAction(
    ({ id, name, reference, description }: Image) =>
      call(api.PUT("/api/v1/images/{id}", { ...byId(id), body: { name, reference, description, default: true } })),
    ({ name }) => toast(text.madeDefault(name)),
  );
  const columns: Column<Image>[] = [
    {
      title: common.name,
      cell: (image) => (
        <>
          {image.name} {image.default && <Badge>{text.default}</Badge>}
        </>
      ),
    },
    { title: text.reference, cell: ({ reference }) => <code className={styles.loose}>{reference}</code> },
    { title: text.description, cell: ({ description }) => description && <Prose>{say(description)}</Prose> },
  ];
  const actions = (image: Image) => (
    <>
      {!image.default && <IconButton icon={Star} label={text.makeDefault} onClick={() => makeDefault.mutate(image)} />}
      <EditButtons name={image.name} onEdit={() => setEditing({ image })} onRemove={() => setRemoving(image)} />
    </>
  );
  const add = (
    <Button tone="primary" icon={Plus} onClick={() => setEditing({})}>
      {text.addImage}
    </Button>
  );
  return (
    <Page title={admin.images} description={text.imagesLead} actions={add}>
      {!!images.data?.length && !images.data.some((image) => image.default) && (
        <Banner tone="warning">{text.noDefault}</Banner>
      )}
      <Card flush>
        <Loaded query={images}>
          {(items) =>
            items.length ? (
              <Table
                label={admin.images}
                items={[...items].sort((a, b) => a.name.localeCompare(b.name))}
                columns={columns}
                actions={actions}
              />
            ) : (
              <Empty icon={Layers} title={text.noImages}>
                {text.noImagesHint}
              </Empty>
            )
          }
        </Loaded>
      </Card>
      {editing && <ImageDialog image={editing.image} onClose={() => setEditing(undefined)} />}
      {removing && (
        <RemoveDialog
          name={removing.name}
          send={() => call(api.DELETE("/api/v1/images/{id}", byId(removing.id)))}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Page>
  );
}

function ImageDialog({ image, onClose }: { image?: Image; onClose: () => void }) {
  const text = useText();
  const admin = useAdminText();
  const common = useCommonText();
  const send = ({ name = "", reference = "", description, default: ticked }: Record<string, string>) => {
    const body = { name, reference: reference.trim(), description, default: !!ticked };
    return image
      ? call(api.PUT("/api/v1/images/{id}", { ...byId(image.id), body }))
      : call(api.POST("/api/v1/images", { body }));
  };
  return (
    <FormDialog
      title={image ? text.edit(image.name) : text.addImage}
      description={image && text.unaffected}
      action={image ? common.save : text.add}
      fields={["name", "reference", "description"]}
      send={send}
      onDone={() => toast(admin.saved)}
      onClose={onClose}
    >
      <Input name="name" label={common.name} defaultValue={image?.name} maxLength={63} autoComplete="off" />
      <Input
        name="reference"
        label={text.reference}
        hint={text.referenceHint}
        defaultValue={image?.reference}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        mono
      />
      <Input
        name="description"
        label={text.description}
        defaultValue={image?.description}
        autoComplete="off"
        optional
      />
      <Checkbox name="default" label={text.isDefault} defaultChecked={image?.default} />
    </FormDialog>
  );
}
