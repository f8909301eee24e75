// Requests that change something.
import { useMutation } from "@tanstack/react-query";

import { useLanguage } from "../language/language";
import { toast } from "../ui/toasts";
import type { ApiError } from "./client";
import { refresh } from "./queries";

/** For a form, which shows the error itself. */
export function useSubmission<Input = void, Result = unknown>(
  send: (input: Input) => Promise<Result>,
  onSuccess?: (result: Result, input: Input) => void,
) {
  return useMutation<Result, ApiError, Input>({
    mutationFn: send,
    onSuccess,
    onSettled: () => void refresh("everything"),
  });
}

/** For a button: a refusal shows as a toast. */
export function useAction<Input = void, Result = unknown>(
  send: (input: Input) => Promise<Result>,
  onSuccess?: (result: Result, input: Input) => void,
) {
  const { explain } = useLanguage();
  return useSubmission(
    (input: Input) =>
      send(input).catch((error: ApiError) => {
        toast(explain(error), "danger");
        throw error;
      }),
    onSuccess,
  );
}

export interface Named {
  name: string;
  /** The Jobs of a sweep share their name. */
  index?: number | null;
}

export interface Refusal<Item> {
  item: Item;
  error: ApiError;
}

/** Does it to each in turn, goes on past a refusal, and gives every refusal. */
export async function forEach<Item>(items: Item[], send: (item: Item) => Promise<unknown>) {
  const refusals: Refusal<Item>[] = [];
  for (const item of items) await send(item).catch((error: ApiError) => refusals.push({ item, error }));
  return refusals;
}

/** The name joins the sentence after translation, which could otherwise take it for the server's own words. */
export function useRefusalWords() {
  const { explain } = useLanguage();
  return ({ item: { name, index }, error }: Refusal<Named>) =>
    `${typeof index === "number" ? `${name} #${index}` : name}: ${explain(error)}`;
}
