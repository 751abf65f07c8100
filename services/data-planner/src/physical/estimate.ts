import type { SourceKind } from "@weir/messages";
import { MAX_BATCH_CHARACTERS, MAX_BATCH_ROWS } from "../model/prompt-rows.ts";
import { type Column, columnNamed, columnsOf, keyPairsOf } from "../plan/columns.ts";
import { type Expression, subjectOf } from "../plan/expression.ts";
import { conditionsIn, inputOf, type Plan, type PlanOf } from "../plan/plan.ts";

/** What is assumed where the catalog has no figure. */
const DEFAULTS = {
  tableRows: 100_000,
  selectivity: 1 / 3,
  equalitySelectivity: 0.1,
  answerRows: 10,
  neighbours: 3,
  textLength: 40,
};
const MS = { scannedRow: 0.0001, movedRow: 0.002, localRow: 0.0005, sentKey: 0.002, search: 10, modelCall: 2000 };
const ROUND_TRIP_MS: Partial<Record<SourceKind, number>> = { sqlite: 1, files: 5, text: 5 };
const SERVER_ROUND_TRIP_MS = 3;
const MODEL_QUALITY = 0.85;
const PROMPT_CHARACTERS = 400;
const ANSWER_TOKENS = 150;

export interface Figures {
  readonly rows: number;
  readonly costUsd: number;
  readonly latencyMs: number;
  readonly quality: number;
}

export type PriceCall = (promptCharacters: number, answerTokens: number) => number;

/** Estimates the rows, cost and time of a physical plan, including its inputs. */
export function estimate(plan: Plan, price: PriceCall): Figures {
  const { calls, characters } = modelUse(plan);
  const inputs = plan.inputs.map((input) => estimate(input, price));
  const costUsd = calls > 0 ? calls * price(PROMPT_CHARACTERS + characters / calls, ANSWER_TOKENS) : 0;
  const byModel = calls > 0 || plan.kind === "native";
  return {
    rows: rowsOf(plan),
    costUsd: inputs.reduce((sum, input) => sum + input.costUsd, costUsd),
    latencyMs: inputs.reduce((sum, input) => sum + input.latencyMs, calls * MS.modelCall + workMs(plan)),
    quality: inputs.reduce((product, input) => product * input.quality, byModel ? MODEL_QUALITY : 1),
  };
}

export function rowsOf(plan: Plan): number {
  const [first = 0, ...others] = plan.inputs.map(rowsOf);
  switch (plan.kind) {
    case "scan":
      return plan.table.rows ?? DEFAULTS.tableRows;
    case "rows":
      return plan.rows.length;
    case "fetch":
      return rowsOf(plan.pushed);
    case "select":
      return first * combinedSelectivity(plan.conditions.map((condition) => selectivity(condition, columnsOf(plan))));
    case "join":
      return joinedRows(plan, first, others[0] ?? 0);
    case "aggregate":
      return plan.groups.length === 0 ? 1 : distinctRows(columnsOf(plan).slice(0, plan.groups.length), first);
    case "distinct":
      return distinctRows(columnsOf(plan), first);
    case "limit":
    case "top":
    case "retrieve":
      return Math.min(plan.count, first);
    case "union":
      return others.reduce((sum, rows) => sum + rows, first);
    case "expand":
      return Math.max(1, first) * (1 + DEFAULTS.neighbours);
    case "discover":
      return plan.count;
    case "q2nl":
    case "native":
      return DEFAULTS.answerRows;
    case "resolve":
    case "summarize":
    case "compare":
      return 1;
    default:
      return first;
  }
}

function distinctValues({ origin }: Column): number | undefined {
  const profile = origin?.column.profile;
  if (!profile?.distinct) return undefined;
  // If nearly all sampled values are distinct, assume that the column has as many distinct values as the table has
  // rows.
  const grows = profile.distinct > 0.9 * profile.sampled;
  return grows ? Math.max(profile.distinct, origin?.table.rows ?? 0) : profile.distinct;
}

function distinctRows(columns: readonly Column[], rows: number): number {
  return Math.min(
    rows,
    columns.reduce((product, column) => product * (distinctValues(column) ?? rows), 1),
  );
}

/**
 * Combines the selectivities of several conditions. They are seldom independent, so each further one has half the
 * weight of the one before.
 */
function combinedSelectivity(shares: readonly number[]): number {
  return shares.toSorted((a, b) => a - b).reduce((product, share, index) => product * share ** (2 ** -index), 1);
}

function selectivity(condition: Expression, columns: readonly Column[]): number {
  const subject = subjectOf(condition);
  const values = subject === undefined ? undefined : distinctValues(columnNamed(columns, subject));
  const oneValue = values ? 1 / values : DEFAULTS.equalitySelectivity;
  const shares = (): number[] => condition.operands.map((operand) => selectivity(operand, columns));
  switch (condition.kind) {
    case "compare":
      return condition.operator === "=" ? oneValue : condition.operator === "<>" ? 1 - oneValue : DEFAULTS.selectivity;
    case "in":
      return Math.min(1, condition.values.length * oneValue);
    case "sent":
      return Math.min(values ? 1 : DEFAULTS.selectivity, condition.expected * oneValue);
    case "and":
      return combinedSelectivity(shares());
    case "or":
      return 1 - shares().reduce((product, share) => product * (1 - share), 1);
    case "not":
      return 1 - (shares()[0] ?? 0);
    default:
      return DEFAULTS.selectivity;
  }
}

function joinedRows(join: PlanOf<"join">, left: number, right: number): number {
  const [pair] = keyPairsOf(join);
  const keys = pair ? Math.max(1, distinctRows([pair[0]], left), distinctRows([pair[1]], right)) : 1;
  const matches = (left * right) / keys;
  if (join.type === "inner") return matches;
  if (join.type === "semi") return Math.min(left, matches);
  return join.type === "anti" ? left : Math.max(left, matches);
}

/** Estimates how many rows the source scans. A filter on the first column of an index avoids a full scan. */
function scannedRows(plan: Plan): number {
  if (plan.kind === "scan") return rowsOf(plan);
  const table = plan.inputs[0];
  if (plan.kind !== "select" || table?.kind !== "scan")
    return plan.inputs.reduce((sum, input) => sum + scannedRows(input), 0);
  const indexed = [table.table.primaryKey[0], ...table.table.indices.map(({ columns }) => columns[0])];
  const seeks = plan.conditions.some(
    (condition) =>
      ["compare", "in", "sent"].includes(condition.kind) &&
      table.columns.some(({ name, column }) => name === subjectOf(condition) && indexed.includes(column.name)),
  );
  return rowsOf(seeks ? plan : table);
}

function workMs(plan: Plan): number {
  const roundTrip = (kind: SourceKind): number => ROUND_TRIP_MS[kind] ?? SERVER_ROUND_TRIP_MS;
  switch (plan.kind) {
    case "fetch": {
      const keys = conditionsIn(plan).reduce(
        (sum, condition) => sum + (condition.kind === "sent" ? condition.expected : 0),
        0,
      );
      return (
        roundTrip(plan.source.connection.kind) +
        scannedRows(plan.pushed) * MS.scannedRow +
        rowsOf(plan) * MS.movedRow +
        keys * MS.sentKey
      );
    }
    case "native":
      return plan.tables.reduce(
        (ms, { rows = DEFAULTS.tableRows }) => ms + rows * MS.scannedRow,
        roundTrip(plan.source.connection.kind),
      );
    case "expand":
      return plan.hops * roundTrip(plan.source.connection.kind);
    case "discover":
    case "retrieve":
      return MS.search;
    default:
      return plan.inputs.reduce((ms, input) => ms + rowsOf(input) * MS.localRow, 0);
  }
}

function modelUse(plan: Plan): { calls: number; characters: number } {
  if (plan.kind === "q2nl") return { calls: 1, characters: plan.question.length };
  if (!("instruction" in plan)) return { calls: 0, characters: 0 };
  const input = inputOf(plan);
  const read = plan.reads.map((name) => columnNamed(columnsOf(input), name));
  const rows = plan.kind === "annotate" || plan.kind === "cluster" ? distinctRows(read, rowsOf(input)) : rowsOf(input);
  const characters =
    rows *
    read.reduce(
      (sum, { name, origin }) => sum + name.length + (origin?.column.profile?.meanLength ?? DEFAULTS.textLength),
      0,
    );
  const batches = Math.ceil(Math.max(rows / MAX_BATCH_ROWS, characters / MAX_BATCH_CHARACTERS));
  return { calls: batches + (plan.kind === "cluster" || plan.kind === "compare" ? 1 : 0), characters };
}
