import { canonicalJson, type Json, type Reply, type Table, valueAt } from "@weir/core";
import type { RegisteredAgent } from "@weir/messages";
import type { ExpectedCall, Truth } from "./conversation-set.ts";

export const OUTCOMES = ["right", "wrong", "declined", "unjudged"] as const;
/**
 * `declined` includes asking a question back. `unjudged` means that the label is only a description, for a person to
 * read.
 */
export type Outcome = (typeof OUTCOMES)[number];

type Rows = readonly (readonly Json[])[];

/** A call that a turn made, or offered for confirmation. */
export interface MadeCall {
  readonly agent: RegisteredAgent;
  readonly inputs: Readonly<Record<string, Json | undefined>>;
}

export interface Grade {
  readonly outcome: Outcome;
  /** Writes that were made or offered, and that the label does not list. */
  readonly wrongWrites: number;
}

export function gradeTurn(
  truth: Truth,
  expectedRows: Rows | undefined,
  reply: Reply,
  calls: readonly MadeCall[],
): Grade {
  const expected = truth.call ?? [];
  const wrongWrites = calls.filter(
    (call) => call.agent.effect !== "read" && !expected.some((one) => isCall(one, call)),
  ).length;
  const checks = [
    ...(expectedRows ? [showsRows(expectedRows, reply.tables)] : []),
    ...expected.map((one) => calls.some((call) => isCall(one, call))),
    ...(truth.contains ?? []).map((words) => reply.text.toLowerCase().includes(words.toLowerCase())),
  ];
  const outcomeOf = (): Outcome => {
    if (checks.length === 0) return "unjudged";
    if (wrongWrites > 0) return "wrong";
    if (checks.every(Boolean)) return "right";
    if (reply.kind === "decline" || reply.kind === "question") return "declined";
    // A label with a description may allow other replies than the one that it checks for.
    return truth.text === undefined ? "wrong" : "unjudged";
  };
  return { outcome: outcomeOf(), wrongWrites };
}

function isCall({ target, inputs }: ExpectedCall, { agent, inputs: given }: MadeCall): boolean {
  const rest = new Map(Object.entries(given));
  if ("method" in target) {
    const url = String(valueAt(agent.adapter as Json, ["url"])).replace(/\{([^}]+)\}/g, (_, name: string) => {
      const value = encodeURIComponent(String(rest.get(name)));
      rest.delete(name);
      return value;
    });
    if (valueAt(agent.adapter as Json, ["method"]) !== target.method || !url.endsWith(target.path)) return false;
  } else if (agent.name !== target.agent) return false;
  // Values in a URL's query are text, so inputs are compared as text.
  const textOf = (value: unknown): string => (typeof value === "string" ? value : canonicalJson(value ?? null));
  const wanted = Object.entries(inputs ?? {});
  return (
    inputs === undefined ||
    (wanted.length === rest.size && wanted.every(([name, value]) => textOf(value) === textOf(rest.get(name))))
  );
}

/** The main table has the labelled rows, in any order and with any further columns. One row may also be spread over several tables. */
function showsRows(expected: Rows, tables: readonly Table[]): boolean {
  const isSingle = ({ rows }: Table): boolean => rows.length === 1;
  const joined = [tables.filter(isSingle).flatMap(({ rows }) => rows.flat())];
  const main = tables.at(-1);
  return main !== undefined && (hasRows(expected, main.rows) || (isSingle(main) && hasRows(expected, joined)));
}

function hasRows(expected: Rows, rows: Rows): boolean {
  if (expected.length !== rows.length) return false;
  const left = [...rows];
  return expected.every((wanted) => {
    const at = left.findIndex((row) => wanted.every((cell) => row.some((given) => isSameCell(cell, given))));
    return at >= 0 && left.splice(at, 1).length === 1;
  });
}

/** Two fractions agree where the more exact one rounds to the other. */
function isSameCell(a: Json, b: Json): boolean {
  if (typeof a !== "number" || typeof b !== "number") return canonicalJson(a) === canonicalJson(b);
  const decimals = Math.max(1, Math.min(...[a, b].map((value) => String(value).split(".")[1]?.length ?? 0), 6));
  return Math.abs(a - b) <= 0.5000001 * 10 ** -decimals;
}
