// Buttons, and links that look like them.
import { Check, Copy, LoaderCircle, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";

import { useCommonText } from "./text";

interface Look {
  tone?: "plain" | "primary" | "danger" | "quiet";
  icon?: LucideIcon;
}

export const Spinner = () => <LoaderCircle className="spin" />;

export function Button({
  tone = "plain",
  icon: Icon,
  busy,
  children,
  ...rest
}: Look & ComponentProps<"button"> & { busy?: boolean }) {
  // While busy it is not `disabled`, which would drop the keyboard's focus.
  return (
    <button
      type="button"
      className={`button ${tone}`}
      {...rest}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : rest.onClick}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ComponentProps<typeof Button> & { label: string; icon: LucideIcon }) {
  return <Button className="button quiet icon" aria-label={label} title={label} {...rest} />;
}

export function LinkButton({
  tone = "plain",
  icon: Icon,
  children,
  ...link
}: Look & { href: string; title?: string; children: ReactNode }) {
  return (
    <Link {...link} className={`button ${tone}`}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

export function CopyButton({ value, label }: { value: string; label?: string }) {
  const text = useCommonText();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? text.copied : (label ?? text.copy)}
      onClick={() => void copy(value).then(setCopied)}
    />
  );
}

/** Text to be pasted elsewhere, such as a command. */
export function Copyable({ value, label }: { value: string; label?: string }) {
  return (
    <span className="copyable">
      <code>{value}</code>
      <CopyButton value={value} label={label} />
    </span>
  );
}

async function copy(value: string) {
  try {
    await navigator.clipboard.writeText(value);
    return true;
  } catch {
    // Pages on plain HTTP, as many labs have, get no clipboard API.
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", value);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const done = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return done;
  }
}
