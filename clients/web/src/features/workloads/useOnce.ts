// Makes a create that is sent again, after its answer was lost, happen once.
import { useRef } from "react";

import type { ApiError } from "../../api/client";

type Keyed = Record<"Idempotency-Key", string>;

// Pages on plain HTTP have no crypto.randomUUID.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function useOnce() {
  const unanswered = useRef(new Map<string, string>());
  return async function once<Result>(body: object, send: (headers: Keyed) => Promise<Result>) {
    const request = JSON.stringify(body);
    const key = unanswered.current.get(request) ?? newKey();
    unanswered.current.set(request, key);
    return send({ "Idempotency-Key": key }).catch((error: ApiError) => {
      if (error.status >= 400 && error.status < 500) unanswered.current.delete(request);
      throw error;
    });
  };
}
