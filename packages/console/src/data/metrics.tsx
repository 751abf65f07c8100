import { type Json, type JsonObject, parse } from "@weir/core";
import { type CatalogSource, type Metric, MetricSchema, metricSql } from "@weir/messages";
import { ConfirmButton, DialogButton, SchemaForm, Unconfirmed } from "@weir/react";
import type { ReactNode } from "react";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { Section } from "../ui/layout.tsx";
import { DESCRIPTION, Editable, SYNONYMS } from "./editable.tsx";

const AGGREGATES = {
  sum: "Sum",
  avg: "Average",
  min: "Least",
  max: "Greatest",
  count: "Count",
  count_distinct: "Count of distinct values",
};

const optionalText = (more: JsonObject): JsonObject => ({ type: "string", default: "", ...more });

const fieldsFor = ({ tables }: CatalogSource): Record<string, JsonObject> => ({
  name: optionalText({ examples: ["revenue"] }),
  table: { enum: tables.map(({ name }) => name) },
  aggregate: { oneOf: Object.entries(AGGREGATES).map(([name, title]) => ({ const: name, title })) },
  of: optionalText({ description: "A column, or an SQL expression. A count needs none" }),
  where: optionalText({ description: "The rows that count, as an SQL condition" }),
  datedBy: optionalText({ description: "The column that puts a row in a period" }),
  unit: optionalText({ examples: ["EUR"] }),
  synonyms: SYNONYMS,
  description: DESCRIPTION,
});

const isNamed = (metric: Metric, name: string | undefined): boolean =>
  metric.name.toLowerCase() === name?.toLowerCase();

/** An edit replaces the whole list of metrics, so each one starts from the list as it is now. */
async function changeMetrics(source: string, change: (metrics: Metric[]) => Metric[]): Promise<void> {
  const { metrics = [] } = await weir.sources.show(source);
  await weir.sources.edit({ name: source, metrics: change(metrics) });
}

/** Adds a metric, or changes some fields of the one that is named `editing`. It asks before it replaces another. */
function saveMetric(source: string, fields: JsonObject, isConfirmed: boolean, editing?: string): Promise<void> {
  return changeMetrics(source, (metrics) => {
    const old = metrics.find((metric) => isNamed(metric, editing));
    const given = Object.entries({ ...old, ...fields }).filter(([, value]) => value !== "");
    const saved = parse(MetricSchema, Object.fromEntries(given), { what: "The metric" });
    const namesake = metrics.find((metric) => metric !== old && isNamed(metric, saved.name));
    if (namesake && !isConfirmed)
      throw new Unconfirmed(`There is a metric named "${namesake.name}" already.`, "Replace");
    const others = metrics.filter((metric) => metric !== namesake);
    return old ? others.map((metric) => (metric === old ? saved : metric)) : [...others, saved];
  });
}

interface NewMetricProps {
  readonly source: CatalogSource;
  readonly name?: string;
  readonly submit: string;
  onSaved(): unknown;
}

export function NewMetric({ source, name, submit, onSaved }: NewMetricProps): ReactNode {
  const schema = { type: "object", properties: fieldsFor(source), required: ["table", "aggregate"] };
  const add = (filled: Json, isConfirmed: boolean): Promise<unknown> =>
    saveMetric(source.name, filled as JsonObject, isConfirmed).then(onSaved);
  return <SchemaForm schema={schema} value={{ name }} submit={submit} stale="sources" onSubmit={add} />;
}

export function Metrics({ source }: { readonly source: CatalogSource }): ReactNode {
  const { metrics = [] } = source;
  const mayEdit = useRole("developer");
  if (metrics.length === 0 && !mayEdit) return null;
  const adder = mayEdit && (
    <DialogButton label="Add a metric" icon="plus">
      {(close) => <NewMetric source={source} submit="Add it" onSaved={close} />}
    </DialogButton>
  );
  return (
    <Section title="Metrics" actions={adder}>
      {metrics.length === 0 && (
        <p className="muted">
          A metric gives a figure a name, such as revenue, so that every answer works it out alike.
        </p>
      )}
      <ul className="plain stack">
        {metrics.map((metric) => (
          <MetricCard key={metric.name} source={source} metric={metric} />
        ))}
      </ul>
    </Section>
  );
}

function MetricCard({ source, metric }: { readonly source: CatalogSource; readonly metric: Metric }): ReactNode {
  const { name, table, unit, datedBy, description, synonyms = [] } = metric;
  const facts = [
    `Over ${table}`,
    unit && `in ${unit}`,
    datedBy && `dated by ${datedBy}`,
    synonyms.length > 0 && `also called ${synonyms.join(", ")}`,
  ];
  const remover = (
    <ConfirmButton
      label="Remove"
      question={`Remove the metric "${name}"? Questions that use its name will no longer be answered.`}
      stale="sources"
      act={() => changeMetrics(source.name, (metrics) => metrics.filter((other) => !isNamed(other, name)))}
    />
  );
  return (
    <li className="card">
      <Editable
        subject={`the metric ${name}`}
        fields={fieldsFor(source)}
        value={metric}
        actions={remover}
        save={(changed, isConfirmed) => saveMetric(source.name, changed, isConfirmed, name)}
      >
        <strong>{name}</strong>
        {description && <p className="lines">{description}</p>}
        <span className="mono">{metricSql(metric, undefined)}</span>
        <p className="muted small">{facts.filter(Boolean).join(", ")}</p>
      </Editable>
    </li>
  );
}
