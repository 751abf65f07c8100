import { type Failure, toFailure, valueAt } from "@weir/core";
import { DeclineDetailsSchema, type QueryPlan, type QueryResult } from "@weir/messages";
import { type Action, count, duration, Grid, Icon, Problem, SchemaForm, TableView, usd, useAction } from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { Section } from "../ui/layout.tsx";
import { clarified } from "./clarified.ts";
import { queryTyped } from "./query-typed.ts";
import { TeachButton } from "./teach.tsx";

const MAX_ROWS = 1_000;
const INDENT_PX = 16;

const REPLY_FORM = {
  type: "object",
  properties: { reply: { type: "string", title: "Your answer" } },
  required: ["reply"],
};

interface Outcome {
  readonly question: string;
  readonly result?: QueryResult;
  /**
   * Set if the data planner asked for clarification or declined the question. Any other failure is the action's error.
   */
  readonly unread?: Failure;
}

export function useAsk(sources: string[] | undefined): Action<Outcome, string> {
  return useAction(async (question: string): Promise<Outcome> => {
    try {
      const options = { sources, analyze: true, maxRows: MAX_ROWS };
      return { question, result: await queryTyped(question, (form) => weir.query({ ...form, ...options })) };
    } catch (error) {
      const unread = toFailure(error);
      if (unread.code === "ambiguous_question" || unread.code === "cannot_answer") return { question, unread };
      throw error;
    }
  });
}

/** Asks one source, or all, in words or in SQL, and shows how the answer was found. */
export function AskData({ source }: { readonly source?: string }): ReactNode {
  const [text, setText] = useState("");
  const sources = source ? [source] : undefined;
  const asking = useAsk(sources);
  const ask = (question: string): void => {
    setText(question);
    asking.start(question);
  };
  return (
    <Section title={source ? "Ask it a question" : "Ask all sources a question"}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          ask(text);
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
          tables, and to describe them.
        </p>
      )}
      <AskOutcome asking={asking} sources={sources} showsPlan onAsk={ask} />
    </Section>
  );
}

interface AskOutcomeProps {
  readonly asking: Action<Outcome, string>;
  readonly sources: readonly string[] | undefined;
  /** Whether an answer's data plan starts unfolded. */
  readonly showsPlan?: boolean;
  onAsk(question: string): void;
}

/**
 * Shows the outcome of a question: an answer, a request for clarification with its choices, or a decline with ways to
 * fix it.
 */
export function AskOutcome({ asking: { data, error }, sources, showsPlan = false, onAsk }: AskOutcomeProps): ReactNode {
  const mayTeach = useRole("developer");
  if (data?.result) return <Answer result={data.result} showsPlan={showsPlan} />;
  if (!data?.unread) return <Problem error={error} />;
  const { question, unread } = data;
  const { unplaced = [], suggestions = [] } = DeclineDetailsSchema.partial().safeParse(unread.details).data ?? {};
  const isQuestionBack = unread.code === "ambiguous_question";
  return (
    <>
      {isQuestionBack ? (
        <div className="notice" role="status">
          <Icon name="chat" />
          <span className="grow">{unread.message}</span>
        </div>
      ) : (
        <Problem error={unread} />
      )}
      <div className="row wrap">
        {mayTeach && !isQuestionBack && (
          <TeachButton word={unplaced[0]} question={question} among={sources} onTaught={() => onAsk(question)} />
        )}
        {suggestions.map((suggestion) => (
          <button key={suggestion} type="button" className="chip" onClick={() => onAsk(suggestion)}>
            {suggestion}
          </button>
        ))}
      </div>
      {isQuestionBack && (
        <div className="inline-form">
          <SchemaForm
            schema={REPLY_FORM}
            submit="Answer"
            onSubmit={async (filled) => onAsk(clarified(question, String(valueAt(filled, ["reply"])), suggestions))}
          />
        </div>
      )}
    </>
  );
}

function Answer({ result, showsPlan }: { readonly result: QueryResult; readonly showsPlan: boolean }): ReactNode {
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
      <details className="data-plan" open={showsPlan}>
        <summary>Data plan</summary>
        <div className="stack">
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
        </div>
      </details>
    </>
  );
}
