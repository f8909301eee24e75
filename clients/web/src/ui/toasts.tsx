// Short messages that go by themselves.
import * as Radix from "@radix-ui/react-toast";
import { CircleAlert, CircleCheck, X } from "lucide-react";
import { useEffect, useState } from "react";

import { IconButton } from "./buttons";
import { useCommonText } from "./text";

interface Toast {
  id: number;
  message: string;
  tone: "good" | "danger";
}

let show: ((toast: Toast) => void) | undefined;
let count = 0;

export const toast = (message: string, tone: Toast["tone"] = "good") => show?.({ id: count++, message, tone });

export function Toasts() {
  const text = useCommonText();
  const [toasts, setToasts] = useState<Toast[]>([]);
  useEffect(() => {
    show = (added) => setToasts((others) => [...others.slice(-2), added]);
  }, []);
  return (
    <Radix.Provider label={text.messages}>
      {toasts.map(({ id, message, tone }) => (
        <Radix.Root key={id} className="toast" duration={tone === "good" ? 4000 : 12000}>
          {tone === "good" ? <CircleCheck className="good-text" /> : <CircleAlert className="danger-text" />}
          <Radix.Description>{message}</Radix.Description>
          <Radix.Close asChild>
            <IconButton icon={X} label={text.close} />
          </Radix.Close>
        </Radix.Root>
      ))}
      <Radix.Viewport className="toasts" label={text.messages} />
    </Radix.Provider>
  );
}
