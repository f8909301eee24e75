// The viewer's language, and the words of each part of the pages.
import { ApiError } from "../api/client";
import { preference } from "../app/preferences";
import { say } from "./server";

export type Language = "en" | "ko";

export const useLanguageChoice = preference<Language>(
  "language",
  ["en", "ko"],
  navigator.language.startsWith("ko") ? "ko" : "en",
  (language) => (document.documentElement.lang = language),
);

/** Gives a hook. The Korean must have the shape of the English. */
export function defineText<Text>(texts: { en: Text; ko: NoInfer<Text> }) {
  return function useText() {
    return texts[useLanguageChoice()[0]];
  };
}

const UNREACHABLE = {
  en: "Ocean cannot be reached. Check your connection, and try again.",
  ko: "Ocean에 연결할 수 없습니다. 연결을 확인하고 다시 시도하세요.",
};

export function useLanguage() {
  const [language] = useLanguageChoice();
  return {
    language,
    /** A sentence from the API, such as a `reason`. */
    say: (sentence: string) => say(sentence, language),
    explain: (error: Error) =>
      error instanceof ApiError && !error.message ? UNREACHABLE[language] : say(error.message, language),
  };
}
