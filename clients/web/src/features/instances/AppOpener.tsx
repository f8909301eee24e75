// Waits for an app to start, and then gives its tab over to it.
import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";

import { useParameters } from "../../api/address";
import { api, type ApiError, byId, call } from "../../api/client";
import type { AppLink } from "../../api/schema";
import { useLanguage } from "../../language/language";
import { Button, Spinner } from "../../ui/buttons";
import { Banner, Page } from "../../ui/surfaces";
import { useCommonText } from "../../ui/text";
import { appAt, APPS } from "./apps";
import { useDeskText } from "./deskText";

function giveTabTo({ url }: AppLink) {
  // What a workload serves could otherwise send the tab that opened this one to a page of its own.
  window.opener = null;
  location.replace(url);
}

// Any page can send a browser here, also one that a workload serves. Then it takes a click.
const SENT_BY_OCEAN = document.referrer.startsWith(`${location.origin}/`);

export function AppOpener({ id }: { id: string }) {
  const text = useDeskText();
  const common = useCommonText();
  const { explain } = useLanguage();
  const wanted = appAt(useParameters());
  const { mutate, error, isIdle } = useMutation<AppLink, ApiError>({
    mutationFn: () => call(api.POST("/api/v1/instances/{id}/apps", { ...byId(id), body: wanted })),
    onSuccess: giveTabTo,
  });
  useEffect(() => {
    if (SENT_BY_OCEAN) mutate();
  }, [mutate]);
  const title = (wanted.app && APPS[wanted.app]) ?? text.portNamed(wanted.port ?? 0);
  return (
    <Page title={title} back={{ href: `/instances/${id}`, label: text.instance }} narrow>
      {error ? (
        <>
          <Banner tone="danger">{explain(error)}</Banner>
          <div>
            <Button onClick={() => mutate()}>{common.tryAgain}</Button>
          </div>
        </>
      ) : isIdle && !SENT_BY_OCEAN ? (
        <div>
          <Button tone="primary" onClick={() => mutate()}>
            {text.open}
          </Button>
        </div>
      ) : (
        <p role="status" className="row muted">
          <Spinner /> {text.opening}
        </p>
      )}
    </Page>
  );
}
