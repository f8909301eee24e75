// What an admin sets for the whole lab.
import { useState } from "react";

import { useAction, useSubmission } from "../../../api/actions";
import { api, call } from "../../../api/client";
import { useCluster, useNotice } from "../../../api/lab";
import { useLive } from "../../../api/queries";
import type { Limits, Notice } from "../../../api/schema";
import { Button } from "../../../ui/buttons";
import { Checkbox, FieldRow, Form, FormButtons, Input, TextArea } from "../../../ui/forms";
import { Loaded } from "../../../ui/states";
import { Card, Page } from "../../../ui/surfaces";
import { useCommonText } from "../../../ui/text";
import { toast } from "../../../ui/toasts";
import styles from "../admin.module.css";
import { useAdminText } from "../text";
import { useText } from "./text";

export function Settings() {
  const text = useText();
  const admin = useAdminText();
  const notice = useNotice();
  const cluster = useCluster();
  const limits = useLive(["offer"], ["limits"], () => call(api.GET("/api/v1/limits")));
  return (
    <Page title={admin.settings} description={text.lead}>
      <div className={`stack ${styles.settings}`}>
        <Card title={text.notice} description={text.noticeLead}>
          <Loaded query={notice}>{(notice) => <NoticeForm notice={notice} />}</Loaded>
        </Card>
        <Card title={text.names} description={text.namesLead}>
          <Loaded query={cluster}>{({ show_names }) => <ShowNames shown={show_names} />}</Loaded>
        </Card>
        <Card title={text.limits} description={text.limitsLead}>
          <Loaded query={limits}>{(limits) => <LimitsForm limits={limits} />}</Loaded>
        </Card>
      </div>
    </Page>
  );
}

function NoticeForm({ notice }: { notice: Notice }) {
  const text = useText();
  const put = (words = "") => call(api.PUT("/api/v1/notice", { body: { text: words } }));
  const tell = (now: Notice) => toast(now.text ? text.posted : text.cleared);
  const post = useSubmission((values: Record<string, string>) => put(values.text), tell);
  const clear = useAction(() => put(), tell);
  return (
    <Form error={post.error} fields={["text"]} onSubmit={post.mutate}>
      <TextArea
        key={notice.version}
        name="text"
        label={text.message}
        defaultValue={notice.text}
        rows={3}
        maxLength={2000}
      />
      <FormButtons>
        {notice.text && (
          <Button busy={clear.isPending} onClick={() => clear.mutate()}>
            {text.clear}
          </Button>
        )}
        <Button type="submit" tone="primary" busy={post.isPending}>
          {text.post}
        </Button>
      </FormButtons>
    </Form>
  );
}

function ShowNames({ shown }: { shown: boolean }) {
  const text = useText();
  const admin = useAdminText();
  // The box follows the click at once, and the server again when that agrees or refuses.
  const [wanted, setWanted] = useState<boolean>();
  if (wanted === shown) setWanted(undefined);
  const { mutate } = useAction(
    (show_names: boolean) => call(api.PATCH("/api/v1/cluster", { body: { show_names } })),
    () => toast(admin.saved),
  );
  return (
    <Checkbox
      label={text.showNames}
      checked={wanted ?? shown}
      onChange={({ target: { checked } }) => {
        setWanted(checked);
        mutate(checked, { onError: () => setWanted(undefined) });
      }}
    />
  );
}

function LimitsForm({ limits }: { limits: Limits }) {
  const text = useText();
  const admin = useAdminText();
  const common = useCommonText();
  const { mutate, error, isPending } = useSubmission(
    ({ max_volume_size, storage_per_user, max_instance_gpus }: Record<string, string>) => {
      const body = {
        max_volume_size: max_volume_size?.trim(),
        storage_per_user: storage_per_user?.trim(),
        max_instance_gpus: Number(max_instance_gpus),
      };
      return call(api.PATCH("/api/v1/limits", { body }));
    },
    () => toast(admin.saved),
  );
  const limit = (name: keyof typeof text.limitNames) => ({
    name,
    label: text.limitNames[name],
    defaultValue: limits[name],
    autoComplete: "off",
  });
  return (
    <Form error={error} fields={Object.keys(text.limitNames)} onSubmit={mutate}>
      <FieldRow key={limits.version}>
        <Input {...limit("max_volume_size")} hint={admin.sizeHint} />
        <Input {...limit("storage_per_user")} hint={text.storageHint} />
        <Input {...limit("max_instance_gpus")} hint={text.gpusHint} type="number" min={0} />
      </FieldRow>
      <FormButtons>
        <Button type="submit" tone="primary" busy={isPending}>
          {common.save}
        </Button>
      </FormButtons>
    </Form>
  );
}
