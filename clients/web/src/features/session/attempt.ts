// A trip to the sign-in provider. What proves that this tab began it stays in the tab meanwhile.
import { api, call } from "../../api/client";

const STORED = "ocean.sso";

interface Purpose {
  /** To link the sign-in to the account that is signed in. */
  link?: boolean;
  next: string;
}

export async function leave(purpose: Purpose) {
  const { url, redirect_uri, state, verifier } = await call(api.POST("/api/v1/sso-attempts"));
  const home = new URL(redirect_uri).origin;
  if (home === location.origin) {
    sessionStorage.setItem(STORED, JSON.stringify({ ...purpose, state, verifier }));
    location.assign(url);
  } else {
    // The provider returns to Ocean's public address only, which cannot read what is stored under this one.
    location.assign(home + (purpose.link ? purpose.next : `/sso?begin=${encodeURIComponent(purpose.next)}`));
  }
}

/** Once only, and only for the state that it left with. */
export function takeAttempt(state: string | null) {
  const kept = JSON.parse(sessionStorage.getItem(STORED) ?? "null") as
    (Purpose & { state: string; verifier: string }) | null;
  if (kept?.state !== state) return null;
  sessionStorage.removeItem(STORED);
  return kept;
}

/** A page of Ocean's own, whatever the address asked for. */
export const ownPage = (wanted: string | null) => (wanted && /^\/\w/.test(wanted) ? wanted : "/");
