import { randomUUID } from "node:crypto";
import type { Scalar } from "@weir/connectors";
import { canonicalJson, exactNumber, isLongNumeral, ownValue } from "@weir/core";
import { type Column, columnsOf, familyOf, typeOf } from "../plan/columns.ts";
import {
  type Comparison,
  call,
  column,
  compare,
  type Expression,
  hasWindow,
  isNull,
  not,
  numeral,
  partsOf,
  value,
} from "../plan/expression.ts";
import type { Plan } from "../plan/plan.ts";
import { type AstExpression, type AstNode, argumentsOf, assertSupported, replaceNodes, sameName } from "./ast.ts";
import { constantOf, foldedTime, isLiteral } from "./constants.ts";
import type { Attachment, Field, Lowering, OuterQuery, Relation } from "./lowering.ts";
import { isModelFunction, type ModelCall, modelCall } from "./model-functions.ts";
import { portableCall, withTimesRead } from "./portable-call.ts";
import { compareTimes, type TimeContext } from "./times.ts";

/** Marks an operand in a printed expression. It is random, so that no literal holds it, and fixed, so that prints are cached. */
const HOLE = `hole_${randomUUID().replaceAll("-", "")}_`;

/** By DuckDB's name: the comparison, and its equivalent with the sides swapped. */
const COMPARISONS: Readonly<Record<string, readonly [Comparison, Comparison]>> = {
  COMPARE_EQUAL: ["=", "="],
  COMPARE_NOTEQUAL: ["<>", "<>"],
  COMPARE_LESSTHAN: ["<", ">"],
  COMPARE_GREATERTHAN: [">", "<"],
  COMPARE_LESSTHANOREQUALTO: ["<=", ">="],
  COMPARE_GREATERTHANOREQUALTO: [">=", "<="],
};
const LOGIC = {
  CONJUNCTION_AND: "and",
  CONJUNCTION_OR: "or",
  OPERATOR_NOT: "not",
  OPERATOR_IS_NULL: "isNull",
} as const;
const MEASURES = { count_star: "count", count: "count", sum: "sum", avg: "avg", min: "min", max: "max" } as const;

export interface Scope {
  /** The plans whose columns the expressions read. */
  readonly inputs: readonly Plan[];
  readonly fields: readonly Field[];
  /** The select list, whose aliases other clauses may use. */
  readonly selected?: readonly AstExpression[];
  /** The query around a subquery, whose columns it may read. */
  readonly outer?: OuterQuery;
}

export const scopeOf = ({ plan, fields }: Relation): Scope => ({ inputs: [plan], fields });

/** Turns the expressions of one SELECT into the plan's, and gathers their aggregates, subqueries and model calls. */
export class ExpressionLowering {
  /** The subqueries so far. The expressions read their results as columns. */
  readonly attachments: Attachment[] = [];
  readonly #lowering: Lowering;
  readonly #scope: Scope;
  readonly #aliases: Map<string, AstExpression>;
  readonly #calls = new Map<string, ModelCall>();
  readonly #aggregates = new Set<Expression>();
  readonly #lowered = new Map<AstExpression, Expression>();

  constructor(lowering: Lowering, scope: Scope) {
    this.#lowering = lowering;
    this.#scope = scope;
    this.#aliases = new Map(scope.selected?.flatMap((item) => (item.alias ? [[item.alias.toLowerCase(), item]] : [])));
  }

  /** Every column that the expressions lowered so far may read. */
  get columns(): Column[] {
    return [
      ...[...this.#scope.inputs, ...this.attachments.map(({ plan }) => plan)].flatMap(columnsOf),
      ...[...this.#calls.values()].flatMap(({ adds }) => adds),
      ...(this.#scope.outer?.columns ?? []),
    ];
  }

  get #times(): TimeContext {
    return { columns: this.columns, timeZone: this.#lowering.timeZone, fromModel: this.#lowering.fromModel };
  }

  isAggregate(expression: Expression): boolean {
    return this.#aggregates.has(expression);
  }

  /** Whether an expression holds an aggregate or a window. */
  readsOtherRows(expression: Expression): boolean {
    return hasWindow(expression) || partsOf(expression).some((part) => this.isAggregate(part));
  }

  /** The rows with a column for each model call so far. The rules later move cheaper work below them. */
  withModelColumns(rows: Plan): Plan {
    return [...this.#calls.values()].reduce<Plan>((input, asked) => ({ ...asked, inputs: [input] }), rows);
  }

  async all(nodes: readonly AstExpression[]): Promise<Expression[]> {
    const lowered: Expression[] = [];
    for (const node of nodes) lowered.push(await this.lower(node));
    return lowered;
  }

  async lower(node: AstExpression): Promise<Expression> {
    const lowered = this.#lowered.get(node) ?? (await this.#lower(node));
    this.#lowered.set(node, lowered);
    return lowered;
  }

  compare(left: Expression, operator: Comparison, right: Expression): Expression {
    return compareTimes(left, operator, right, this.#times);
  }

  constant(node: AstExpression | null | undefined): Scalar | undefined {
    return constantOf(node, this.#lowering);
  }

  fieldAt(path: readonly string[]): Field | undefined {
    // A nested field's name has dots in it, and a table may be named with its source.
    for (let cut = 0; cut < path.length; cut++) {
      const found = this.#scope.fields.filter(
        (field) =>
          sameName(field.heading, path.slice(cut).join(".")) &&
          (cut === 0 ? !field.shadowed : sameName(field.table, path[cut - 1])),
      );
      assertSupported(found.length <= 1, "an ambiguous column");
      if (found[0]) return found[0];
    }
    return undefined;
  }

  async #lower(node: AstExpression): Promise<Expression> {
    if (node.class === "COLUMN_REF") return this.#column(node.column_names ?? []);
    if (node.class === "SUBQUERY") return this.#lowering.subquery(node, this, this.#lowering);
    assertSupported(
      !["LAMBDA", "STAR", "POSITIONAL_REFERENCE"].includes(node.class),
      "a lambda or a star in an expression",
    );
    const { kind, text = "" } = node.literal ?? {};
    if ((kind === "INTEGER" || kind === "NUMERIC") && typeof exactNumber(text) === "number") return numeral(text);
    if (isLongNumeral(text) && kind !== "STRING") return numeral(text);
    const constant = node.class === "CAST" ? undefined : this.constant(node);
    if (constant !== undefined) return value(constant);
    if (isModelFunction(node)) return this.#modelColumn(node);
    const logic = ownValue(LOGIC, node.type);
    if (logic) return { kind: logic, operands: await this.all(node.children ?? []) };
    if (node.type === "OPERATOR_IS_NOT_NULL") return not(isNull(await this.lower(node.children?.[0] as AstExpression)));
    if (await this.#aggregatesRows(node)) {
      const lowered = (await this.#measure(node)) ?? (await this.#template(node));
      this.#aggregates.add(lowered);
      return lowered;
    }
    const folded = await foldedTime(node, this.#lowering);
    return folded ?? (await this.#test(node)) ?? (await this.#call(node)) ?? this.#template(node);
  }

  async #column(path: readonly string[]): Promise<Expression> {
    const field = this.fieldAt(path) ?? this.#scope.outer?.fieldAt(path);
    if (field) return column(field.name);
    const alias = path.join(".").toLowerCase();
    const aliased = this.#aliases.get(alias);
    assertSupported(aliased, `the unknown column "${path.join(".")}"`);
    this.#aliases.delete(alias); // So that one which names itself is unknown.
    const lowered = await this.lower(aliased);
    this.#aliases.set(alias, aliased);
    return lowered;
  }

  #modelColumn(node: AstExpression): Expression {
    const key = canonicalJson([node.function_name, node.arguments]);
    const asked = this.#calls.get(key) ?? modelCall(node, this, this.#lowering.fresh);
    this.#calls.set(key, asked);
    return column(asked.adds[0]?.name as string);
  }

  /** Lowers the kinds of predicate that sources can run. Returns undefined for any other node. */
  async #test(node: AstExpression): Promise<Expression | undefined> {
    const comparison = ownValue(COMPARISONS, node.type);
    if (comparison && node.left && node.right) {
      return isLiteral(node.left) || node.left.class === "PARAMETER"
        ? this.#compare(node.right, comparison[1], node.left)
        : this.#compare(node.left, comparison[0], node.right);
    }
    if (node.type === "COMPARE_BETWEEN" && node.input && node.lower && node.upper) {
      const from = await this.#compare(node.input, ">=", node.lower);
      return { kind: "and", operands: [from, await this.#compare(node.input, "<=", node.upper)] };
    }
    const [subject, ...rest] = node.children ?? argumentsOf(node);
    const values = rest.map((item) => this.constant(item));
    if (!subject || !values.every((item) => item !== undefined)) return undefined;
    if (node.type === "COMPARE_IN") return this.#among(subject, values);
    const [pattern] = values;
    const [, negated, ignoreCase] = /^(!?)~~(\*?)$/.exec(node.function_name ?? "") ?? [];
    if (negated === undefined || typeof pattern !== "string" || pattern.includes("_")) return undefined;
    const operands = [await this.lower(subject)];
    const like: Expression = { kind: "like", pieces: pattern.split("%"), ignoreCase: ignoreCase === "*", operands };
    return negated ? not(like) : like;
  }

  async #compare(left: AstExpression, operator: Comparison, right: AstExpression): Promise<Expression> {
    const constant = right.class === "CAST" ? undefined : this.constant(right);
    if (operator === "=" && typeof constant === "string" && sameName(left.function_name, "lower"))
      return this.#among(left, [constant]);
    const subject = await this.lower(left);
    if (isLongNumeral(constant) && familyOf(typeOf(subject, this.columns)) === "number")
      return compare(subject, operator, numeral(constant));
    const other = constant === undefined ? await this.lower(right) : value(constant);
    return this.compare(subject, operator, other);
  }

  async #among(subject: AstExpression, values: readonly Scalar[]): Promise<Expression> {
    const [lowered, ...more] = sameName(subject.function_name, "lower") ? argumentsOf(subject) : [];
    const texts = values.filter((item) => typeof item === "string");
    const spellings = texts.filter((text) => text === text.toLowerCase());
    return lowered && more.length === 0 && texts.length === values.length && spellings.length > 0
      ? { kind: "spelled", spellings, operands: [await this.lower(lowered)] }
      : { kind: "in", values, operands: [await this.lower(subject)] };
  }

  async #call(node: AstExpression): Promise<Expression | undefined> {
    if (node.type === "OPERATOR_COALESCE" && (node.children?.length ?? 0) > 1)
      return call("coalesce", ...(await this.all(node.children ?? [])));
    if (node.case_checks && node.else_expr) {
      const branches = node.case_checks.flatMap(({ when_expr, then_expr }) => [when_expr, then_expr]);
      return call("case", ...(await this.all([...branches, node.else_expr])));
    }
    if (node.class === "CAST" && node.child && !node.try_cast && sameName(node.type_expr?.type_name, "date"))
      return portableCall("date", [await this.lower(node.child)], this.#times);
    if (node.class !== "FUNCTION" || node.filter || node.distinct) return undefined;
    return portableCall(node.function_name?.toLowerCase() ?? "", await this.all(argumentsOf(node)), this.#times);
  }

  /** `FILTER` becomes a `CASE`, which every engine has. */
  async #measure(node: AstExpression): Promise<Expression | undefined> {
    const measure = ownValue(MEASURES, node.function_name ?? "");
    if (!measure || node.order_bys?.orders.length || argumentsOf(node).length > 1) return undefined;
    const given = await this.all(argumentsOf(node));
    const operands = node.filter
      ? [call("case", await this.lower(node.filter), given[0] ?? numeral("1"), value(null))]
      : given;
    return { kind: "measure", measure, distinct: node.distinct === true, operands };
  }

  async #aggregatesRows({ class: kind, function_name: name = "" }: AstNode): Promise<boolean> {
    if (kind !== "FUNCTION") return false;
    const found = Object.hasOwn(MEASURES, name) ? "aggregate" : await this.#lowering.parser.kindOf(name);
    assertSupported(found !== "special" && name !== "unnest", `the function ${name}`);
    return found === "aggregate";
  }

  /**
   * Lowers any other expression to DuckDB's own SQL text, with a placeholder for each operand that is not a literal.
   */
  async #template(node: AstExpression): Promise<Expression> {
    const found: AstExpression[] = [];
    const marked = replaceNodes(node, (part) => {
      if (part === node || part.class === undefined) return undefined;
      if (isLiteral(part)) return part;
      const column_names = [`${HOLE}${found.push(part as AstExpression) - 1}`];
      return { class: "COLUMN_REF", type: "COLUMN_REF", column_names };
    });
    const pieces = (await this.#lowering.parser.printExpression(marked)).split(new RegExp(`${HOLE}(\\d+)`));
    const given = await this.all(
      pieces.filter((_, index) => index % 2 === 1).map((hole) => found[Number(hole)] as AstExpression),
    );
    const operands = node.class === "FUNCTION" ? withTimesRead(node, given, this.#times) : given;
    return {
      kind: "sql",
      parts: pieces.filter((_, index) => index % 2 === 0),
      window: node.class === "WINDOW",
      operands,
    };
  }
}
