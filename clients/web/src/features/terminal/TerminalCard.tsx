// A shell in an Instance, on its page.
import type { Terminal } from "@xterm/xterm";
import { RefreshCw, X } from "lucide-react";
import { useEffect, useId, useRef, useState } from "react";

import { useLanguage } from "../../language/language";
import { Button, IconButton, Spinner } from "../../ui/buttons";
import { Checkbox } from "../../ui/forms";
import { Card } from "../../ui/surfaces";
import { openScreen } from "./screen";
import { connect, type Line } from "./shell";
import styles from "./terminal.module.css";
import { useText } from "./text";

export default function TerminalCard({ instanceId, onClose }: { instanceId: string; onClose: () => void }) {
  const text = useText();
  const { explain } = useLanguage();
  const hint = useId();
  const screen = useRef<HTMLDivElement>(null);
  const below = useRef<HTMLDivElement>(null);
  const terminal = useRef<Terminal>(null);
  const [line, setLine] = useState<Line>({ state: "connecting" });
  const [tries, setTries] = useState(0);

  useEffect(() => {
    const opened = openScreen(screen.current!, () => below.current?.focus());
    terminal.current = opened.terminal;
    opened.terminal.textarea?.setAttribute("aria-describedby", hint);
    return () => opened.close();
  }, [hint]);
  useEffect(() => terminal.current!.textarea?.setAttribute("aria-label", text.input), [text]);
  useEffect(() => {
    terminal.current!.focus();
    below.current?.scrollIntoView({ block: "nearest" });
    return connect(terminal.current!, instanceId, setLine);
  }, [instanceId, tries]);

  function reconnect() {
    setLine({ state: "connecting" });
    setTries(tries + 1);
  }

  const over = line.state !== "open" && line.state !== "connecting";
  const actions = (
    <>
      <span role="status" className={`row ${over ? "warning-text" : "muted"}`}>
        {line.state === "connecting" && <Spinner />}
        {line.state === "refused" ? explain(line.error) : text.states[line.state]}
      </span>
      {over && (
        <Button icon={RefreshCw} onClick={reconnect}>
          {text.reconnect}
        </Button>
      )}
      <IconButton icon={X} label={text.close} onClick={onClose} />
    </>
  );
  return (
    <Card title={text.terminal} actions={actions} flush>
      <div className={styles.frame}>
        <div ref={screen} className={styles.screen} />
      </div>
      <div ref={below} tabIndex={-1} className={`muted small ${styles.below}`}>
        <p id={hint}>{text.hint}</p>
        <Checkbox
          label={text.forScreenReader}
          onChange={({ target }) => (terminal.current!.options.screenReaderMode = target.checked)}
        />
      </div>
    </Card>
  );
}
