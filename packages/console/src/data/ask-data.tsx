import type { QueryPlan, QueryResult } from "@weir/messages";
import { count, duration, Grid, Problem, TableView, usd, useAction } from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { Section } from "../ui/layout.tsx";
import { queryTyped } from "./query-typed.ts";

const MAX_ROWS = 1_000;
const INDENT_PX = 16;

/** Asks one source, or all, in words or in SQL, and shows how the answer was found. */
export function AskData({ source }: { readonly source?: string }): ReactNode {
  const [text, setText] = useState("");
  const asking = useAction((asked: string) =>
    queryTyped(asked, (form) =>
      weir.query({ ...form, sources: source ? [source] : undefined, analyze: true, maxRows: MAX_ROWS }),
    ),
  );
  return (
    <Section title={source ? "Ask it a question" : "Ask all sources a question"}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          asking.start(text);
        }}
      >
        <input
          className="grow"
          required
          aria-label="Question"
          placeholder="A question in plain language, or a SELECT"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <button type="submit" className="primary" aria-disabled={asking.isPending}>
          {asking.isPending && <span className="spinner" />}
          Ask
        </button>
      </form>
      {!source && !asking.data && (
        <p className="muted">
          The answer comes with its data plan, and the query that each source was sent. Choose a source to see its
          tables and profiles.
        </p>
      )}
      <Problem error={asking.error} />
      {asking.data && <Answer result={asking.data} />}
    </Section>
  );
}

function Answer({ result }: { readonly result: QueryResult }): ReactNode {
  const { notes, resolved, queries } = result.provenance;
  const readings = [
    ...notes,
    ...resolved.map(({ phrase, values, via }) => `"${phrase}" stands for ${values.join(", ")} (${via}).`),
  ];
  return (
    <>
      <TableView table={result} />
      {readings.map((reading) => (
        <p key={reading} className="muted">
          {reading}
        </p>
      ))}
      <h3>Data plan</h3>
      <Grid<QueryPlan["operators"][number]>
        label="Data plan"
        rows={result.plan.operators}
        columns={[
          {
            name: "Operator",
            cell: ({ depth, operator, detail }) => (
              <div className="long" style={{ paddingLeft: depth * INDENT_PX }}>
                <strong>{operator}</strong> <span className="mono muted">{detail}</span>
              </div>
            ),
          },
          { name: "Rows projected", isFigure: true, cell: ({ projected }) => count(Math.round(projected.rows)) },
          { name: "Rows", isFigure: true, cell: ({ actual }) => (actual ? count(actual.rows) : "–") },
          { name: "Time", isFigure: true, cell: ({ actual }) => (actual ? duration(actual.latencyMs) : "–") },
          { name: "Cost", isFigure: true, cell: ({ actual }) => (actual ? usd(actual.costUsd) : "–") },
        ]}
      />
      {queries.map(({ source, query, parameters }, at) => (
        <details key={at}>
          <summary>The query sent to {source}</summary>
          <pre>{parameters.length > 0 ? `${query}\n${JSON.stringify(parameters)}` : query}</pre>
        </details>
      ))}
    </>
  );
}
