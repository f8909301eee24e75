// What the Job form starts from, and gives.
import type { Instance, Job, NewSweep } from "../../api/schema";
import type { Grid } from "./grid";

export interface Draft extends Partial<Omit<NewSweep, "group" | "grid">> {
  group?: string;
  grid?: Grid;
  /** The folder of the first Volume to freeze. */
  folder?: string;
}

/** A sweep's Job needs its number and values to do the same work alone. A new sweep overrides it. */
export const draftOfJob = (job: Job): Draft => ({
  name: job.name,
  command: job.command,
  type: job.type,
  image: job.image,
  volumes: job.volumes,
  env: { ...job.env, ...job.values, ...(job.sweep && { OCEAN_SWEEP_INDEX: `${job.index}` }) },
  gpu_model: job.demand.gpu_model,
  group: job.group?.name,
  time_limit: job.time_limit,
  preemptible: job.preemptible,
  nodes: job.demand.ranks,
  retries: job.retries,
  code: job.code,
  own_folder: !!job.folder,
});

export const draftOfInstance = ({ name, type, image, volumes, env, group }: Instance): Draft => ({
  name,
  type,
  image,
  volumes,
  env: env ?? {},
  group: group?.name,
});

export const hasOptions = ({ time_limit, preemptible, retries, gpu_model, priority, held, after, nodes }: Draft) =>
  !!(time_limit || preemptible || retries || gpu_model || priority || held || after?.length) || (nodes ?? 1) !== 1;
