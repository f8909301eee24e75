// Makes an API token, and shows it this once.
import { useSubmission } from "../../api/actions";
import { api, call } from "../../api/client";
import { Button, CopyButton } from "../../ui/buttons";
import { Dialog } from "../../ui/dialogs";
import { Form, FormButtons, Input, Select } from "../../ui/forms";
import { Banner } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import styles from "./profile.module.css";
import { useText } from "./text";

const LIFETIMES = [7, 30, 90, 365];

export function NewToken({ onClose }: { onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const { mutate, error, isPending, data } = useSubmission(({ name = "", days }: Record<string, string>) =>
    call(api.POST("/api/v1/me/tokens", { body: { name, days: Number(days) || null } })),
  );
  // One dialog for both steps, so that the focus returns to the button that opened it.
  return (
    <Dialog title={data ? text.issued : text.newToken} onClose={onClose}>
      {data ? (
        <Issued token={data.token} onClose={onClose} />
      ) : (
        <Form error={error} fields={["name", "days"]} onSubmit={mutate}>
          <Input name="name" label={common.name} hint={text.tokenNameHint} autoComplete="off" />
          <Select name="days" label={text.expires} defaultValue={90}>
            {LIFETIMES.map((days) => (
              <option key={days} value={days}>
                {text.inDays(days)}
              </option>
            ))}
            <option value={0}>{text.never}</option>
          </Select>
          <FormButtons>
            <Button onClick={onClose}>{common.cancel}</Button>
            <Button type="submit" tone="primary" busy={isPending}>
              {text.create}
            </Button>
          </FormButtons>
        </Form>
      )}
    </Dialog>
  );
}

function Issued({ token, onClose }: { token: string; onClose: () => void }) {
  const text = useText();
  return (
    <>
      <Banner tone="warning">{text.issuedOnce}</Banner>
      <Secret value={token} label={text.copyToken} />
      <p className="muted">{text.howToUse}</p>
      <Secret value={`export OCEAN_URL=${location.origin}\nexport OCEAN_TOKEN=${token}`} label={text.copyLines} />
      <FormButtons>
        <Button tone="primary" onClick={onClose}>
          {text.done}
        </Button>
      </FormButtons>
    </>
  );
}

const Secret = ({ value, label }: { value: string; label: string }) => (
  <div className={styles.secret}>
    <pre>{value}</pre>
    <CopyButton value={value} label={label} />
  </div>
);
