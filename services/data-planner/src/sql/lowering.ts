import type { Scalar } from "@weir/connectors";
import { didYouMean, ownValue, uniqueName, WeirError } from "@weir/core";
import { type Column, namesOf } from "../plan/columns.ts";
import type { Expression } from "../plan/expression.ts";
import type { JoinType, Plan, Query, TableAddress } from "../plan/plan.ts";
import type { AstExpression, AstQuery } from "./ast.ts";
import type { SqlParser } from "./sql-parser.ts";

/** A column as SQL sees it. */
export interface Field {
  /** Its name in the plan. */
  readonly name: string;
  readonly heading: string;
  readonly table?: string;
  /** The second copy of a `USING` column, which only its qualified name reaches. */
  readonly shadowed?: boolean;
}

export interface Relation {
  readonly plan: Plan;
  readonly fields: readonly Field[];
}

/** The context that all parts of one statement share during lowering, which turns SQL into plan operators. */
export interface Lowering {
  readonly parser: SqlParser;
  readonly parameters: Readonly<Record<string, Scalar>>;
  /** Common table expressions and earlier steps, by their names in lower case. */
  readonly named: ReadonlyMap<string, Relation>;
  /** The zone in which days begin, and in which a time with no offset is read. */
  readonly timeZone: string;
  /** True if a model wrote the statement. It is then run as intended where strict SQL would mislead: see `planSql`. */
  readonly fromModel: boolean;
  /** Lowers a statement within this one. */
  query(node: AstQuery, lowering: Lowering): Promise<Relation>;
  subquery(node: AstExpression, outer: OuterQuery, lowering: Lowering): Promise<Expression>;
  table(path: readonly string[]): TableAddress;
  /** Returns this name, or a variant of it that no column of the statement uses yet. */
  fresh(name: string): string;
}

export function toRelation({ plan, headings }: Query): Relation {
  return { plan, fields: namesOf(plan).map((name, index) => ({ name, heading: headings?.[index] ?? name })) };
}

export function freshNames(): Lowering["fresh"] {
  const taken = new Set<string>();
  return (base) => {
    const name = uniqueName(base, "_", (other) => taken.has(other));
    taken.add(name);
    return name;
  };
}

export function parameterValue({ parameters }: Lowering, name: string): Scalar {
  const given = ownValue(parameters, name);
  if (given !== undefined) return given;
  throw new WeirError(
    "bad_query",
    `The SQL uses $${name}, but no such parameter is given.${didYouMean(name, Object.keys(parameters))}`,
  );
}

/** A subquery as the right side of a join with the rows of the query around it. */
export interface Attachment {
  readonly type: JoinType;
  readonly plan: Plan;
  readonly on: readonly Expression[];
}

/** The query around a subquery. The subquery may read its columns, and attaches its result to it. */
export interface OuterQuery {
  readonly columns: readonly Column[];
  readonly attachments: Attachment[];
  fieldAt(path: readonly string[]): Field | undefined;
  lower(node: AstExpression): Promise<Expression>;
}
