import { capabilitiesOf, type NativeQuery, type Scalar } from "@weir/connectors";
import { isLongNumeral } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import { type Column, columnNamed, columnsOf, familyOf, mayHold, typeOf } from "../plan/columns.ts";
import { type Expression, numeral, subjectOf } from "../plan/expression.ts";
import { conditionsIn, type Plan } from "../plan/plan.ts";
import { constantOf, type Lookup, toLookup } from "./lookup.ts";
import { tableScansOf } from "./table-scans.ts";
import { toCypher } from "./to-cypher.ts";
import { toPipeline } from "./to-pipeline.ts";
import { toSql } from "./to-sql.ts";

/** The join keys to send to a source, by the name that the plan's `sent` condition uses for them. */
export type SentKeys = ReadonlyMap<string, readonly Scalar[]>;

/** The query by which a source runs its part of a plan, with as many of the sent keys as it can bind. */
export function toNative(source: CatalogSource, pushed: Plan, keys: SentKeys): NativeQuery {
  const { language, dialect, pushdown } = capabilitiesOf(source);
  const listed = conditionsIn(pushed);
  let room = listed.reduce((left, part) => left - (part.kind === "in" ? part.values.length : 0), pushdown.maxParams);
  const bind = (condition: Expression, plan: Plan): Expression[] => {
    if (condition.kind !== "sent") return [condition];
    const receiver = columnNamed(columnsOf(plan), subjectOf(condition) as string);
    const values = keys.get(condition.keys)?.filter((key) => mayHold(receiver, key));
    if (!values || values.length > room) return [];
    room -= values.length;
    return [{ kind: "in", values, operands: condition.operands }];
  };
  const visit = (plan: Plan): Plan => {
    const inputs = plan.inputs.map(visit);
    if (plan.kind !== "select") return { ...plan, inputs };
    const conditions = plan.conditions.flatMap((condition) => bind(condition, plan));
    return { ...plan, inputs, conditions: conditions.map((condition) => withLongNumbers(condition, columnsOf(plan))) };
  };
  const plan = visit(pushed);
  if (dialect === "duckdb") return { ...toSql(plan, dialect), scans: tableScansOf(plan) };
  if (dialect) return toSql(plan, dialect);
  if (language === "mongodb") return toPipeline(toLookup(plan));
  return language === "cypher" ? toCypher(toLookup(plan)) : toScan(toLookup(plan));
}

/**
 * Turns long numeric strings that are compared with a number column into numerals. If they were bound as text, some
 * engines would round them.
 */
function withLongNumbers(condition: Expression, columns: readonly Column[]): Expression {
  const [subject, other] = condition.operands;
  const isOfNumbers = (): boolean => subject !== undefined && familyOf(typeOf(subject, columns)) === "number";
  if (condition.kind === "in") return { ...condition, ofNumbers: isOfNumbers() };
  if (condition.kind === "compare" && other?.kind === "value" && isLongNumeral(other.value) && isOfNumbers())
    return { ...condition, operands: [subject as Expression, numeral(other.value)] };
  return { ...condition, operands: condition.operands.map((operand) => withLongNumbers(operand, columns)) };
}

function toScan({ table, columns, conditions }: Lookup): NativeQuery {
  const where = new Map<string, readonly Scalar[]>();
  for (const condition of conditions) {
    const name = subjectOf(condition) as string;
    const values =
      condition.kind === "in" ? condition.values : condition.operands.flatMap((part) => constantOf(part) ?? []);
    where.set(name, where.get(name)?.filter((value) => values.includes(value)) ?? values);
  }
  return {
    language: "scan",
    table: table.name,
    columns: columns.map(({ name }) => name),
    where: Object.fromEntries(where),
  };
}

/** Formats a native query for display. */
export function printNative(query: NativeQuery): { query: string; parameters: readonly Scalar[] } {
  switch (query.language) {
    case "sql":
      return { query: query.text, parameters: query.params ?? [] };
    case "cypher":
      return { query: query.text, parameters: Object.values(query.params ?? {}).flat() as Scalar[] };
    case "mongodb":
      return { query: `${query.table}.aggregate(${JSON.stringify(query.pipeline)})`, parameters: [] };
    case "scan":
      return { query: `scan ${query.table} where ${JSON.stringify(query.where ?? {})}`, parameters: [] };
    case "prompt":
      return { query: query.question, parameters: [] };
  }
}
