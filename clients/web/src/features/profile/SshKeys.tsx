// The user's SSH keys.
import { KeyRound, Plus, Trash2 } from "lucide-react";
import { useState } from "react";

import { api, byId, call } from "../../api/client";
import type { SshKey } from "../../api/schema";
import { useMe } from "../../app/me";
import { Button, Copyable, IconButton } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { Input, TextArea } from "../../ui/forms";
import { Empty } from "../../ui/states";
import { Card } from "../../ui/surfaces";
import { Table } from "../../ui/Table";
import { useCommonText } from "../../ui/text";
import { toast } from "../../ui/toasts";
import { Ago } from "../../ui/values";
import styles from "./profile.module.css";
import { useText } from "./text";

export function SshKeys() {
  const text = useText();
  const common = useCommonText();
  const keys = useMe().ssh_keys;
  const [adding, setAdding] = useState(false);
  const [doomed, setDoomed] = useState<SshKey | null>(null);
  const add = (
    <Button tone="primary" icon={Plus} onClick={() => setAdding(true)}>
      {text.addKey}
    </Button>
  );
  const command = (
    <div className={styles.command}>
      <Copyable value="cat ~/.ssh/id_ed25519.pub" />
    </div>
  );
  return (
    <Card flush title={text.keys} description={text.keysLead} actions={add}>
      {keys.length ? (
        <Table
          label={text.keys}
          items={keys}
          columns={[
            { title: common.name, cell: ({ name }) => name },
            { title: text.fingerprint, cell: (key) => <code className={styles.fingerprint}>{key.fingerprint}</code> },
            { title: text.added, cell: ({ created_at }) => <Ago time={created_at} /> },
          ]}
          actions={(key) => (
            <IconButton icon={Trash2} label={text.removeNamed(key.name)} onClick={() => setDoomed(key)} />
          )}
        />
      ) : (
        <Empty icon={KeyRound} title={text.noKeys} action={command}>
          {text.noKeysHint}
        </Empty>
      )}
      {adding && <AddKey onClose={() => setAdding(false)} />}
      {doomed && (
        <FormDialog
          danger
          title={text.removeKey}
          description={text.removeKeyLead(doomed.name)}
          action={text.remove}
          send={() => call(api.DELETE("/api/v1/me/ssh-keys/{id}", byId(doomed.id)))}
          onClose={() => setDoomed(null)}
        />
      )}
    </Card>
  );
}

function AddKey({ onClose }: { onClose: () => void }) {
  const text = useText();
  return (
    <FormDialog
      title={text.addKey}
      action={text.add}
      fields={["public_key", "name"]}
      send={({ public_key = "", name = "" }) =>
        call(api.POST("/api/v1/me/ssh-keys", { body: { public_key, name: name.trim() || null } }))
      }
      onDone={() => toast(text.keyAdded)}
      onClose={onClose}
    >
      <TextArea
        name="public_key"
        label={text.publicKey}
        hint={text.publicKeyHint}
        placeholder="ssh-ed25519 AAAA…"
        rows={4}
        spellCheck={false}
        mono
      />
      <Input name="name" label={useCommonText().name} hint={text.keyNameHint} autoComplete="off" optional />
    </FormDialog>
  );
}
