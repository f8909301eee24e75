// What a quota request asks for, beside what its owner has and what the lab owns.
import { api, byId, call } from "../../../api/client";
import { useCluster } from "../../../api/lab";
import { useLive } from "../../../api/queries";
import type { QuotaRequest } from "../../../api/schema";
import { period } from "../../../language/formats";
import { useLanguage } from "../../../language/language";
import styles from "../admin.module.css";
import { useText } from "./text";

const useQuotaOf = (id: string) =>
  useLive(["quota-requests"], ["quota of", id], () => call(api.GET("/api/v1/users/{id}/quota", byId(id)))).data;

export function Terms({ request }: { request: QuotaRequest }) {
  const text = useText();
  const { language } = useLanguage();
  const quota = useQuotaOf(request.owner.id);
  return (
    <>
      <strong>{text.total(request.gpus)}</strong>
      <div className={`small ${styles.consequence}`}>
        <Consequence request={request} />
      </div>
      <div className="small muted">
        {period(request.start, request.end, language)}
        {quota && request.end < quota.today && <span className="warning-text"> · {text.over}</span>}
      </div>
    </>
  );
}

export function Consequence({ request: { owner, gpus, start, end } }: { request: QuotaRequest }) {
  const text = useText();
  const quota = useQuotaOf(owner.id);
  const owned = useCluster().data?.gpus.reduce((sum, { total }) => sum + total, 0);
  // A row keeps its height while these load, so that no button moves under the pointer.
  if (!quota) return "\u00a0";
  // Grants do not add up: the largest counts, so a request for less than they have anyway takes nothing away.
  const covering = quota.grants.filter((grant) => grant.start <= start && end <= grant.end);
  const would = Math.max(gpus, quota.default_gpus, ...covering.map((grant) => grant.gpus));
  return (
    <>
      {text.change(quota.gpus, would)}
      {owned !== undefined && (
        <span className={gpus > owned ? "warning-text" : "muted"}>
          {" · "}
          <span className="nowrap">{gpus > owned ? text.beyond(owned) : text.owned(owned)}</span>
        </span>
      )}
    </>
  );
}
