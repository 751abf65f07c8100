import { type Capabilities, capabilitiesOf, type Scalar } from "@weir/connectors";
import { isLongNumeral } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import { readsRestrictedRows } from "../access/row-conditions.ts";
import { templateOf } from "../native/function-templates.ts";
import {
  type Column,
  columnsOf,
  expressionsOf,
  familyOf,
  isOneRow,
  keyPairsOf,
  mayHold,
  typeOf,
} from "../plan/columns.ts";
import { type Expression, subjectOf } from "../plan/expression.ts";
import { inputOf, operatorsOf, type Plan, type PlanOf } from "../plan/plan.ts";

const OPAQUE_TEXT = /objectid/i;
const UTC_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,3})?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d/;

/** Whether a source can run this operator on top of inputs that it already runs, and give what DuckDB would. */
export function canPush(plan: Plan, source: CatalogSource): boolean {
  const capabilities = capabilitiesOf(source);
  const { pushdown, dialect, language } = capabilities;
  const columns = plan.inputs.flatMap(columnsOf);
  const expressions = expressionsOf(plan);
  // DuckDB can run any expression, except over restricted rows: conditions run in any order, so a failed cast could
  // quote a row that the asker may not read.
  const runsAnyExpression = dialect === "duckdb" && !readsRestrictedRows(plan);
  const isExpressible =
    runsAnyExpression || expressions.every((expression) => canExpress(expression, columns, capabilities));
  const renames = expressions.every(({ kind }) => kind === "column");
  // A source with no SQL applies filters, then DISTINCT, then LIMIT, in that order, and the last two at most once.
  const after = (...kinds: Plan["kind"][]): boolean =>
    !dialect && operatorsOf(inputOf(plan)).some(({ kind }) => kinds.includes(kind));
  if (after("aggregate")) return false;
  switch (plan.kind) {
    case "select":
      return pushdown.filter !== "none" && isExpressible && !after("limit");
    case "project":
      if (renames) return !(after("distinct") && expressions.length < columns.length);
      return (
        runsAnyExpression || expressions.every((one) => one.kind === "column" || canExpress(one, columns, capabilities))
      );
    case "join":
      return (
        pushdown.join &&
        isExpressible &&
        !plan.reading &&
        (keyPairsOf(plan).length > 0 || plan.inputs.some(isOneRow)) &&
        (plan.type !== "full" || dialect !== "mysql")
      );
    case "aggregate":
      if (!dialect) return pushdown.aggregate && !after("limit", "distinct") && isPlainGrouping(plan, columns);
      return isExpressible && plan.groups.every(({ expression }) => expression.kind !== "value");
    case "sort":
    case "top":
      return dialect !== undefined && renames && isExpressible;
    case "limit":
      return language !== "scan" && pushdown.limit && !after("limit");
    case "distinct":
      return language !== "scan" && columns.every(isScalar) && !after("limit");
    default:
      return false;
  }
}

/** Whether the aggregate groups by stored columns only, and computes only counts and numeric aggregates. */
function isPlainGrouping({ groups, measures }: PlanOf<"aggregate">, columns: readonly Column[]): boolean {
  const isStored = (one: Expression): boolean => one.kind === "column" && isScalar({ type: typeOf(one, columns) });
  const isPlain = (one: Expression): boolean =>
    one.kind === "measure" &&
    !one.distinct &&
    one.operands.every(
      (operand) => isStored(operand) && (one.measure === "count" || familyOf(typeOf(operand, columns)) === "number"),
    );
  return (
    measures.length > 0 &&
    groups.every(({ expression }) => isStored(expression)) &&
    measures.every(({ expression }) => isPlain(expression))
  );
}

const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);
const isScalar = ({ type }: Pick<Column, "type">): boolean => type !== "array" && type !== "json" && type !== "binary";

function canExpress(expression: Expression, columns: readonly Column[], capabilities: Capabilities): boolean {
  const { dialect, pushdown } = capabilities;
  const [subject, other] = expression.operands;
  const type = subject && typeOf(subject, columns);
  if (subject && subject.kind !== "column" && !canExpress(subject, columns, capabilities)) return false;
  const fits = (value: Scalar): boolean =>
    (typeof value === familyOf(type) && mayHold(own, value)) ||
    (familyOf(type) === "number" && isLongNumeral(value)) ||
    // SQLite keeps times as text of any layout, and stores with no SQL would compare a time with a text.
    (dialect !== undefined &&
      (type === "date" || (type === "timestamp" && (dialect !== "sqlite" || subject?.kind === "call"))) &&
      ISO_DATE.test(String(value)));
  // Some ids are only presented as text. Their source cannot order them or match patterns on them.
  const own = columns.find(({ name }) => name === subjectOf(expression));
  const isOpaque = OPAQUE_TEXT.test(own?.origin?.column.nativeType ?? "");
  const anyFilter = pushdown.filter === "any" && !isOpaque;
  const canExpressOperands = (): boolean =>
    expression.operands.every(
      (operand) => (operand === subject && operand.kind !== "column") || canExpress(operand, columns, capabilities),
    );
  switch (expression.kind) {
    case "column":
      return dialect !== undefined && isScalar({ type: typeOf(expression, columns) });
    case "compare":
      if (other?.kind === "value" && capabilities.language === "mongodb" && type === "timestamp")
        return UTC_TIME.test(String(other.value));
      if (other?.kind === "value") return fits(other.value) && (anyFilter || expression.operator === "=");
      if (!dialect && other?.kind === "numeral" && isLongNumeral(other.digits))
        return familyOf(type) === "number" && (anyFilter || expression.operator === "=");
      return (
        dialect !== undefined &&
        other !== undefined &&
        type !== undefined &&
        canExpressOperands() &&
        sameKind(type, typeOf(other, columns))
      );
    case "in":
      return type !== undefined && expression.values.every(fits) && expression.values.length <= pushdown.maxParams;
    case "sent":
      return true;
    case "spelled":
      return anyFilter && type === "text" && (dialect !== "sqlite" || expression.spellings.every(isAscii));
    case "like":
      if (!anyFilter || type !== "text") return false;
      // SQLite and MySQL ignore case whether asked to or not, and SQLite knows it only for ASCII.
      if (dialect === "sqlite") return expression.ignoreCase && expression.pieces.every(isAscii);
      return expression.ignoreCase || dialect !== "mysql";
    case "isNull":
      // PostgreSQL could not tell the type of a parameter here.
      return anyFilter && subject?.kind !== "value" && type !== undefined && isScalar({ type });
    case "and":
    case "or":
      return anyFilter && canExpressOperands();
    case "not":
      return dialect !== undefined && canExpressOperands();
    case "measure":
      return (
        canExpressOperands() &&
        (expression.measure === "count" ||
          familyOf(type) === "number" ||
          (expression.measure.startsWith("m") && isOrdered(type, own)))
      );
    case "call":
      return (
        dialect !== undefined &&
        templateOf(expression.name, expression.operands.length, dialect) !== undefined &&
        typeOf(expression, columns) !== undefined &&
        // Only SQLite reads times from text as strictly as DuckDB does, and fails without quoting the text.
        (expression.name !== "timestamp" || dialect === "sqlite" || type !== "text" || subject?.kind === "value") &&
        (expression.name !== "local_time" || type === "timestamp") &&
        canExpressOperands()
      );
    case "value":
    case "numeral":
      return dialect !== undefined;
    case "sql":
      return false;
  }
}

function isOrdered(type: Column["type"], own: Column | undefined): boolean {
  return type === "date" || type === "timestamp" || (type === "text" && own?.origin?.column.nativeType !== "uuid");
}

function sameKind(a: Column["type"], b: Column["type"]): boolean {
  return a === b || (familyOf(a) !== undefined && familyOf(a) === familyOf(b));
}
