// Keeps a search's count up with the output, and knows which match is the current one.

import { useEffect, useMemo, useState } from "react";

import { type Match, Search } from "./search";
import { nextSlice, sliceIsSpent } from "./slices";
import type { Block } from "./terminal/block";

export interface Results {
  readonly search: Search;
  readonly total: number;
  readonly current: Match | undefined;
  /** Of the current match, from 1. */
  readonly place: number;
  step(direction: 1 | -1): void;
}

interface Counted {
  readonly search: Search;
  readonly blocks: readonly Block[];
  readonly current: Match | undefined;
}

/** Nothing until the words have been counted in all the blocks. */
export function useSearch(blocks: readonly Block[], words: string): Results | undefined {
  const search = useMemo(() => (words ? new Search(words) : undefined), [words]);
  const [counted, setCounted] = useState<Counted>();

  useEffect(() => {
    if (!search) return;
    let wanted = true;
    void (async () => {
      for (const block of blocks) {
        if (search.hasCounted(block)) continue;
        if (sliceIsSpent()) await nextSlice();
        if (!wanted) return;
        search.count(block);
      }
      setCounted((last) => {
        const kept = last?.search === search ? last.current : undefined;
        return { search, blocks, current: kept ?? search.step(blocks, undefined, 1) };
      });
    })();
    return () => {
      wanted = false;
    };
  }, [search, blocks]);

  return useMemo(() => {
    if (!search || counted?.search !== search) return undefined;
    const { blocks, current } = counted;
    const total = search.total(blocks);
    return {
      search,
      total,
      current,
      place: current ? Math.min(search.before(blocks, current) + 1, total) : 0,
      step: (direction) => setCounted({ ...counted, current: search.step(blocks, current, direction) }),
    };
  }, [search, counted]);
}
