// The form for a new Instance.
import { useState } from "react";
import { useLocation } from "wouter";

import { useSubmission } from "../../api/actions";
import { api, call } from "../../api/client";
import { useLive } from "../../api/queries";
import type { NewInstance } from "../../api/schema";
import { useMe } from "../../app/me";
import { Banner, Page } from "../../ui/surfaces";
import { lastChoices, rememberChoices } from "../workloads/choices";
import { useOnce } from "../workloads/useOnce";
import { WorkloadForm } from "../workloads/WorkloadForm";
import { useText } from "./text";

export function NewInstancePage() {
  const text = useText();
  const me = useMe();
  const once = useOnce();
  const [, navigate] = useLocation();
  const [initial] = useState(() => lastChoices(me.id, "instance"));
  const keyless = useLive(["me"], ["has no ssh key"], async () => {
    return (await call(api.GET("/api/v1/me/ssh-keys"))).items.length === 0;
  }).data;
  const submission = useSubmission(
    (body: NewInstance) => once(body, (headers) => call(api.POST("/api/v1/instances", { body, headers }))),
    (_, body) => rememberChoices(me.id, "instance", body),
  );
  return (
    <Page title={text.newInstance} back={{ href: "/instances", label: text.instances }} narrow>
      <WorkloadForm
        kind="instance"
        initial={initial}
        action={text.create}
        submission={submission}
        onSubmit={(body) => submission.mutate(body, { onSuccess: () => navigate("/instances") })}
        last={
          keyless && (
            <Banner tone="info">
              {/* In a new tab, so that the filled form stays. */}
              {text.noKey}{" "}
              <a href="/profile/keys" target="_blank" rel="noreferrer">
                {text.addKey}
              </a>
            </Banner>
          )
        }
      />
    </Page>
  );
}
