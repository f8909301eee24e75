// The forms that set a secret or a registry login.
import { useState } from "react";

import { api, call } from "../../api/client";
import type { RegistryLogin, Secret } from "../../api/schema";
import { FormDialog } from "../../ui/dialogs";
import { Input, TextArea } from "../../ui/forms";
import { useCommonText } from "../../ui/text";
import { toast } from "../../ui/toasts";
import { useText } from "./text";

type Props<Item> = { old?: Item; taken: string[]; onClose: () => void };

// A spell checker may send what it checks away.
const UNTOUCHED = { autoComplete: "off", autoCapitalize: "off", autoCorrect: "off", spellCheck: false, mono: true };

/** A pasted token often brings a line's end along, and a key of several lines needs its own. */
const asMeant = (value: string) => (value.trim().includes("\n") ? value : value.replace(/\n+$/, ""));

export function SecretDialog({ old, taken, onClose }: Props<Secret>) {
  const text = useText();
  const common = useCommonText();
  const [name, setName] = useState(old?.name ?? "");
  return (
    <FormDialog
      title={old ? text.replaceNamed(old.name) : text.secrets.add}
      action={common.save}
      fields={old ? ["value"] : ["name", "value"]}
      send={({ value = "" }) => call(api.POST("/api/v1/me/secrets", { body: { name, value: asMeant(value) } }))}
      onDone={() => toast(text.secrets.saved)}
      onClose={onClose}
    >
      {!old && (
        <Input
          name="name"
          label={common.name}
          hint={taken.includes(name) ? text.replaces : text.nameHint}
          onChange={({ target }) => setName(target.value.trim())}
          {...UNTOUCHED}
        />
      )}
      <TextArea name="value" label={text.value} hint={text.writeOnly} rows={3} {...UNTOUCHED} />
    </FormDialog>
  );
}

export function LoginDialog({ old, taken, onClose }: Props<RegistryLogin>) {
  const text = useText();
  const [registry, setRegistry] = useState(old?.registry ?? "");
  return (
    <FormDialog
      title={old ? text.replaceNamed(old.registry) : text.logins.add}
      action={useCommonText().save}
      fields={["registry", "username", "password"]}
      send={({ username = "", password = "" }) =>
        call(api.POST("/api/v1/me/registry-logins", { body: { registry, username: username.trim(), password } }))
      }
      onDone={() => toast(text.logins.saved)}
      onClose={onClose}
    >
      {!old && (
        <Input
          name="registry"
          label={text.registry}
          hint={taken.includes(registry) ? text.replaces : text.registryHint}
          onChange={({ target }) => setRegistry(target.value.trim())}
          {...UNTOUCHED}
        />
      )}
      <Input name="username" label={text.username} defaultValue={old?.username} {...UNTOUCHED} />
      <Input name="password" type="password" label={text.password} hint={text.writeOnly} autoComplete="new-password" />
    </FormDialog>
  );
}
