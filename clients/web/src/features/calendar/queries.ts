// The calendar, by itself and with a proposal on it.
import { api, byId, call } from "../../api/client";
import { useLive } from "../../api/queries";
import type { Quota } from "../../api/schema";
import { daysAfter, daysIn, isDay, mondayOf } from "./days";
import { type Proposal, proposed } from "./promises";

const LEAST_WEEKS = 4;
const MAX_WEEKS = 52;

export const useCalendar = (start: string, weeks: number) =>
  useLive(
    ["quota-requests", "cluster"],
    ["calendar", start, weeks],
    () => call(api.GET("/api/v1/calendar", { params: { query: { start, end: daysAfter(start, weeks * 7 - 1) } } })),
    true,
  );

export const useQuotaOf = (id: string) =>
  useLive(["quota-requests"], ["quota of", id], () => call(api.GET("/api/v1/users/{id}/quota", byId(id)))).data;

export const useApprovalRule = () =>
  useLive(["cluster", "audit"], ["approval rule"], () => call(api.GET("/api/v1/approval-rule")));

/** Whole weeks around what is left of the proposal. `quota` is its owner's. */
export function useProposal({ today, grants }: Quota, proposal: Proposal) {
  const start = isDay(proposal.start) && proposal.start > today ? proposal.start : today;
  const end = isDay(proposal.end) ? proposal.end : "";
  const first = mondayOf(start);
  const weeks = end ? Math.ceil(daysIn(first, end) / 7) : 0;
  const query = useCalendar(first, Math.min(Math.max(weeks, LEAST_WEEKS), MAX_WEEKS));
  const ahead = query.data?.days.filter(({ day }) => day >= today);
  return { query, days: ahead && proposed(ahead, grants, { ...proposal, start, end }), cut: weeks > MAX_WEEKS };
}
