// GPU-hours of all clusters, for the grouping and period that the address names.
import { ChartColumn, Download } from "lucide-react";
import { Link, useSearchParams } from "wouter";

import { api, call } from "../../../api/client";
import { useQuota } from "../../../api/lab";
import { withPageKey } from "../../../api/pageKey";
import { usePaced } from "../../../api/queries";
import type { GpuReportTable, ReportBy, ReportLine } from "../../../api/schema";
import { LinkButton } from "../../../ui/buttons";
import { Select } from "../../../ui/forms";
import { Empty, Loaded } from "../../../ui/states";
import { Badge, Card } from "../../../ui/surfaces";
import { type Column, Table } from "../../../ui/Table";
import { useCommonText } from "../../../ui/text";
import { useHours } from "../../usage/account";
import { DayField } from "../../usage/DayField";
import { PERIODS, type Preset } from "../../usage/periods";
import { useText as useUsageText } from "../../usage/text";
import usageStyles from "../../usage/usage.module.css";
import { Bars } from "./Bars";
import { ClusterChoice } from "./clusters";
import { Options } from "./fields";
import { useText } from "./text";

const REST_MS = 3000;
const GROUPINGS = ["model", "user", "cluster", "model,user", "model,cluster", "user,cluster", "model,user,cluster"];

export function Report() {
  const text = useText();
  const usage = useUsageText();
  const today = useQuota().data?.today;
  const [params, setParams] = useSearchParams();
  const given = (key: string) => params.get(key) || undefined;
  const go = (values: Record<string, string>) => {
    const next = Object.entries({ ...Object.fromEntries(params), ...values }).filter(([, value]) => value);
    setParams(new URLSearchParams(next), { replace: true });
  };
  const grouping = GROUPINGS.find((each) => each === given("by")) ?? "model";
  const dimensions = (each: string) => each.split(",") as ReportBy[];
  const scope = { start: given("start"), end: given("end"), cluster: given("cluster") };
  const query = { ...scope, by: dimensions(grouping) };
  const report = usePaced(["gpu-catalog", "cluster"], ["gpu report", query], REST_MS, async () => ({
    ...(await call(api.GET("/api/v1/gpu-report", { params: { query } }))),
    by: query.by,
  }));
  const periods: Record<string, { start: string; end: string }> = { all: { start: "", end: "" } };
  for (const name of Object.keys(PERIODS) as Preset[]) if (today) periods[name] = PERIODS[name](today);
  const preset = Object.entries(periods).find(
    ([, { start, end }]) => start === (scope.start ?? "") && end === (scope.end ?? ""),
  );
  const csv = new URLSearchParams(
    [...Object.entries(scope), ...query.by.map((by) => ["by", by])].filter(([, value]) => value) as string[][],
  );
  const words = (each: string) =>
    dimensions(each)
      .map((by) => text[by])
      .join(" · ");
  return (
    <>
      <div className={usageStyles.choices}>
        <Select name="by" label={usage.by} value={grouping} onChange={({ target }) => go({ by: target.value })}>
          <Options words={Object.fromEntries(GROUPINGS.map((each) => [each, words(each)]))} />
        </Select>
        <ClusterChoice
          none={text.allClusters}
          value={scope.cluster ?? ""}
          onChange={({ target }) => go({ cluster: target.value })}
        />
        <Select
          name="period"
          label={usage.period}
          value={preset?.[0] ?? ""}
          onChange={({ target }) => go(periods[target.value] ?? {})}
        >
          <Options words={{ all: text.report.allTime, ...usage.periods }} />
        </Select>
        {(["start", "end"] as const).map((name) => (
          <DayField key={name} name={name} day={scope[name] ?? ""} onChange={(day) => go({ [name]: day })} />
        ))}
      </div>
      <Loaded query={report}>
        {(table) => <Hours table={table} by={table.by} csv={`/api/v1/gpu-report.csv?${csv}`} />}
      </Loaded>
    </>
  );
}

function Hours({ table, by, csv }: { table: GpuReportTable; by: ReportBy[]; csv: string }) {
  const text = useText();
  const usage = useUsageText();
  const common = useCommonText();
  const hours = useHours();
  if (!table.items.length) {
    const start = <LinkButton href="/admin/gpus/imports">{text.imports.title}</LinkButton>;
    return (
      <Card flush>
        <Empty icon={ChartColumn} title={usage.none} action={start}>
          {text.report.noneHint}
        </Empty>
      </Card>
    );
  }
  const part = (line: ReportLine, dimension: ReportBy) =>
    dimension === "model" && line.model === "untyped"
      ? text.certainties.untyped
      : line[dimension] || text.certainties.unknown;
  const lines = table.items.map((line, index) => ({
    ...line,
    id: String(index),
    name: by.map((dimension) => part(line, dimension)).join(" · "),
  }));
  const columns: Column<ReportLine>[] = [
    ...by.map((dimension, index) => ({
      title: text[dimension],
      cell: (line: ReportLine) => (
        <>
          {part(line, dimension)} {!index && line.simulated && <Badge>{common.simulated}</Badge>}
        </>
      ),
    })),
    { title: usage.hours, cell: (line) => hours(line.gpu_hours) },
    { title: usage.weighted, cell: (line) => (line.weighted_hours ? hours(line.weighted_hours) : "–") },
    { title: text.report.unweighted, cell: (line) => line.unweighted_hours > 0 && hours(line.unweighted_hours) },
  ];
  const settle = <Link href="/admin/gpus/names">{text.report.settle}</Link>;
  const totals = [
    [usage.hours, table.gpu_hours, lines.some((line) => line.simulated) ? usage.simulated : text.report.hoursHint],
    [usage.weighted, table.weighted_hours, text.report.weightedHint],
    [text.report.unweighted, table.unweighted_hours, table.unweighted_hours ? settle : text.report.allKnown],
  ] as const;
  const download = (
    <a className="button" href={withPageKey(csv)} download>
      <Download />
      CSV
    </a>
  );
  return (
    <>
      <dl className={usageStyles.totals}>
        {totals.map(([label, value, hint]) => (
          <div key={label} className="card">
            <dt className="muted">{label}</dt>
            <dd>
              <strong>{hours(value)}</strong>
              <div className="small muted">{hint}</div>
            </dd>
          </div>
        ))}
      </dl>
      <Bars lines={lines} />
      <Card
        title={text.report.table}
        description={table.left_out > 0 && text.report.leftOut(table.left_out)}
        actions={download}
        flush
      >
        <Table<(typeof lines)[number]> label={text.report.table} items={lines} columns={columns} />
      </Card>
    </>
  );
}
