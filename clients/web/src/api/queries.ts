// Queries that stay fresh because the server says what changed.
import { keepPreviousData, type Query, QueryClient, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";

import { ApiError } from "./client";
import type { Change } from "./schema";

const REST_MS = 200;

/** A pushed word, or `forecasts`: that is `cluster`, but only while the answer has a queued workload. */
export type Cause = Change | "forecasts";

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // The browser's idea of being offline is wrong for an Ocean on this machine.
      networkMode: "always",
      retry: (failures, error) =>
        failures < 2 && !(error instanceof ApiError && error.status >= 400 && error.status < 500),
      retryDelay: 400,
    },
    mutations: { networkMode: "always" },
  },
});

/** Fetches again whenever one of `changes` is pushed. With `steady`, the last answer shows while a new key loads. */
export function useLive<Data>(changes: Cause[], key: unknown[], fetch: () => Promise<Data>, steady = false) {
  return useQuery<Data, ApiError>({
    queryKey: [changes, ...key],
    queryFn: fetch,
    placeholderData: steady ? keepPreviousData : undefined,
  });
}

/** Follows `changes` at a walk, asking once in `restMs` at most: for what is costly to answer, or changes all the time. */
export function usePaced<Data extends object>(
  changes: Change[],
  key: unknown[],
  restMs: number,
  fetch: () => Promise<Data>,
) {
  const changedAt = useLive(changes, ["changed at"], () => Promise.resolve(Date.now())).data ?? 0;
  const query = useLive([], key, async () => ({ askedAt: Date.now(), ...(await fetch()) }), true);
  const { data, errorUpdatedAt, refetch } = query;
  const askedAt = Math.max(data?.askedAt ?? 0, errorUpdatedAt);
  useEffect(() => {
    if (!askedAt || changedAt <= askedAt) return;
    const timer = setTimeout(() => void refetch({ cancelRefetch: false }), askedAt + restMs - Date.now());
    return () => clearTimeout(timer);
  }, [askedAt, changedAt, restMs, refetch]);
  return query;
}

function hasQueued(data: unknown): boolean {
  const { items, status } = (data ?? {}) as { items?: unknown[]; status?: string };
  return status === "queued" || !!items?.some(hasQueued);
}

function follows(change: Change, { queryKey, state }: Query) {
  const causes = queryKey[0] as Cause[];
  if (change === "everything" || causes.includes(change)) return true;
  return (
    change === "cluster" && causes.includes("forecasts") && (state.fetchStatus !== "idle" || hasQueued(state.data))
  );
}

const stale = new Set<Change>();
const busy = new Set<Change>();

/** One round at a time for each kind, so that a flood of changes neither piles up nor keeps a page from loading. */
export async function refresh(change: Change) {
  stale.add(change);
  if (busy.has(change)) return;
  busy.add(change);
  const predicate = (query: Query) => follows(change, query);
  while (stale.delete(change)) {
    // An answer that is already on its way may be from before the change.
    await queryClient.refetchQueries({ predicate, fetchStatus: "fetching" }, { cancelRefetch: false });
    await queryClient.invalidateQueries({ predicate }, { cancelRefetch: false });
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }
  busy.delete(change);
}
