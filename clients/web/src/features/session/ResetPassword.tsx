// Where an admin's reset link leads: /reset#CODE.
import { Link, useLocation } from "wouter";

import { useSubmission } from "../../api/actions";
import { api, call } from "../../api/client";
import { Button } from "../../ui/buttons";
import { Form, Input } from "../../ui/forms";
import { toast } from "../../ui/toasts";
import { Doorway } from "./Doorway";
import { useText } from "./text";

export function ResetPassword() {
  const text = useText();
  const [, navigate] = useLocation();
  const linked = location.hash.slice(1);
  const { mutate, error, isPending } = useSubmission(
    ({ code = linked, password = "" }: Record<string, string>) =>
      call(api.POST("/api/v1/password-resets", { body: { code, password } })),
    () => {
      toast(text.passwordSet);
      navigate("/sign-in", { replace: true });
    },
  );
  return (
    <Doorway title={text.reset} lead={text.resetLead} below={<Link href="/sign-in">{text.signIn}</Link>}>
      <Form error={error} fields={linked ? ["password"] : ["code", "password"]} onSubmit={mutate}>
        {!linked && <Input name="code" label={text.resetCode} autoComplete="off" mono />}
        <Input
          name="password"
          label={text.newPassword}
          hint={text.passwordHint}
          type="password"
          autoComplete="new-password"
        />
        <Button type="submit" tone="primary" busy={isPending}>
          {text.setPassword}
        </Button>
      </Form>
    </Doorway>
  );
}
