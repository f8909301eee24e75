// Dialogs. Each is open for as long as it is rendered.
import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";

import { useSubmission } from "../api/actions";
import { Button, IconButton } from "./buttons";
import { Form, FormButtons } from "./forms";
import { useCommonText } from "./text";

interface DialogProps {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  children?: ReactNode;
}

export function Dialog({ title, description, onClose, children }: DialogProps) {
  const text = useCommonText();
  const [opener] = useState(() => {
    // A menu's item is gone by the time the dialog closes, so the focus goes back to the menu's button.
    const menu = document.activeElement?.closest("[role=menu]");
    return menu ? document.getElementById(menu.getAttribute("aria-labelledby") ?? "") : document.activeElement;
  });
  // Radix's own Overlay injects a style element, which the content security policy forbids.
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <div className="backdrop">
          <Radix.Content
            className="dialog"
            {...(description ? {} : { "aria-describedby": undefined })}
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() =>
              (opener?.isConnected ? (opener as HTMLElement) : document.querySelector("main"))?.focus({
                preventScroll: true,
              })
            }
          >
            <Radix.Title>{title}</Radix.Title>
            {description && <Radix.Description className="muted">{description}</Radix.Description>}
            {children}
            <span className="dialog-close">
              <IconButton icon={X} label={text.close} onClick={onClose} />
            </span>
          </Radix.Content>
        </div>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface FormDialogProps<Result> extends DialogProps {
  /** The button's words. */
  action: string;
  /** The other button's words, where "Cancel" would read as the action itself. */
  dismiss?: string;
  danger?: boolean;
  fields?: string[];
  check?: ComponentProps<typeof Form>["check"];
  send: (values: Record<string, string>) => Promise<Result>;
  onDone?: (result: Result) => void;
}

/** Closes once `send` succeeds, and otherwise shows why not. With no fields it is a confirmation. */
export function FormDialog<Result>({
  action,
  dismiss,
  danger,
  fields = [],
  check,
  send,
  onDone,
  children,
  ...dialog
}: FormDialogProps<Result>) {
  const text = useCommonText();
  const submission = useSubmission(send, (result) => {
    dialog.onClose();
    onDone?.(result);
  });
  // Closing would look like calling it off, and would hide a refusal.
  const close = () => submission.isPending || dialog.onClose();
  return (
    <Dialog {...dialog} onClose={close}>
      <Form error={submission.error} fields={fields} check={check} onSubmit={submission.mutate}>
        {children}
        <FormButtons>
          <Button onClick={close} disabled={submission.isPending}>
            {dismiss ?? text.cancel}
          </Button>
          <Button type="submit" tone={danger ? "danger" : "primary"} busy={submission.isPending}>
            {action}
          </Button>
        </FormButtons>
      </Form>
    </Dialog>
  );
}
