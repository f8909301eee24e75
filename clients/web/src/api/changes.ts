// Keeps the socket open on which the gateway pushes what changed.
import { useEffect, useState } from "react";

import { openSocket } from "./pageKey";
import { refresh } from "./queries";
import type { Changes } from "./schema";

const SILENCE_MS = 40_000; // the gateway sends a heartbeat every 15 s

/** False while changes cannot arrive. */
export function useChanges() {
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    let socket: WebSocket;
    let timer: number;
    let failures = 0;
    const later = (action: () => void, delay: number) => {
      clearTimeout(timer);
      timer = window.setTimeout(action, delay);
    };
    const drop = () => {
      socket.onmessage = socket.onclose = null;
      socket.close();
      clearTimeout(timer);
    };
    const reconnect = () => {
      drop();
      void refresh("me"); // the session may be what ended
      setConnected(failures === 0);
      later(connect, Math.min(250 * 2 ** failures++, 3000));
    };
    const connect = () => {
      socket = openSocket("/api/v1/changes");
      socket.onclose = reconnect;
      socket.onmessage = ({ data }: MessageEvent<string>) => {
        failures = 0;
        setConnected(true);
        later(reconnect, SILENCE_MS);
        for (const change of (JSON.parse(data) as Changes).changed) void refresh(change);
      };
      later(reconnect, SILENCE_MS);
    };
    connect();
    return drop;
  }, []);
  return connected;
}
