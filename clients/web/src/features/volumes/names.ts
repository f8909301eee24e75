// How a workload names a Volume.
import type { Volume } from "../../api/schema";

export const fullName = ({ full_name, name }: Volume) => full_name || name;

/** A bare name is the user's own Volume, and else a group's or a colleague's. */
export const volumeCalled = (written: string, among: Volume[]) =>
  among.find((volume) => fullName(volume) === written || volume.id === written) ??
  among.find(({ name }) => name === written);
