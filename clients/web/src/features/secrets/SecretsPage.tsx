// A user's secrets and registry logins. Their values go in, and never come back.
import { Container, LockKeyhole, type LucideIcon, Pencil, Plus, Trash2 } from "lucide-react";
import { type ComponentType, useState } from "react";

import { allPages, api, byId, call, type Page } from "../../api/client";
import { useLive } from "../../api/queries";
import type { RegistryLogin, Secret } from "../../api/schema";
import { Button, IconButton } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { Empty, Loaded } from "../../ui/states";
import { Card } from "../../ui/surfaces";
import { type Column, Table } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { Ago } from "../../ui/values";
import { LoginDialog, SecretDialog } from "./dialogs";
import { useText } from "./text";

export default function SecretsPage() {
  const text = useText();
  const common = useCommonText();
  return (
    <>
      <Kept<Secret>
        kind="secrets"
        icon={LockKeyhole}
        nameOf={({ name }) => name}
        columns={[{ title: common.name, cell: ({ name }) => <code>{name}</code> }]}
        fetchPage={(after) => call(api.GET("/api/v1/me/secrets", { params: { query: { after } } }))}
        remove={(id) => call(api.DELETE("/api/v1/me/secrets/{id}", byId(id)))}
        Dialog={SecretDialog}
      />
      <Kept<RegistryLogin>
        kind="logins"
        icon={Container}
        nameOf={({ registry }) => registry}
        columns={[
          { title: text.registry, cell: ({ registry }) => <code>{registry}</code> },
          { title: text.username, cell: ({ username }) => username },
        ]}
        fetchPage={(after) => call(api.GET("/api/v1/me/registry-logins", { params: { query: { after } } }))}
        remove={(id) => call(api.DELETE("/api/v1/me/registry-logins/{id}", byId(id)))}
        Dialog={LoginDialog}
      />
    </>
  );
}

interface Props<Item> {
  kind: "secrets" | "logins";
  icon: LucideIcon;
  nameOf: (item: Item) => string;
  columns: Column<Item>[];
  fetchPage: (after?: string) => Promise<Page<Item>>;
  remove: (id: string) => Promise<unknown>;
  Dialog: ComponentType<{ old?: Item; taken: string[]; onClose: () => void }>;
}

function Kept<Item extends Secret | RegistryLogin>({ kind, nameOf, Dialog, ...props }: Props<Item>) {
  const text = useText();
  const common = useCommonText();
  const words = text[kind];
  const query = useLive(["secrets"], [kind], () => allPages(props.fetchPage));
  const [editing, setEditing] = useState<{ old?: Item }>();
  const [doomed, setDoomed] = useState<Item>();
  const columns = [...props.columns, { title: text.updated, cell: (item: Item) => <Ago time={item.updated_at} /> }];
  const actions = (item: Item) => (
    <>
      <IconButton icon={Pencil} label={text.replaceNamed(nameOf(item))} onClick={() => setEditing({ old: item })} />
      <IconButton icon={Trash2} label={text.deleteNamed(nameOf(item))} onClick={() => setDoomed(item)} />
    </>
  );
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {words.add}
    </Button>
  );
  return (
    <Card title={words.title} description={words.lead} actions={add} flush>
      <Loaded query={query}>
        {(items) =>
          items.length ? (
            <Table label={words.title} items={items} columns={columns} actions={actions} />
          ) : (
            <Empty icon={props.icon} title={words.none}>
              {words.noneHint}
            </Empty>
          )
        }
      </Loaded>
      {editing && <Dialog {...editing} taken={query.data?.map(nameOf) ?? []} onClose={() => setEditing(undefined)} />}
      {doomed && (
        <FormDialog
          danger
          title={text.deleteNamed(nameOf(doomed))}
          description={words.deleteLead}
          action={common.delete}
          send={() => props.remove(doomed.id)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Card>
  );
}
