import { typeOfValue } from "@weir/connectors";
import { invariant } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import { columnsIn, type Expression, substitute } from "./expression.ts";
import { resultOperands, resultType } from "./functions.ts";
import { type ColumnAddress, inputOf, type Named, type Plan, type PlanOf } from "./plan.ts";

export interface Column {
  readonly name: string;
  /** Undefined if the type is known only once there are values. */
  readonly type: ColumnType | undefined;
  /** The catalog column that this one comes from, if its values are unchanged. */
  readonly origin?: ColumnAddress;
  /** The catalog column of which this one is the minimum or the maximum. */
  readonly extremeOf?: ColumnAddress;
  /** True if the column is, or derives from, one that must stay out of prompts. */
  readonly sensitive?: boolean;
  /** The names of the model-generated columns that this one derives from. */
  readonly fromModel?: readonly string[];
}

const known = new WeakMap<Plan, readonly Column[]>();

/** The output columns of an operator. */
export function columnsOf(plan: Plan): readonly Column[] {
  const columns = known.get(plan) ?? derive(plan);
  known.set(plan, columns);
  return columns;
}

export const namesOf = (plan: Plan): string[] => columnsOf(plan).map(({ name }) => name);

export function columnNamed(columns: readonly Column[], name: string): Column {
  const found = columns.find((candidate) => candidate.name === name);
  invariant(found, `the column ${name} is among ${columns.map((candidate) => candidate.name).join(", ")}`);
  return found;
}

const text = (name: string): Column => ({ name, type: "text" });
const byModel = (column: Column): Column => ({ ...column, fromModel: [column.name] });

function derive(plan: Plan): readonly Column[] {
  const input = plan.inputs.length > 0 ? columnsOf(inputOf(plan)) : [];
  switch (plan.kind) {
    case "scan":
      return plan.columns.map(({ name, column }) => {
        const origin = { source: plan.source, table: plan.table, column };
        return { name, type: column.type, origin, sensitive: column.sensitive };
      });
    case "fetch":
      return columnsOf(plan.pushed);
    case "project":
      return plan.columns.map((named) => computed(named, input));
    case "aggregate":
      return [...plan.groups, ...plan.measures].map((named) => computed(named, input));
    case "join":
      return plan.type === "semi" || plan.type === "anti" ? input : plan.inputs.flatMap(columnsOf);
    case "union":
    case "intersect":
    case "except":
      return input.map(({ name, type }, index) => {
        const merged = plan.inputs.map((branch) => columnsOf(branch)[index] as Column);
        return { ...madeFrom(merged), name, type: merged.every((other) => other.type === type) ? type : undefined };
      });
    case "sql":
      return plan.columns.map((column) => ({ ...madeFrom(plan.inputs.flatMap(columnsOf)), ...column }));
    case "rows":
      return plan.columns;
    case "native":
      return [];
    case "discover":
      return [text("source"), text("table"), text("description"), { name: "score", type: "number" }];
    case "resolve":
      return [{ name: plan.name, type: plan.within.column.type }];
    case "expand":
      return [text(plan.name), { name: plan.distance, type: "integer" }];
    case "retrieve":
      return [...input, { name: "score", type: "number" }, text("citation")];
    case "q2nl":
      return plan.columns.map(({ type }, index) => byModel({ name: plan.names[index] as string, type }));
    case "annotate":
      return [...input, ...plan.adds.map(({ name, type }) => byModel({ name, type }))];
    case "cluster":
      return [...input, byModel(text(plan.name))];
    case "summarize":
    case "compare":
      return [byModel(text("answer")), text("citations")];
    case "select":
    case "sort":
    case "limit":
    case "top":
    case "distinct":
      return input;
  }
}

function madeFrom(columns: readonly Column[]): Pick<Column, "sensitive" | "fromModel"> {
  return {
    sensitive: columns.some((used) => used.sensitive),
    fromModel: columns.flatMap((used) => used.fromModel ?? []),
  };
}

function computed({ name, expression }: Named, input: readonly Column[]): Column {
  if (expression.kind === "column") return { ...columnNamed(input, expression.name), name };
  const used = columnsIn(expression).map((other) => columnNamed(input, other));
  return { ...madeFrom(used), name, type: typeOf(expression, input), extremeOf: storedAs(expression, input) };
}

/** The catalog column whose stored values an expression returns, directly or as their minimum or maximum. */
export function storedAs(expression: Expression, input: readonly Column[]): ColumnAddress | undefined {
  if (expression.kind === "column") {
    const { origin, extremeOf } = columnNamed(input, expression.name);
    return origin ?? extremeOf;
  }
  const isExtreme = expression.kind === "measure" && (expression.measure === "min" || expression.measure === "max");
  return isExtreme ? storedAs(expression.operands[0] as Expression, input) : undefined;
}

export function typeOf(expression: Expression, input: readonly Column[]): ColumnType | undefined {
  switch (expression.kind) {
    case "column":
      return columnNamed(input, expression.name).type;
    case "value":
      return typeOfValue(expression.value);
    case "numeral":
      return /^-?\d+$/.test(expression.digits) ? "integer" : "number";
    case "call": {
      const given = resultOperands(expression.name, expression.operands);
      const typed = given.filter((operand) => operand.kind !== "value" || operand.value !== null);
      return resultType(
        expression.name,
        typed.map((operand) => typeOf(operand, input)),
      );
    }
    case "sql":
      return expression.type;
    case "measure":
      if (expression.measure === "count") return "integer";
      return expression.measure === "avg" ? "number" : typeOf(expression.operands[0] as Expression, input);
    default:
      return "boolean";
  }
}

/** The columns that an operator itself reads from its inputs. */
export function readsOf(plan: Plan): readonly string[] {
  if (plan.kind === "compare") return [...plan.reads, plan.by];
  return "reads" in plan ? plan.reads : columnsIn(...expressionsOf(plan));
}

export function expressionsOf(plan: Plan): readonly Expression[] {
  if (plan.kind === "select") return plan.conditions;
  if (plan.kind === "join") return plan.on;
  if (plan.kind === "sort" || plan.kind === "top") return plan.keys.map(({ expression }) => expression);
  if (plan.kind === "project") return plan.columns.map(({ expression }) => expression);
  return plan.kind === "aggregate" ? [...plan.groups, ...plan.measures].map(({ expression }) => expression) : [];
}

/** A copy of the operator with `substitute` applied to its conditions, projections, groups and measures. */
export function substituteIn(plan: Plan, replace: (part: Expression) => Expression | undefined): Plan {
  const each = (expressions: readonly Expression[]): Expression[] => expressions.map((one) => substitute(one, replace));
  const within = <Holder extends { expression: Expression }>(holders: readonly Holder[]): Holder[] =>
    holders.map((holder) => ({ ...holder, expression: substitute(holder.expression, replace) }));
  if (plan.kind === "select") return { ...plan, conditions: each(plan.conditions) };
  if (plan.kind === "join") return { ...plan, on: each(plan.on) };
  if (plan.kind === "project") return { ...plan, columns: within(plan.columns) };
  return plan.kind === "aggregate" ? { ...plan, groups: within(plan.groups), measures: within(plan.measures) } : plan;
}

/** Whether a plan gives exactly one row, whatever the data. */
export function isOneRow(plan: Plan): boolean {
  if (plan.kind === "fetch") return isOneRow(plan.pushed);
  return plan.kind === "project" ? isOneRow(inputOf(plan)) : plan.kind === "aggregate" && plan.groups.length === 0;
}

/** Whether an expression reads only this plan's output columns. */
export function isOver(expression: Expression, plan: Plan): boolean {
  const names = namesOf(plan);
  return columnsIn(expression).every((name) => names.includes(name));
}

/** The columns that a join requires to be equal, the left input's first. */
export function keyPairsOf(join: PlanOf<"join">): (readonly [Column, Column])[] {
  const [left = [], right = []] = join.inputs.map(columnsOf);
  return join.on.flatMap((condition) => {
    if (condition.kind !== "compare" || condition.operator !== "=") return [];
    const names = condition.operands.flatMap((operand) => (operand.kind === "column" ? [operand.name] : []));
    const [a, b] = [left, right].map((side) => side.find(({ name }) => names.includes(name)));
    return a && b ? [[a, b] as const] : [];
  });
}

/** The family of a type. Values of one family compare the same way in every source. */
export function familyOf(type: ColumnType | undefined): "string" | "number" | "boolean" | undefined {
  if (type === "integer" || type === "number") return "number";
  if (type === "text") return "string";
  return type === "boolean" ? "boolean" : undefined;
}

const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Whether the column's source would accept a comparison of the column with this value. */
export function mayHold(column: Column | undefined, value: unknown): boolean {
  return column?.origin?.column.nativeType !== "uuid" || UUID.test(String(value));
}
