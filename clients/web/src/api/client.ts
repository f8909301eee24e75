// The typed HTTP client. A refusal becomes an ApiError.
import createClient from "openapi-fetch";

import { keepPageKey, KEY_HEADER, pageKey } from "./pageKey";
import type { FieldError, paths, Problem } from "./schema";

// Another site cannot send this header without a preflight, which the gateway never allows.
export const api = createClient<paths>({ headers: { "Ocean-Web": "1" } });
api.use({
  onRequest: ({ request }) => request.headers.set(KEY_HEADER, pageKey()),
  onResponse({ response: { headers } }) {
    if (headers.has(KEY_HEADER)) keepPageKey(headers.get(KEY_HEADER));
  },
});

export class ApiError extends Error {
  /** 0 when Ocean gave no answer. */
  readonly status: number;
  readonly code: string;
  readonly fields: FieldError[];

  constructor(status: number, problem?: Partial<Problem>) {
    super(problem?.detail ?? "");
    this.status = status;
    this.code = problem?.code ?? "unreachable";
    this.fields = problem?.errors ?? [];
  }
}

export async function call<Data>(request: Promise<{ data?: Data; error?: unknown; response: Response }>) {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError(0);
  });
  if (!response.ok) throw new ApiError(response.status, typeof error === "object" ? (error as Problem) : undefined);
  return data as Data;
}

/** The parameters of a route about one object. */
export const byId = (id: string) => ({ params: { path: { id } } });

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** Every item of a list whose length has a small limit. */
export async function allPages<Item>(fetchPage: (after?: string) => Promise<Page<Item>>) {
  const items: Item[] = [];
  for (let after: string | undefined; ;) {
    const page = await fetchPage(after);
    items.push(...page.items);
    if (!page.next) return items;
    after = page.next;
  }
}
