import { randomUUID } from "node:crypto";
import type { Scalar } from "@weir/connectors";
import { canonicalJson, ownValue } from "@weir/core";
import { type Comparison, column, compare, type Expression, type Measure, value } from "../plan/expression.ts";
import type { Plan } from "../plan/plan.ts";
import { type AstExpression, type AstNode, expressible, nodesOf, replaceNodes, sameName } from "./ast.ts";
import { type Field, type Lowering, parameterValue } from "./lowering.ts";
import { isModelFunction, type ModelCall, modelCall } from "./model-functions.ts";

/** Each comparison, and the one that it becomes when its sides are swapped. */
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
const MAX_EXACT_DIGITS = 15;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;

const argumentsOf = (call: AstExpression): AstExpression[] =>
  (call.arguments ?? []).map(({ expression }) => expression);

/** Turns the expressions of one SELECT into the plan's, and gathers the aggregates and model calls among them. */
export class ExpressionLowering {
  readonly #lowering: Lowering;
  readonly #fields: readonly Field[];
  readonly #aliases: Map<string, AstExpression>;
  readonly #calls = new Map<string, ModelCall>();
  readonly #aggregates = new Set<Expression>();

  constructor(lowering: Lowering, fields: readonly Field[], selected: readonly AstExpression[] = []) {
    this.#lowering = lowering;
    this.#fields = fields;
    this.#aliases = new Map(selected.flatMap((item) => (item.alias ? [[item.alias.toLowerCase(), item]] : [])));
  }

  isAggregate(expression: Expression): boolean {
    return this.#aggregates.has(expression);
  }

  /** The rows with a column for each model call so far. The rules later move cheaper work below them. */
  withModelColumns(rows: Plan): Plan {
    return [...this.#calls.values()].reduce<Plan>((input, call) => ({ ...call, inputs: [input] }), rows);
  }

  async all(nodes: readonly AstExpression[]): Promise<Expression[]> {
    const lowered: Expression[] = [];
    for (const node of nodes) lowered.push(await this.lower(node));
    return lowered;
  }

  async lower(node: AstExpression): Promise<Expression> {
    if (node.class === "COLUMN_REF") return this.#column(node.column_names ?? []);
    if (node.class === "PARAMETER") return value(parameterValue(this.#lowering, node.identifier as string));
    if (isModelFunction(node)) return this.#modelColumn(node);
    const logic = ownValue(LOGIC, node.type);
    if (logic) return { kind: logic, operands: await this.all(node.children ?? []) };
    if (node.type === "OPERATOR_IS_NOT_NULL") {
      return { kind: "not", operands: [{ kind: "isNull", operands: await this.all(node.children ?? []) }] };
    }
    const lowered = (await this.#test(node)) ?? (await this.#measure(node)) ?? (await this.#template(node));
    if (await this.#aggregatesRows(node)) this.#aggregates.add(lowered);
    return lowered;
  }

  /** The value of a constant or a parameter, where JavaScript can hold it exactly. */
  constant(node: AstExpression | null | undefined): Scalar | undefined {
    if (node?.class === "PARAMETER") return parameterValue(this.#lowering, node.identifier as string);
    const day = sameName(node?.type_expr?.type_name, "date") ? node?.child?.literal?.text : undefined;
    if (day !== undefined && ISO_DAY.test(day)) return day;
    const { kind, text = "" } = node?.literal ?? {};
    if (kind === "STRING") return text;
    if (kind === "BOOLEAN") return text === "true";
    const isNumber = (kind === "INTEGER" || kind === "NUMERIC") && text.length <= MAX_EXACT_DIGITS;
    return isNumber && Number.isFinite(Number(text)) ? Number(text) : undefined;
  }

  fieldAt(path: readonly string[]): Field | undefined {
    // A nested field's name has dots in it, and a table may be named with its source.
    for (let cut = 0; cut < path.length; cut++) {
      const found = this.#fields.filter(
        (field) =>
          sameName(field.heading, path.slice(cut).join(".")) &&
          (cut === 0 ? !field.shadowed : sameName(field.table, path[cut - 1])),
      );
      expressible(found.length <= 1, "an ambiguous column");
      if (found[0]) return found[0];
    }
    return undefined;
  }

  async #column(path: readonly string[]): Promise<Expression> {
    const field = this.fieldAt(path);
    if (field) return column(field.name);
    const alias = path.join(".").toLowerCase();
    const aliased = this.#aliases.get(alias);
    expressible(aliased, `the unknown column "${path.join(".")}"`);
    this.#aliases.delete(alias); // So that one which names itself is unknown.
    const lowered = await this.lower(aliased);
    this.#aliases.set(alias, aliased);
    return lowered;
  }

  #modelColumn(node: AstExpression): Expression {
    const key = canonicalJson([node.function_name, node.arguments]);
    const call = this.#calls.get(key) ?? modelCall(node, this, this.#lowering.fresh);
    this.#calls.set(key, call);
    return column(call.adds[0]?.name as string);
  }

  /** The tests that sources can run. */
  async #test(node: AstExpression): Promise<Expression | undefined> {
    const comparison = ownValue(COMPARISONS, node.type);
    if (comparison && node.left && node.right) {
      const swapped = this.constant(node.left) !== undefined;
      const [left, right] = swapped ? [node.right, node.left] : [node.left, node.right];
      return compare(await this.lower(left), comparison[swapped ? 1 : 0], await this.#operand(right));
    }
    if (node.type === "COMPARE_BETWEEN" && node.input && node.lower && node.upper) {
      const subject = await this.lower(node.input);
      const operands = [
        compare(subject, ">=", await this.#operand(node.lower)),
        compare(subject, "<=", await this.#operand(node.upper)),
      ];
      return { kind: "and", operands };
    }
    const [subject, ...rest] = node.children ?? argumentsOf(node);
    const values = rest.map((item) => this.constant(item));
    if (!subject || !values.every((item) => item !== undefined)) return undefined;
    if (node.type === "COMPARE_IN") return this.#among(subject, values);
    const [pattern] = values;
    if (!/^~~\*?$/.test(node.function_name ?? "") || typeof pattern !== "string" || pattern.includes("_"))
      return undefined;
    return {
      kind: "like",
      pieces: pattern.split("%"),
      ignoreCase: node.function_name === "~~*",
      operands: [await this.lower(subject)],
    };
  }

  async #among(subject: AstExpression, values: readonly Scalar[]): Promise<Expression> {
    const [lowered, ...more] = sameName(subject.function_name, "lower") ? argumentsOf(subject) : [];
    const texts = values.filter((item) => typeof item === "string");
    const spellings = texts.filter((text) => text === text.toLowerCase());
    return lowered && more.length === 0 && texts.length === values.length && spellings.length > 0
      ? { kind: "spelled", spellings, operands: [await this.lower(lowered)] }
      : { kind: "in", values, operands: [await this.lower(subject)] };
  }

  async #operand(node: AstExpression): Promise<Expression> {
    const constant = this.constant(node);
    return constant === undefined ? this.lower(node) : value(constant);
  }

  async #measure(node: AstExpression): Promise<Expression | undefined> {
    const measure: Measure | undefined =
      node.class === "FUNCTION" ? ownValue(MEASURES, node.function_name ?? "") : undefined;
    if (!measure || node.filter || node.order_bys?.orders.length || argumentsOf(node).length > 1) return undefined;
    return { kind: "measure", measure, distinct: node.distinct === true, operands: await this.all(argumentsOf(node)) };
  }

  async #aggregatesRows({ class: kind, function_name: name = "" }: AstNode): Promise<boolean> {
    if (kind !== "FUNCTION") return false;
    const found = Object.hasOwn(MEASURES, name) ? "aggregate" : await this.#lowering.parser.kindOf(name);
    expressible(found !== "special" && name !== "unnest", `the function ${name}`);
    return found === "aggregate";
  }

  /** Any other expression keeps DuckDB's own text, with holes for the columns, parameters and aggregates in it. */
  async #template(node: AstExpression): Promise<Expression> {
    const holes = new Set<AstNode>();
    for (const part of nodesOf(node)) {
      expressible(
        !["SUBQUERY", "LAMBDA", "STAR", "POSITIONAL_REFERENCE"].includes(part.class ?? ""),
        "a subquery, a lambda or a star within an expression",
      );
      const isHole =
        part.class === "COLUMN_REF" ||
        part.class === "PARAMETER" ||
        isModelFunction(part) ||
        (await this.#aggregatesRows(part));
      if (isHole && part !== node) holes.add(part);
    }
    const marker = `hole_${randomUUID().replaceAll("-", "")}_`;
    const found: AstExpression[] = [];
    const marked = replaceNodes(node, (part) => {
      if (!holes.has(part)) return undefined;
      return {
        class: "COLUMN_REF",
        type: "COLUMN_REF",
        column_names: [`${marker}${found.push(part as AstExpression) - 1}`],
      };
    });
    const pieces = (await this.#lowering.parser.printExpression(marked)).split(new RegExp(`${marker}(\\d+)`));
    const operands = await this.all(
      pieces.filter((_, index) => index % 2 === 1).map((hole) => found[Number(hole)] as AstExpression),
    );
    const window = nodesOf(node).some((part) => part.class === "WINDOW");
    return { kind: "sql", parts: pieces.filter((_, index) => index % 2 === 0), window, operands };
  }
}
