// GPU-hours for the period and the people that the address names.
import { Download } from "lucide-react";
import { useSearchParams } from "wouter";

import { useQuota } from "../../api/lab";
import { withPageKey } from "../../api/pageKey";
import type { Dimension, Quota } from "../../api/schema";
import { useMe } from "../../app/me";
import { Select } from "../../ui/forms";
import { Loaded } from "../../ui/states";
import { Page } from "../../ui/surfaces";
import { EfficiencyCard } from "../monitor/Efficiency";
import { type AccountQuery, useAccount } from "./account";
import { DayField } from "./DayField";
import { useGroups, useUsers } from "./people";
import { PERIODS, type Preset } from "./periods";
import { Report } from "./Report";
import { useText } from "./text";
import styles from "./usage.module.css";

export default function UsagePage() {
  return <Loaded query={useQuota()}>{(quota) => <Usage quota={quota} />}</Loaded>;
}

function Usage({ quota }: { quota: Quota }) {
  const text = useText();
  const admin = useMe().role === "admin";
  const [params, setParams] = useSearchParams();
  const given = (key: string) => params.get(key) || undefined;
  const named = (Object.keys(PERIODS) as Preset[]).find((name) => name === given("period")) ?? "30d";
  const preset = given("start") || given("end") ? "" : named;
  const { start, end } = PERIODS[named](quota.today);
  const whose = { user: given("user"), group: given("group") };
  const range = { start: given("start") ?? start, end: given("end") ?? end };
  const several = whose.group || (admin && !whose.user);
  const by = (given("by") ?? (several ? "user" : "model")) as Dimension;
  const account = useAccount({ ...range, ...whose, by }, !several && !whose.user);
  const go = (values: Record<string, string | undefined>, replace = true) => {
    const next = Object.entries({ ...Object.fromEntries(params), ...values }).filter(([, value]) => value);
    setParams(new URLSearchParams(next as string[][]), { replace });
  };
  const downloads = (
    <>
      <Csv path="accounting.csv" query={{ ...range, ...whose, by }} label={text.totalsCsv} />
      <Csv path="accounting/runs.csv" query={{ ...range, ...whose }} label={text.runsCsv} />
    </>
  );
  return (
    <Page title={text.title} description={text.lead(quota.timezone)} actions={downloads}>
      <div className={styles.choices}>
        <Whose {...whose} onChange={go} />
        <Select name="by" label={text.by} value={by} onChange={({ target }) => go({ by: target.value })}>
          <Options words={text.dimensions} />
        </Select>
        <Select
          name="period"
          label={text.period}
          value={preset}
          onChange={({ target: { value } }) =>
            go(value ? { period: value, start: "", end: "" } : { period: "", ...range })
          }
        >
          <Options words={text.periods} />
        </Select>
        {(["start", "end"] as const).map((name) => (
          <DayField
            key={name}
            name={name}
            day={range[name]}
            onChange={(day) => go({ ...range, period: "", [name]: day })}
          />
        ))}
      </div>
      <Loaded query={account}>{(known) => <Report account={known} />}</Loaded>
      {!whose.group && <EfficiencyCard user={whose.user} />}
    </Page>
  );
}

const Options = ({ words }: { words: Record<string, string> }) =>
  Object.entries(words).map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));

interface WhoseProps {
  user?: string;
  group?: string;
  onChange: (whose: { user: string; group: string }) => void;
}

function Whose({ user, group, onChange }: WhoseProps) {
  const text = useText();
  const all = useMe().role === "admin";
  const groups = useGroups(all);
  const users = useUsers(all, true);
  const choices = (kind: "user" | "group", items: { id: string; name: string }[] = []) =>
    items.length > 0 && (
      <optgroup label={text.dimensions[kind]}>
        <Options words={Object.fromEntries(items.map(({ id, name }) => [`${kind}=${id}`, name]))} />
      </optgroup>
    );
  return (
    <Select
      name="whose"
      label={text.whose}
      value={group ? `group=${group}` : user && all ? `user=${user}` : ""}
      onChange={({ target }) => {
        const chosen = new URLSearchParams(target.value);
        onChange({ user: chosen.get("user") ?? "", group: chosen.get("group") ?? "" });
      }}
    >
      <option value="">{all ? text.everyone : text.mine}</option>
      {choices("group", groups.data)}
      {choices("user", users.data)}
    </Select>
  );
}

function Csv({ path, query, label }: { path: string; query: AccountQuery; label: string }) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value) as string[][]);
  return (
    <a className="button" href={withPageKey(`/api/v1/${path}?${search}`)} download>
      <Download />
      {label}
    </a>
  );
}
