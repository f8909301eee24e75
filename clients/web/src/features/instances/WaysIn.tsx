// The owner's ways into a running Instance: a terminal, apps and editors.
import { ChartLine, Code, Ellipsis, NotebookPen, SquareTerminal } from "lucide-react";
import { lazy, Suspense, useRef, useState } from "react";

import type { Instance } from "../../api/schema";
import { Button } from "../../ui/buttons";
import { Dialog } from "../../ui/dialogs";
import { Form, FormButtons, Input, Select } from "../../ui/forms";
import { Loading } from "../../ui/states";
import { Card } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { useWholeNumbers } from "../jobs/numbers";
import { FIRST_MOUNT } from "../workloads/notation";
import { appAddress, APPS } from "./apps";
import { useDeskText } from "./deskText";
import styles from "./instances.module.css";

const TerminalCard = lazy(() => import("../terminal/TerminalCard"));
const ICONS = { jupyterlab: NotebookPen, tensorboard: ChartLine };
const EDITORS = { vscode: "VS Code", cursor: "Cursor" };

export function WaysIn({ instance: { id, ssh, status, stopping } }: { instance: Instance }) {
  const text = useDeskText();
  const opener = useRef<HTMLButtonElement>(null);
  const [hasTerminal, setHasTerminal] = useState(false);
  const [choosing, setChoosing] = useState(false);
  const closeTerminal = () => {
    setHasTerminal(false);
    opener.current?.focus();
  };
  return (
    <>
      {status === "running" && !stopping && ssh && (
        <Card title={text.open}>
          <div className={styles.ways}>
            <div>
              <div className="row">
                <Button
                  ref={opener}
                  icon={SquareTerminal}
                  aria-pressed={hasTerminal}
                  onClick={() => setHasTerminal(!hasTerminal)}
                >
                  {text.terminal}
                </Button>
                {Object.entries(ICONS).map(([app, Icon]) => (
                  <a key={app} className="button" href={appAddress(id, { app })} target="_blank" rel="noopener">
                    <Icon />
                    {APPS[app as keyof typeof APPS]}
                  </a>
                ))}
                <Button icon={Ellipsis} onClick={() => setChoosing(true)}>
                  {text.other}
                </Button>
              </div>
              <p className="muted small">{text.appsHint}</p>
            </div>
            <div>
              <div className="row">
                {Object.entries(EDITORS).map(([scheme, editor]) => (
                  <a
                    key={scheme}
                    className="button"
                    href={`${scheme}://vscode-remote/ssh-remote+${encodeURIComponent(ssh.alias ?? "")}${FIRST_MOUNT}`}
                  >
                    <Code />
                    {text.openIn(editor)}
                  </a>
                ))}
              </div>
              <p className="muted small">
                {text.editorHint[0]} <code className="nowrap">ocean ssh-config</code> {text.editorHint[1]}{" "}
                <code>{ssh.alias}</code>
              </p>
            </div>
          </div>
        </Card>
      )}
      {hasTerminal && (
        <Suspense fallback={<Loading />}>
          <TerminalCard instanceId={id} onClose={closeTerminal} />
        </Suspense>
      )}
      {choosing && <OtherApp id={id} onClose={() => setChoosing(false)} />}
    </>
  );
}

function OtherApp({ id, onClose }: { id: string; onClose: () => void }) {
  const text = useDeskText();
  const common = useCommonText();
  const check = useWholeNumbers({ port: [1, 65535] });
  const [app, setApp] = useState("");

  function open({ port, folder }: Record<string, string>) {
    window.open(appAddress(id, { app, port: port?.trim(), folder }), "_blank", "noopener");
    onClose();
  }

  return (
    <Dialog title={text.otherTitle} onClose={onClose}>
      <Form error={null} fields={["port", "folder"]} check={check} onSubmit={open}>
        <Select
          name="app"
          label={text.app}
          value={app}
          onChange={({ target }) => setApp(target.value)}
          required={false}
        >
          <option value="">{text.ownApp}</option>
          {Object.entries(APPS).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </Select>
        {app && <Input name="folder" label={text.folder} hint={text.folderHint} autoCapitalize="off" optional mono />}
        <Input
          name="port"
          label={text.port}
          hint={app ? text.appPortHint : text.portHint}
          inputMode="numeric"
          optional={!!app}
        />
        <FormButtons>
          <Button onClick={onClose}>{common.cancel}</Button>
          <Button type="submit" tone="primary">
            {text.open}
          </Button>
        </FormButtons>
      </Form>
    </Dialog>
  );
}
