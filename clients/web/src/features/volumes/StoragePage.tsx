// What the lists of Volumes, deleted Volumes and datasets have around them.
import type { ReactNode } from "react";

import { Page, Tabs } from "../../ui/surfaces";
import { useText } from "./text";

export function StoragePage({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  const text = useText();
  const tabs = [
    { href: "/volumes", label: text.tabs.yours },
    { href: "/volumes/deleted", label: text.tabs.deleted },
    { href: "/volumes/datasets", label: text.tabs.datasets },
  ];
  return (
    <Page title={text.volumes} description={text.lead} actions={actions}>
      <Tabs label={text.volumes} tabs={tabs} />
      {children}
    </Page>
  );
}
