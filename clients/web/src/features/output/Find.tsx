// The search field, with its count and its way from match to match.
import { ChevronDown, ChevronUp, Search } from "lucide-react";
import type { KeyboardEvent, Ref } from "react";

import { IconButton, Spinner } from "../../ui/buttons";
import styles from "./output.module.css";
import { useText } from "./text";
import type { Results } from "./useSearch";

interface Props {
  ref: Ref<HTMLInputElement>;
  words: string;
  onChange: (words: string) => void;
  results: Results | undefined;
}

export function Find({ ref, words, onChange, results }: Props) {
  const text = useText();
  const none = !results?.total;

  function press(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return; // this Enter only ends a Korean syllable
    if (event.key === "Enter") results?.step(event.shiftKey ? -1 : 1);
    else if (event.key === "Escape") onChange("");
  }

  return (
    <div className={styles.find}>
      {words && !results ? <Spinner /> : <Search />}
      <input
        ref={ref}
        role="searchbox"
        enterKeyHint="search"
        autoCapitalize="none"
        spellCheck={false}
        maxLength={500}
        aria-label={text.search}
        placeholder={text.search}
        value={words}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={press}
      />
      <span role="status" className="small nowrap">
        {results && (none ? text.noMatch : text.place(results.place, results.total))}
      </span>
      {words && (
        <>
          <IconButton icon={ChevronUp} label={text.previous} disabled={none} onClick={() => results?.step(-1)} />
          <IconButton icon={ChevronDown} label={text.next} disabled={none} onClick={() => results?.step(1)} />
        </>
      )}
    </div>
  );
}
