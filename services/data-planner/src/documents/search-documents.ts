import { createHash } from "node:crypto";
import { WeirError } from "@weir/core";
import { readsRestrictedRows } from "../access/row-conditions.ts";
import { columnsOf, expressionsOf } from "../plan/columns.ts";
import { column, type Expression, hasWindow, isIn } from "../plan/expression.ts";
import { inputOf, operatorsOf, type Plan, type PlanOf, pick, type Row, select } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { rewrite } from "../rules/rewrite.ts";
import type { FoundPassage, PassageIndex, Selection } from "./passage-index.ts";
import { isIndexed } from "./passage-indexes.ts";

const [FILE, POSITION] = ["passage file", "passage position"];
const MAX_TRIES = 5;
const MAX_UNNARROWED_PASSAGES = 500;

export interface RankedRow {
  readonly row: Row;
  readonly score: number;
  /** The passage's position in the input, or in its document, starting at 1. */
  readonly number: number;
}

/** A plan whose rows are each one passage of a scan, with that passage's key as two further columns. */
interface Keyed {
  readonly scan: PlanOf<"scan">;
  /** Builds the plan with these conditions on the two key columns, applied at the scan. */
  plan(conditions?: readonly Expression[]): Plan;
}

/**
 * Answers a `retrieve` over a document source from its index, with no need to read every passage. Filters and access
 * rules select the passages before they are ranked, and hold again when the best are read. Undefined where the input is
 * anything else, or the step does not read the passages' text.
 */
export async function searchDocuments(
  step: PlanOf<"retrieve">,
  count: number,
  { queryContext, rows }: { readonly queryContext: QueryContext; rows(logical: Plan): Promise<readonly Row[]> },
): Promise<RankedRow[] | undefined> {
  const input = keyed(inputOf(step));
  const read = columnsOf(inputOf(step)).filter(({ name }) => step.reads.includes(name));
  if (!input || !read.some(({ origin }) => origin?.column.name === "text")) return undefined;
  const { session, signal } = queryContext.ctx;
  const current = (check: readonly string[]): Promise<PassageIndex> =>
    queryContext.passageIndexes.current(session.tenant, input.scan.source, { signal, check });

  let index = await current([]);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const found = await index.search(step.query, {
      count,
      signal,
      selection: await selectionOf(input, index, queryContext),
    });
    const files = [...new Set(found.map(({ passage }) => passage.file))];
    const positions = [...new Set(found.map(({ passage }) => passage.position))];
    // The source uses its index on files only for a lone condition, so positions are filtered too only when the files
    // have many passages.
    const narrower = index.passagesIn(files) > MAX_UNNARROWED_PASSAGES ? [isIn(POSITION, positions)] : [];
    const best = files.length > 0 ? await rows(input.plan([isIn(FILE, files), ...narrower])) : [];
    const after = await current(files);
    if (after.version === index.version) return ranked(found, best);
    index = after;
  }
  const message = `The documents of "${input.scan.source.name}" keep changing. Ask again once they are written.`;
  throw new WeirError("conflict", message, { retryable: true });
}

function ranked(found: readonly FoundPassage[], rows: readonly Row[]): RankedRow[] {
  const byKey = new Map(rows.map((row) => [JSON.stringify(row.slice(-2)), row.slice(0, -2)]));
  return found.flatMap(({ passage: { file, position }, score }) => {
    const row = byKey.get(JSON.stringify([file, position]));
    return row ? { row, score, number: position } : [];
  });
}

/** The passages that pass the input's filters and access rules, or undefined if all do. */
async function selectionOf(
  input: Keyed,
  index: PassageIndex,
  queryContext: QueryContext,
): Promise<Selection | undefined> {
  const plan = rewrite(pick(input.plan(), [FILE, POSITION])).plan;
  if (!readsRestrictedRows(plan) && !operatorsOf(plan).some(({ kind }) => kind === "select")) return undefined;
  const { source, table } = input.scan;
  const basis = [source.revision, table.rowConditions, table.rowConditions && queryContext.ctx.session.principal];
  const operators = JSON.stringify(plan, (field, value) =>
    field === "source" || field === "table" ? undefined : value,
  );
  const key = createHash("sha256").update(JSON.stringify(basis)).update(operators).digest("base64");
  return index.select(key, async () =>
    (await queryContext.probe(plan)).map(([file, position]) => ({ file: String(file), position: Number(position) })),
  );
}

function keyed(plan: Plan): Keyed | undefined {
  if (plan.kind === "fetch") return keyed(plan.pushed);
  if (plan.kind === "scan") return isIndexed(plan.table) ? keyedScan(plan) : undefined;
  if (plan.kind !== "select" && plan.kind !== "project" && plan.kind !== "sort") return undefined;
  const below = keyed(inputOf(plan));
  // A sort can be dropped, since the search orders the rows by rank anyway.
  if (!below || plan.kind === "sort") return below;
  if (expressionsOf(plan).some(hasWindow)) return undefined;
  const keys = [FILE, POSITION].map((name) => ({ name, expression: column(name) }));
  const widened = plan.kind === "project" ? { ...plan, columns: [...plan.columns, ...keys] } : plan;
  return { scan: below.scan, plan: (conditions) => ({ ...widened, inputs: [below.plan(conditions)] }) };
}

function keyedScan(scan: PlanOf<"scan">): Keyed {
  const keys = scan.table.columns.flatMap((own) => {
    const name = { file: FILE, position: POSITION }[own.name];
    return name ? { name, column: own } : [];
  });
  const whole: Plan = { ...scan, columns: [...scan.columns, ...keys] };
  return { scan, plan: (conditions = []) => select(whole, conditions) };
}
