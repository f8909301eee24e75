// A searchable, filtered and paged table.
import { ChevronLeft, ChevronRight, Search, SearchX } from "lucide-react";
import { type ReactNode, type RefObject, useRef, useState } from "react";

import type { List } from "../api/lists";
import { Button } from "./buttons";
import { Empty, Loaded } from "./states";
import { Card } from "./surfaces";
import { Table, type TableProps } from "./Table";
import { useCommonText } from "./text";

interface Filter {
  /** Its parameter in the address. */
  name: string;
  label: string;
  /** Words by value; the empty value is "any". */
  choices: Record<string, string>;
}

export function useStatusFilter(statuses: (keyof ReturnType<typeof useCommonText>["statuses"])[]): Filter {
  const text = useCommonText();
  const choices = Object.fromEntries(statuses.map((status) => [status, text.statuses[status]]));
  return { name: "status", label: text.status, choices: { "": text.anyStatus, ...choices } };
}

interface ListViewProps<Item> extends TableProps<Item> {
  list: List<Item>;
  filters?: Filter[];
  /** For when there is nothing at all. */
  empty: ReactNode;
}

export function ListView<Item extends { id: string }>({ list, filters = [], empty, ...table }: ListViewProps<Item>) {
  const text = useCommonText();
  const results = useRef<HTMLDivElement>(null);
  const noMatch = (
    <Empty icon={SearchX} title={text.noMatch} action={<Button onClick={list.clear}>{text.clear}</Button>}>
      {text.noMatchHint}
    </Empty>
  );
  return (
    <>
      <div className="toolbar" role="search">
        <SearchBox value={list.filter("q") ?? ""} onChange={(words) => list.setFilter("q", words)} />
        {filters.map(({ name, label, choices }) => (
          <select
            key={name}
            className="control"
            aria-label={label}
            value={list.filter(name) ?? ""}
            onChange={({ target }) => list.setFilter(name, target.value)}
          >
            {Object.entries(choices).map(([value, words]) => (
              <option key={value} value={value}>
                {words}
              </option>
            ))}
          </select>
        ))}
      </div>
      <div ref={results} tabIndex={-1}>
        <Card flush>
          {list.query.error?.status === 422 ? (
            noMatch // the address holds a filter that does not exist
          ) : (
            <Loaded query={list.query}>
              {({ items }) => (items.length ? <Table items={items} {...table} /> : list.narrowed ? noMatch : empty)}
            </Loaded>
          )}
        </Card>
      </div>
      <Pager list={list} results={results} />
    </>
  );
}

interface PagerProps {
  list: Pick<List<unknown>, "newer" | "older">;
  /** Takes the keyboard's focus when the page turns. */
  results: RefObject<HTMLElement | null>;
  /** For a list that is not by age. */
  words?: { newer: string; older: string };
}

export function Pager({ list, results, words }: PagerProps) {
  const text = useCommonText();
  const turn = (toPage?: () => void) => {
    toPage?.();
    results.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  if (!list.newer && !list.older) return null;
  return (
    <nav className="row end" aria-label={text.pages}>
      <Button icon={ChevronLeft} disabled={!list.newer} onClick={() => turn(list.newer)}>
        {(words ?? text).newer}
      </Button>
      <Button disabled={!list.older} onClick={() => turn(list.older)}>
        {(words ?? text).older}
        <ChevronRight />
      </Button>
    </nav>
  );
}

/** It keeps what is typed itself: going through the address would break the composing of Korean. */
export function SearchBox({ value, onChange }: { value: string; onChange: (words: string) => void }) {
  const text = useCommonText();
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <div className="search">
      <Search />
      <input
        type="search"
        className="control"
        aria-label={text.search}
        placeholder={text.search}
        maxLength={63}
        value={typed ?? value}
        onBlur={() => setTyped(null)}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(target.value);
        }}
      />
    </div>
  );
}
