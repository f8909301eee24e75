// Commands, environments and mounts as people read and type them.
export type Command = string | string[];

export const FIRST_MOUNT = "/root/volume";

export const mountPath = (volume: string, position: number) =>
  position ? `/root/volumes/${volume.split("/").at(-1)}` : FIRST_MOUNT;

/** A line that a shell would split into the same arguments. */
export function commandLine(command: Command) {
  if (typeof command === "string") return command;
  // A shell takes a first word with = for an assignment.
  const plain = (word: string, index: number) => /^[\w@%+=:,./-]+$/.test(word) && (index > 0 || !word.includes("="));
  return command.map((word, index) => (plain(word, index) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(" ");
}

/** A value that would not survive as the rest of a line goes in double quotes. */
export const envLines = (env: Record<string, string>) =>
  Object.entries(env)
    .map(([name, value]) => `${name}=${/^"|[\r\n]/.test(value) ? JSON.stringify(value) : value}`)
    .join("\n");

/** `badLine` counts from 1, and is 0 when there is none. */
export function parseEnv(text: string) {
  const lines = text.split("\n").map((line) => (/^\s*(#|$)/.test(line) ? undefined : /^([^=]+)=(.*)$/s.exec(line)));
  const pairs = lines.flatMap((line) => (line ? [[line[1]!.trim(), unquoted(line[2]!)] as const] : []));
  return { env: Object.fromEntries(pairs), badLine: lines.indexOf(null) + 1 };
}

function unquoted(value: string) {
  try {
    return value.startsWith('"') ? (JSON.parse(value) as string) : value;
  } catch {
    return value;
  }
}
