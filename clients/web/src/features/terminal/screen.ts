// An xterm.js terminal that fills its element.
import "@xterm/xterm/css/xterm.css";

import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";

import { divertStyles } from "./policy";

export function openScreen(parent: HTMLElement, onLeave: () => void) {
  const { fontFamily, color, backgroundColor } = getComputedStyle(parent);
  const terminal = new Terminal({
    fontFamily,
    fontSize: 13,
    scrollback: 10_000,
    minimumContrastRatio: 4.5,
    theme: { foreground: color, background: backgroundColor },
  });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  terminal.attachCustomKeyEventHandler((event) => {
    const leaves = event.key === "Escape" && event.shiftKey;
    if (leaves) {
      event.preventDefault();
      onLeave();
    }
    const copies = event.ctrlKey && event.code === "KeyC" && terminal.hasSelection();
    // The next Ctrl+C must interrupt again.
    if (copies) setTimeout(() => terminal.clearSelection());
    return !leaves && !copies;
  });
  const endDiversion = divertStyles();
  terminal.open(parent);
  fit.fit();
  const observer = new ResizeObserver(() => fit.fit());
  observer.observe(parent);
  return {
    terminal,
    close() {
      observer.disconnect();
      terminal.dispose();
      endDiversion();
    },
  };
}
