// The command lines that reach an Instance.
import type { Ssh } from "../../api/schema";
import { commandLine } from "../workloads/notation";

export const sshCommand = ({ user, host, port }: Ssh) => commandLine(["ssh", `${user}@${host}`, "-p", `${port}`]);

// Without brackets, scp takes an IPv6 address's first colon for the start of the path.
const remote = ({ user, host }: Ssh) => `${user}@${host.includes(":") ? `[${host}]` : host}:`;

export const uploadCommand = (ssh: Ssh) => commandLine(["scp", "-P", `${ssh.port}`, "FILE", remote(ssh)]);

export const downloadCommand = (ssh: Ssh) => commandLine(["scp", "-P", `${ssh.port}`, `${remote(ssh)}FILE`, "."]);
