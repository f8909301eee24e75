// How to reach an Instance: its commands, password and host key.
import { Eye, EyeOff } from "lucide-react";
import { useState } from "react";

import { api, byId, call } from "../../api/client";
import type { Instance } from "../../api/schema";
import { Button, Copyable, CopyButton, IconButton } from "../../ui/buttons";
import { FormDialog } from "../../ui/dialogs";
import { Input } from "../../ui/forms";
import { Card, Facts } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { toast } from "../../ui/toasts";
import { downloadCommand, sshCommand, uploadCommand } from "./commands";
import styles from "./instances.module.css";
import { useText } from "./text";

export function Connect({ instance: { id, ssh, status } }: { instance: Instance }) {
  const text = useText();
  return (
    <Card title={text.connect} description={ssh && status !== "running" && text.notRunning}>
      {ssh ? (
        <div className={styles.connect}>
          <Facts
            facts={[
              [text.ssh, <Copyable value={sshCommand(ssh)} label={text.copySsh} />],
              ssh.password && [text.password, <Password id={id} password={ssh.password} />],
              [text.upload, <Copyable value={uploadCommand(ssh)} label={text.copyUpload} />],
              [text.download, <Copyable value={downloadCommand(ssh)} label={text.copyDownload} />],
              [text.hostKey, <Copyable value={ssh.host_key} label={text.copyHostKey} />],
            ]}
          />
        </div>
      ) : (
        <p className="muted">{text.notYet}</p>
      )}
    </Card>
  );
}

function Password({ id, password }: { id: string; password: string }) {
  const text = useText();
  const common = useCommonText();
  const [shown, setShown] = useState(false);
  const [changing, setChanging] = useState(false);
  return (
    <div className="row">
      <span className="copyable">
        <code>{shown ? password : "••••••••••••"}</code>
        <IconButton
          icon={shown ? EyeOff : Eye}
          label={shown ? text.hidePassword : text.showPassword}
          onClick={() => setShown(!shown)}
        />
        <CopyButton value={password} label={text.copyPassword} />
      </span>
      <Button tone="quiet" onClick={() => setChanging(true)}>
        {text.changePassword}
      </Button>
      {changing && (
        <FormDialog
          title={text.changePassword}
          action={common.save}
          fields={["password"]}
          send={({ password }) =>
            call(api.POST("/api/v1/instances/{id}/password", { ...byId(id), body: { password: password || null } }))
          }
          onDone={() => toast(text.passwordChanged)}
          onClose={() => setChanging(false)}
        >
          <Input
            name="password"
            type="password"
            label={text.newPassword}
            hint={text.newPasswordHint}
            autoComplete="new-password"
            optional
          />
        </FormDialog>
      )}
    </div>
  );
}
