// The user's quota, its grants, and their Quota Requests.
import { Gauge, Plus } from "lucide-react";
import { Route, useLocation } from "wouter";

import { allPages, api, call } from "../../../api/client";
import { useQuota } from "../../../api/lab";
import { useLive } from "../../../api/queries";
import type { Quota, QuotaRequest } from "../../../api/schema";
import { period } from "../../../language/formats";
import { useLanguage } from "../../../language/language";
import { LinkButton } from "../../../ui/buttons";
import { Empty, Loaded } from "../../../ui/states";
import { Badge, Card, Meter } from "../../../ui/surfaces";
import { Table } from "../../../ui/Table";
import { useCommonText } from "../../../ui/text";
import { Ago, Status } from "../../../ui/values";
import { NewRequest } from "./NewRequest";
import styles from "./quota.module.css";
import { useText } from "./text";

// Without `all: false`, an admin would get everyone's.
const useOwnRequests = () =>
  useLive(["quota-requests"], ["own quota requests"], () =>
    allPages((after) => call(api.GET("/api/v1/quota-requests", { params: { query: { after, all: false } } }))),
  );

export function QuotaPage() {
  const text = useText();
  const quota = useQuota();
  const [, navigate] = useLocation();
  const ask = (
    <LinkButton href="/profile/quota/new" tone="primary" icon={Plus}>
      {text.newRequest}
    </LinkButton>
  );
  return (
    <>
      <Card title={text.quota} description={text.quotaLead}>
        <Loaded query={quota}>{(known) => <Summary quota={known} />}</Loaded>
      </Card>
      <Card flush title={text.requests} actions={ask}>
        <Loaded query={useOwnRequests()}>{(requests) => <Requests requests={requests} />}</Loaded>
      </Card>
      <Route path="/profile/quota/new">
        {quota.data && <NewRequest quota={quota.data} onClose={() => navigate("/profile/quota", { replace: true })} />}
      </Route>
    </>
  );
}

function Summary({ quota }: { quota: Quota }) {
  const text = useText();
  const { language } = useLanguage();
  const { gpus, gpus_in_use: used, default_gpus, grants, today } = quota;
  const counting = gpus > default_gpus && grants.find((grant) => grant.start <= today && grant.gpus === gpus);
  return (
    <div className={styles.summary}>
      <Meter label={text.inUse} used={used} total={gpus} words={text.usedOf(used, gpus)} />
      <ul className={styles.sources} aria-label={text.sources}>
        <li>
          <strong>{text.gpus(default_gpus)}</strong>
          <span className="muted">{text.byDefault}</span>
          {!counting && grants.length > 0 && <Badge>{text.counts}</Badge>}
        </li>
        {grants.map((grant) => (
          <li key={grant.id}>
            <strong>{text.gpus(grant.gpus)}</strong>
            <span className="muted">
              {text.grant} · {period(grant.start, grant.end, language)}
            </span>
            {grant === counting && <Badge>{text.counts}</Badge>}
            {grant.start > today && <Badge>{text.upcoming}</Badge>}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Requests({ requests }: { requests: QuotaRequest[] }) {
  const text = useText();
  const common = useCommonText();
  if (!requests.length) {
    return (
      <Empty icon={Gauge} title={text.none}>
        {text.noneHint}
      </Empty>
    );
  }
  return (
    <Table
      label={text.requests}
      items={requests}
      columns={[
        { title: text.request, cell: (request) => <Terms request={request} /> },
        { title: common.status, cell: (request) => <Decision request={request} /> },
        { title: text.reason, cell: ({ reason }) => <span className={styles.words}>{reason}</span> },
        { title: text.sent, cell: ({ created_at }) => <Ago time={created_at} /> },
      ]}
    />
  );
}

function Terms({ request: { gpus, start, end, requested } }: { request: QuotaRequest }) {
  const text = useText();
  const { language } = useLanguage();
  return (
    <>
      {text.gpus(gpus)} {requested && <Badge>{text.amended}</Badge>}
      <div className="muted small nowrap">{period(start, end, language)}</div>
      {requested && (
        <div className="muted small">
          {text.askedFor(requested.gpus, period(requested.start, requested.end, language))}
        </div>
      )}
    </>
  );
}

function Decision({ request: { status, note, decided_by } }: { request: QuotaRequest }) {
  const text = useText();
  return (
    <>
      <Status status={status} />
      {decided_by && <div className="reason">{text.decidedBy(decided_by.name)}</div>}
      {note && <q className={`small ${styles.words}`}>{note}</q>}
    </>
  );
}
