// GPU-hours, as they are fetched and written.
import { api, call } from "../../api/client";
import { usePaced } from "../../api/queries";
import type { paths } from "../../api/schema";
import { useLanguage } from "../../language/language";

export type AccountQuery = NonNullable<paths["/api/v1/accounting"]["get"]["parameters"]["query"]>;

const REST_MS = 3000;
const LEAST_HOURS = 0.01;

/** A sweep changes the cluster many times a second, and a year's holds take a while to sum. */
export const useAccount = (query: AccountQuery, own = false) =>
  usePaced([own ? "quota" : "cluster"], ["account", query], REST_MS, () =>
    call(api.GET("/api/v1/accounting", { params: { query } })),
  );

/** A short run must read neither as none nor as a row of zeros. */
export function useHours() {
  const { language } = useLanguage();
  const small = new Intl.NumberFormat(language, { maximumSignificantDigits: 2 });
  const large = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });
  return (hours: number) =>
    hours > 0 && hours < LEAST_HOURS ? `<${small.format(LEAST_HOURS)}` : (hours < 1 ? small : large).format(hours);
}
