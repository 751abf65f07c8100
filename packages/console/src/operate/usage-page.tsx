import { useQuery } from "@tanstack/react-query";
import type { JsonObject } from "@weir/core";
import type { SpendReport, UsageLine } from "@weir/messages";
import { Chart, count, Empty, Grid, Loaded, usd } from "@weir/react";
import { type ReactNode, useMemo, useState } from "react";
import { weir } from "../shell/client.ts";
import { Facts, PageHeader, Section, Toggle } from "../ui/layout.tsx";
import { withRest } from "./with-rest.ts";

const DAY_MS = 24 * 60 * 60_000;
const EVERY_MS = 5_000;
const PERIODS = { 7: "7 days", 30: "30 days", 90: "90 days" };

/** The last `days` dates in UTC, ending with today. */
const lastDays = (days: number): string[] =>
  Array.from({ length: days }, (_, at) => new Date(Date.now() - (days - 1 - at) * DAY_MS).toISOString().slice(0, 10));

export default function UsagePage(): ReactNode {
  const [period, setPeriod] = useState("30");
  const days = useMemo(() => lastDays(Number(period)), [period]);
  const usage = useQuery({
    queryKey: ["usage", days[0]],
    queryFn: () => weir.usage({ from: days[0] }),
    refetchInterval: EVERY_MS,
  });
  return (
    <>
      <PageHeader title="Usage" about="What models and paid agents have cost, by UTC day">
        <Toggle label="Period" options={PERIODS} value={period} onChange={setPeriod} />
      </PageHeader>
      <div className="page">
        <Loaded query={usage}>
          {(report) =>
            report.calls === 0 ? (
              <Empty icon="chart" title={`Nothing was spent in ${period} days`}>
                A call appears here when it uses a model's tokens, or when its agent charges for it.
              </Empty>
            ) : (
              <Report report={report} days={days} />
            )
          }
        </Loaded>
      </div>
    </>
  );
}

function chartOf({ days: spent, costUsd }: SpendReport, days: readonly string[]): JsonObject {
  // If nothing cost money, as with a local model, chart tokens instead.
  const [field, format] = costUsd > 0 ? (["costUsd", "$~r"] as const) : (["tokens", "~s"] as const);
  const values = days.map((day) => ({ day, amount: spent.find(({ name }) => name === day)?.[field] ?? 0 }));
  return {
    title: costUsd > 0 ? "Cost by day" : "Tokens by day",
    data: { values },
    mark: "bar",
    encoding: {
      x: {
        field: "day",
        timeUnit: "utcyearmonthdate",
        type: "ordinal",
        axis: { title: null, format: "%b %-d", labelAngle: 0, labelOverlap: true, labelSeparation: 24 },
        title: "Day",
      },
      y: { field: "amount", type: "quantitative", axis: { title: null, format } },
    },
  };
}

function Report({ report, days }: { readonly report: SpendReport; readonly days: readonly string[] }): ReactNode {
  const { costUsd, tokens, calls, overcharged, agents, models, users } = report;
  const chart = useMemo(() => chartOf(report, days), [report, days]);
  return (
    <>
      <Facts
        large
        facts={{
          Cost: usd(costUsd),
          Tokens: count(tokens),
          "Metered calls": count(calls),
          "Charged more than declared": overcharged || undefined,
        }}
      />
      <Chart spec={chart} />
      {Object.entries({
        Agent: agents,
        Model: withRest(report, models, "No model"),
        User: withRest(report, users, "Operator"),
      }).map(
        ([by, lines]) =>
          lines.length > 0 && (
            <Section key={by} title={`By ${by.toLowerCase()}`}>
              <Grid<UsageLine>
                label={`Spend by ${by.toLowerCase()}`}
                rows={lines}
                first={10}
                columns={[
                  { name: by, cell: ({ name }) => name },
                  { name: "Calls", isFigure: true, cell: (line) => count(line.calls) },
                  { name: "Tokens", isFigure: true, cell: (line) => count(line.tokens) },
                  { name: "Cost", isFigure: true, cell: (line) => usd(line.costUsd) },
                ]}
              />
            </Section>
          ),
      )}
    </>
  );
}
