// A list whose search, filters and page are in the address.
import { useEffect } from "react";
import { useSearchParams } from "wouter";

import { useParameters } from "./address";
import type { Page } from "./client";
import { type Cause, useLive } from "./queries";

export const PAGE_SIZE = 25;

export interface ListQuery {
  q?: string;
  after?: string;
  limit: number;
}

/** `fetchPage` gets the search and page, and `filter` for the list's own parameters, such as `status`. */
export function useList<Item, Extra = unknown>(
  changes: Cause[],
  name: string,
  fetchPage: (query: ListQuery, filter: (name: string) => string | undefined) => Promise<Page<Item> & Extra>,
) {
  const params = useParameters();
  const [, setParams] = useSearchParams();
  const filter = (key: string) => params.get(key) || undefined;
  const after = filter("after");
  const query = useLive(
    changes,
    [name, params.toString()],
    () => fetchPage({ q: filter("q")?.trim() || undefined, after, limit: PAGE_SIZE }, filter),
    true,
  );
  // The cursors of the pages before this one. They are kept with the history's entry, so that Back and reload keep them.
  const trail = () => (history.state as { trail?: string[] } | null)?.trail ?? [];
  const go = (values: Record<string, string | undefined>, cursors: string[], replace: boolean) => {
    const next = new URLSearchParams(location.search);
    for (const [key, value] of Object.entries(values)) {
      if (value) next.set(key, value);
      else next.delete(key);
    }
    setParams(next, { replace, state: { trail: cursors } });
  };
  const back = (replace: boolean) => go({ after: trail().at(-1) }, trail().slice(0, -1), replace);
  const next = query.data?.next;
  const emptied = !!after && !query.isPlaceholderData && query.data?.items.length === 0;
  useEffect(() => {
    if (emptied) back(true);
  });
  return {
    query,
    filter,
    /** Some search or filter is in effect, so an empty list does not mean that there is nothing. */
    narrowed: [...params].some(([key, value]) => value && key !== "after"),
    setFilter: (key: string, value: string) => go({ [key]: value, after: undefined }, [], true),
    clear: () => setParams({}, { replace: true }),
    newer: after ? () => back(false) : undefined,
    older: next ? () => go({ after: next }, after ? [...trail(), after] : [], false) : undefined,
  };
}

export type List<Item> = ReturnType<typeof useList<Item>>;
