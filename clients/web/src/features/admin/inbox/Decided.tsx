// Quota requests that were approved or rejected.
import { Archive } from "lucide-react";

import { api, call, type Page as PageOf } from "../../../api/client";
import { type ListQuery, useList } from "../../../api/lists";
import type { QuotaRequest, RequestStatus } from "../../../api/schema";
import { period } from "../../../language/formats";
import { useLanguage } from "../../../language/language";
import { ListView, useStatusFilter } from "../../../ui/ListView";
import { Empty } from "../../../ui/states";
import { Page } from "../../../ui/surfaces";
import type { Column } from "../../../ui/Table";
import { Ago, Status } from "../../../ui/values";
import styles from "../admin.module.css";
import { Prose } from "../Prose";
import { useAdminText } from "../text";
import { InboxViews } from "./Inbox";
import { useText } from "./text";

/** The API neither searches requests nor leaves the pending ones out, so this reads on until a page is full. */
async function fetchDecided({ q = "", after, limit }: ListQuery, status?: RequestStatus) {
  const words = q.normalize().toLowerCase();
  const wanted = ({ status, owner, reason, note }: QuotaRequest) =>
    status !== "pending" && [owner.name, reason, note].join("\n").toLowerCase().includes(words);
  const found: QuotaRequest[] = [];
  do {
    const query = { status, after, limit: 500 };
    const page: PageOf<QuotaRequest> = await call(api.GET("/api/v1/quota-requests", { params: { query } }));
    found.push(...page.items.filter(wanted));
    after = page.next ?? undefined;
  } while (after && found.length <= limit);
  return { items: found.slice(0, limit), next: found.length > limit ? found[limit - 1]!.id : null };
}

export function Decided() {
  const text = useText();
  const admin = useAdminText();
  const { language } = useLanguage();
  const list = useList(["quota-requests"], "decided requests", (query, filter) =>
    fetchDecided(query, filter("status") as RequestStatus | undefined),
  );
  const columns: Column<QuotaRequest>[] = [
    { title: text.from, cell: ({ owner }) => owner.name },
    {
      title: text.terms,
      cell: ({ gpus, start, end, requested }) => (
        <>
          {text.total(gpus)}
          <div className="small muted">{period(start, end, language)}</div>
          {requested && (
            <div className="small muted">
              {text.askedFor(`${text.total(requested.gpus)}, ${period(requested.start, requested.end, language)}`)}
            </div>
          )}
        </>
      ),
    },
    { title: text.reason, cell: ({ reason }) => <Prose>{reason}</Prose> },
    {
      title: text.decision,
      cell: ({ status, decided_by }) => (
        <>
          <Status status={status} />
          <div className={`small muted ${styles.loose}`}>{decided_by?.name}</div>
        </>
      ),
    },
    { title: admin.note, cell: ({ note }) => note && <Prose>{note}</Prose> },
    { title: text.decided, cell: ({ decided_at }) => decided_at && <Ago time={decided_at} /> },
  ];
  return (
    <Page title={text.decidedTitle} description={text.decidedLead} actions={<InboxViews />}>
      <ListView
        list={list}
        label={text.decidedTitle}
        filters={[useStatusFilter(["approved", "rejected"])]}
        columns={columns}
        empty={
          <Empty icon={Archive} title={text.noneDecided}>
            {text.noneDecidedHint}
          </Empty>
        }
      />
    </Page>
  );
}
