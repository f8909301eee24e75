// A list whose search, filters and page are in the address.
import { useState } from "react";
import { useSearchParams } from "wouter";

import type { Page } from "./client";
import { useLive } from "./queries";
import type { Change } from "./schema";

export const PAGE_SIZE = 25;

export interface ListQuery {
  q?: string;
  after?: string;
  limit: number;
}

/** `fetchPage` gets the search and page, and `filter` for the list's own parameters, such as `status`. */
export function useList<Item>(
  changes: Change[],
  name: string,
  fetchPage: (query: ListQuery, filter: (name: string) => string | undefined) => Promise<Page<Item>>,
) {
  const [params, setParams] = useSearchParams();
  const [trail, setTrail] = useState<string[]>([]);
  const filter = (key: string) => params.get(key) || undefined;
  const after = filter("after");
  const query = useLive(
    changes,
    [name, params.toString()],
    () => fetchPage({ q: filter("q")?.trim() || undefined, after, limit: PAGE_SIZE }, filter),
    true,
  );
  const go = (values: Record<string, string | undefined>, replace: boolean) => {
    const next = new URLSearchParams(location.search);
    for (const [key, value] of Object.entries(values)) {
      if (value) next.set(key, value);
      else next.delete(key);
    }
    setParams(next, { replace });
  };
  const next = query.data?.next;
  return {
    query,
    filter,
    /** Some search, filter or page is in effect, so an empty list does not mean that there is nothing. */
    narrowed: [...params.values()].some(Boolean),
    setFilter: (key: string, value: string) => go({ [key]: value, after: undefined }, true),
    clear: () => setParams({}, { replace: true }),
    newer: after ? () => go({ after: trail[trail.indexOf(after) - 1] }, false) : undefined,
    older: next
      ? () => {
          setTrail([...trail.slice(0, after ? trail.indexOf(after) + 1 : 0), next]);
          go({ after: next }, false);
        }
      : undefined,
  };
}

export type List<Item> = ReturnType<typeof useList<Item>>;
