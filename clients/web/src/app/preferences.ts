// Choices that this browser remembers.
import { useSyncExternalStore } from "react";

/** Storage can be full, forbidden or hand-edited, and the pages must work all the same. */
export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`ocean.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown) {
  try {
    localStorage.setItem(`ocean.${key}`, JSON.stringify(value));
  } catch {
    return;
  }
}

/** One of a few choices, which `apply` puts into effect at the start and at each change. */
export function preference<Choice>(key: string, choices: Choice[], fallback: Choice, apply: (choice: Choice) => void) {
  const listeners = new Set<() => void>();
  let current = choices.find((choice) => choice === recall(key)) ?? fallback;
  apply(current);
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  const choose = (choice: Choice) => {
    remember(key, (current = choice));
    apply(choice);
    listeners.forEach((listener) => listener());
  };
  return function usePreference() {
    return [useSyncExternalStore(subscribe, () => current), choose] as const;
  };
}
