// The quota over the days of the lab's calendar (YYYY-MM-DD).
import type { Quota } from "../../../api/schema";

const DAY_MS = 86_400_000;

export const daysAfter = (day: string, days: number) =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** A date field is empty while half typed, and takes years of up to six digits. */
export const isDay = (written: string) => /^\d{4}-\d\d-\d\d$/.test(written);

const gpusOn = ({ default_gpus, grants }: Quota, day: string) =>
  Math.max(default_gpus, ...grants.filter(({ start, end }) => start <= day && day <= end).map(({ gpus }) => gpus));

/** The first day of a period on which the quota is lowest, which is where a request adds most. */
export function leanestDay(quota: Quota, start: string, end: string) {
  const first = isDay(start) && start > quota.today ? start : quota.today;
  const drops = quota.grants.map((grant) => daysAfter(grant.end, 1)).filter((day) => first < day && day <= end);
  return [first, ...drops.sort()]
    .map((day) => ({ day, gpus: gpusOn(quota, day) }))
    .reduce((leanest, other) => (other.gpus < leanest.gpus ? other : leanest));
}
