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

/** Does it to each in turn, goes on past a refusal, and then throws the first one. */
export async function forEach<Item>(items: Item[], send: (item: Item) => Promise<unknown>) {
  const refusals: Error[] = [];
  for (const item of items) await send(item).catch((error: Error) => refusals.push(error));
  if (refusals[0]) throw refusals[0];
}
