// A dialog that does one thing to several items, and names each that is refused.
import { type ComponentProps, useState } from "react";

import { forEach, type Named, type Refusal, useRefusalWords } from "../api/actions";
import { ApiError } from "../api/client";
import { FormDialog } from "./dialogs";
import { Banner } from "./surfaces";

// A Form shows no banner of its own for an error that belongs to one of its fields.
const LISTED = "refusals";

interface Props<Item> extends Omit<ComponentProps<typeof FormDialog>, "send"> {
  items: Item[];
  send: (item: Item, values: Record<string, string>) => Promise<unknown>;
}

export function BulkDialog<Item extends Named>({ items, send, fields = [], children, ...dialog }: Props<Item>) {
  const words = useRefusalWords();
  const [refusals, setRefusals] = useState<Refusal<Item>[]>([]);
  const isOfForm = ({ error }: Refusal<Item>) =>
    error.fields.length > 0 && error.fields.every(({ field }) => fields.includes(field));
  const listed = refusals.filter((refusal) => !isOfForm(refusal));

  async function sendAll(values: Record<string, string>) {
    // What went through the first time could be refused a second time.
    const left = refusals.length ? refusals.map(({ item }) => item) : items;
    const refused = await forEach(left, (item) => send(item, values));
    if (!refused.length) return;
    setRefusals(refused);
    throw refused.find(isOfForm)?.error ?? new ApiError(409, { errors: [{ field: LISTED, detail: "" }] });
  }

  return (
    <FormDialog {...dialog} fields={[...fields, LISTED]} send={sendAll}>
      {listed.length > 0 && (
        <Banner tone="danger">
          {listed.map((refusal, position) => (
            <div key={position}>{words(refusal)}</div>
          ))}
        </Banner>
      )}
      {children}
    </FormDialog>
  );
}
