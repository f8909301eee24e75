// The half of the session's token that only Ocean's own origin can read. The cookie, which is the other half, also
// goes to the other ports of this host, where workloads listen.
import { recall, remember } from "../app/preferences";

export const KEY_HEADER = "Ocean-Page-Key";
const STORED = "page-key";

// Where storage is forbidden, the session lasts as long as the page.
let unstored: string | null = null;

export function pageKey() {
  const key = unstored ?? recall(STORED);
  return typeof key === "string" && /^[\w-]+$/.test(key) ? key : "";
}

export function keepPageKey(key: string | null) {
  remember(STORED, key);
  unstored = recall(STORED) === key ? null : key;
}

/** For when another tab signs in or out. */
export function onPageKeyChange(listener: () => void) {
  addEventListener("storage", ({ key }) => (key === null || key === `ocean.${STORED}`) && listener());
}

/** For a link, which can set no header. */
export const withPageKey = (address: string) => `${address}${address.includes("?") ? "&" : "?"}page_key=${pageKey()}`;

export const openSocket = (address: string) =>
  new WebSocket(location.origin.replace(/^http/, "ws") + withPageKey(address));
