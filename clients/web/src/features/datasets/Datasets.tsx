// The lab's datasets. An admin keeps the list here too.
import { Database, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";

import { allPages, api, byId, call } from "../../api/client";
import { useLive } from "../../api/queries";
import type { Dataset } from "../../api/schema";
import { useMe } from "../../app/me";
import { Button, Copyable, IconButton } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { Input, TextArea } from "../../ui/forms";
import { Empty, Loaded } from "../../ui/states";
import { Card } from "../../ui/surfaces";
import { type Column, Table } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { StoragePage } from "../volumes/StoragePage";
import { useText } from "./text";

export default function Datasets() {
  const text = useText();
  const common = useCommonText();
  const admin = useMe().role === "admin";
  const [editing, setEditing] = useState<{ dataset?: Dataset }>();
  const [removing, setRemoving] = useState<Dataset>();
  const datasets = useLive(["offer"], ["datasets"], async () => {
    const all = await allPages((after) => call(api.GET("/api/v1/datasets", { params: { query: { after } } })));
    return all.sort((a, b) => a.name.localeCompare(b.name));
  });
  const columns: Column<Dataset>[] = [
    { title: common.name, cell: ({ name }) => name },
    { title: text.path, cell: ({ name, path }) => <Copyable value={path} label={text.copyPath(name)} /> },
    { title: text.description, cell: ({ description }) => description && <span className="lines">{description}</span> },
  ];
  const actions = (dataset: Dataset) => (
    <>
      <IconButton icon={Pencil} label={text.edit(dataset.name)} onClick={() => setEditing({ dataset })} />
      <IconButton icon={Trash2} label={text.removeNamed(dataset.name)} onClick={() => setRemoving(dataset)} />
    </>
  );
  const add = (
    <Button tone="primary" icon={Plus} onClick={() => setEditing({})}>
      {text.addDataset}
    </Button>
  );
  return (
    <StoragePage>
      <Card title={text.datasets} description={text.lead} actions={admin && add} flush>
        <Loaded query={datasets}>
          {(items) =>
            items.length ? (
              <Table label={text.datasets} items={items} columns={columns} actions={admin ? actions : undefined} />
            ) : (
              <Empty icon={Database} title={text.none}>
                {admin ? text.noneForAdmin : text.noneHint}
              </Empty>
            )
          }
        </Loaded>
      </Card>
      {editing && <DatasetDialog dataset={editing.dataset} onClose={() => setEditing(undefined)} />}
      {removing && (
        <FormDialog
          danger
          title={text.removeNamed(removing.name)}
          description={text.removeLead}
          action={text.remove}
          send={() => call(api.DELETE("/api/v1/datasets/{id}", byId(removing.id)))}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </StoragePage>
  );
}

function DatasetDialog({ dataset, onClose }: { dataset?: Dataset; onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const send = ({ name = "", folder, description }: Record<string, string>) => {
    const body = { name, folder: folder?.trim() || null, description };
    return dataset
      ? call(api.PUT("/api/v1/datasets/{id}", { ...byId(dataset.id), body }))
      : call(api.POST("/api/v1/datasets", { body }));
  };
  return (
    <FormDialog
      title={dataset ? text.edit(dataset.name) : text.addDataset}
      action={dataset ? common.save : text.add}
      fields={["name", "folder", "description"]}
      send={send}
      onClose={onClose}
    >
      <Input name="name" label={common.name} defaultValue={dataset?.name} maxLength={63} autoComplete="off" />
      <Input
        name="folder"
        label={text.folder}
        hint={text.folderHint}
        defaultValue={dataset?.folder}
        autoComplete="off"
        autoCapitalize="none"
        optional
        mono
      />
      <TextArea
        name="description"
        label={text.description}
        defaultValue={dataset?.description}
        maxLength={2000}
        optional
      />
    </FormDialog>
  );
}
