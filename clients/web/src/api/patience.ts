// Sends again what got no answer.
import { ApiError } from "./client";

const TRIES = 30;

export async function patiently<Result>(send: () => Promise<Result>, stop: AbortSignal) {
  for (let tries = 1; ; tries++) {
    try {
      return await send();
    } catch (error) {
      const passing = error instanceof ApiError && [0, 502, 503, 504].includes(error.status);
      if (tries === TRIES || stop.aborted || !passing) throw error;
      await new Promise((resolve) => setTimeout(resolve, Math.min(250 * tries, 2000)));
    }
  }
}
