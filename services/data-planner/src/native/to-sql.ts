import { type NativeQuery, SQL_DIALECTS, type SqlDialect, tableReference } from "@weir/connectors";
import { invariant } from "@weir/core";
import type { CatalogColumn } from "@weir/messages";
import { namesOf } from "../plan/columns.ts";
import type { Expression } from "../plan/expression.ts";
import { inputOf, isRelational, type Named, type Plan, type PlanOf, type SortKey } from "../plan/plan.ts";
import { expressionSql, finishSql, joinSql, type SqlText, sql } from "./sql-text.ts";

/**
 * The clauses of a SELECT, in evaluation order. An operator is merged into a SELECT only if that has no later clause
 * yet.
 */
const Stage = { from: 0, where: 1, computed: 2, distinct: 3, sorted: 4, limited: 5 } as const;

interface Block {
  readonly stage: number;
  readonly columns: ReadonlyMap<string, SqlText>;
  readonly from: SqlText;
  readonly where?: readonly SqlText[];
  readonly groupBy?: readonly SqlText[];
  readonly distinct?: boolean;
  readonly orderBy?: readonly SqlText[];
  readonly limit?: string;
}

/**
 * One SELECT for a plan of relational operators. Its result's columns are the plan's, by position. An operator that
 * is in `loaded` is read from that table or subquery, whose columns are `c0`, `c1`...
 */
export function toSql(
  plan: Plan,
  dialect: SqlDialect,
  loaded: ReadonlyMap<Plan, string> = new Map(),
): NativeQuery & { language: "sql" } {
  const block = new SqlWriter(dialect, loaded).block(plan);
  return { language: "sql", ...finishSql(statement(block), dialect) };
}

function statement(block: Block): SqlText {
  const clause = (keyword: string, items: readonly SqlText[] | undefined, separator: string): SqlText =>
    items?.length ? sql` ${keyword} ${joinSql(items, separator)}` : [];
  const columns = [...block.columns.values()].map((text, index) => sql`${text} AS ${`c${index}`}`);
  return [
    ...sql`SELECT ${block.distinct ? "DISTINCT " : ""}${joinSql(columns, ", ")} FROM ${block.from}`,
    ...clause("WHERE", block.where, " AND "),
    ...clause("GROUP BY", block.groupBy, ", "),
    ...clause("ORDER BY", block.orderBy, ", "),
    block.limit ?? "",
  ];
}

class SqlWriter {
  readonly #dialect: SqlDialect;
  readonly #loaded: ReadonlyMap<Plan, string>;
  #aliases = 0;

  constructor(dialect: SqlDialect, loaded: ReadonlyMap<Plan, string>) {
    this.#dialect = dialect;
    this.#loaded = loaded;
  }

  block(plan: Plan): Block {
    const table = this.#loaded.get(plan);
    if (table) return this.#over([table], namesOf(plan));
    if (plan.kind === "scan") {
      const own = plan.columns.map(({ column }) => this.#ownName(column));
      return this.#over([tableReference(this.#dialect, plan.table)], namesOf(plan), own);
    }
    invariant(isRelational(plan), `SQL can say ${plan.kind}`);
    switch (plan.kind) {
      case "select": {
        const input = this.#input(plan, Stage.where);
        return { ...input, stage: Stage.where, where: [...(input.where ?? []), ...this.#all(plan.conditions, input)] };
      }
      case "project":
        return this.#project(plan);
      case "aggregate":
        return this.#aggregate(plan);
      case "join":
        return this.#join(plan);
      case "distinct":
        return { ...this.#input(plan, Stage.distinct), stage: Stage.distinct, distinct: true };
      case "sort": {
        const input = this.#input(plan, Stage.where);
        return { ...input, stage: Stage.sorted, orderBy: plan.keys.map((key) => this.#sortKey(key, input)) };
      }
      case "top":
        return this.#top(plan);
      case "limit": {
        const limit = ` LIMIT ${plan.count}${plan.offset > 0 ? ` OFFSET ${plan.offset}` : ""}`;
        return { ...this.#input(plan, Stage.sorted), stage: Stage.limited, limit };
      }
      default: {
        const branches = plan.inputs.map((input) => statement(this.#atMost(this.block(input), Stage.distinct)));
        const operator = ` ${plan.kind.toUpperCase()}${plan.all ? " ALL" : ""} `;
        return this.#over(sql`(${joinSql(branches, operator)})`, namesOf(plan));
      }
    }
  }

  /** PostgreSQL will not compare an enum or an address with just any text, nor `money` with a number. */
  #ownName({ name, type, nativeType = "text" }: CatalogColumn): string {
    const quoted = SQL_DIALECTS[this.#dialect].quote(name);
    if (this.#dialect !== "postgres") return quoted;
    if (nativeType === "money") return `${quoted}::numeric`;
    return type === "text" && !/^(?:character|text|citext|uuid)\b/.test(nativeType) ? `${quoted}::text` : quoted;
  }

  #over(relation: SqlText, names: readonly string[], own = names.map((_, index) => `c${index}`)): Block {
    const alias = `t${this.#aliases++}`;
    const columns = new Map(names.map((name, index) => [name, [`${alias}.${own[index]}`]]));
    return { stage: Stage.from, from: sql`${relation} AS ${alias}`, columns };
  }

  #atMost(block: Block, stage: number): Block {
    return block.stage <= stage ? block : this.#over(sql`(${statement(block)})`, [...block.columns.keys()]);
  }

  #input(plan: Plan, stage: number): Block {
    return this.#atMost(this.block(inputOf(plan)), stage);
  }

  #all(expressions: readonly Expression[], { columns }: Pick<Block, "columns">): SqlText[] {
    return expressions.map((expression) => expressionSql(expression, columns, this.#dialect));
  }

  #named(named: readonly Named[], input: Block): Block["columns"] {
    return new Map(
      named.map(({ name, expression }) => [name, expressionSql(expression, input.columns, this.#dialect)]),
    );
  }

  #project(plan: PlanOf<"project">): Block {
    const below = this.block(inputOf(plan));
    const renames = plan.columns.every(({ expression }) => expression.kind === "column");
    // Merge a plain column selection into the same SELECT, since a subquery could lose the order. A DISTINCT or GROUP
    // BY may depend on the dropped columns, so it needs a subquery.
    const input = renames && !below.distinct && !below.groupBy ? below : this.#atMost(below, Stage.where);
    return {
      ...input,
      stage: Math.max(input.stage, renames ? 0 : Stage.computed),
      columns: this.#named(plan.columns, input),
    };
  }

  #aggregate(plan: PlanOf<"aggregate">): Block {
    const input = this.#input(plan, Stage.where);
    const columns = this.#named([...plan.groups, ...plan.measures], input);
    return { ...input, stage: Stage.computed, columns, groupBy: plan.groups.map((_, index) => [`${index + 1}`]) };
  }

  #top(plan: PlanOf<"top">): Block {
    const input = this.#input(plan, Stage.where);
    const order = (block: Block, keys = plan.keys): SqlText[] => keys.map((key) => this.#sortKey(key, block));
    const overTies = sql`OVER (ORDER BY ${joinSql(order(input, plan.keys.slice(0, plan.ranks)), ", ")})`;
    const position = sql`row_number() OVER (ORDER BY ${joinSql(order(input), ", ")})`;
    const isUnranked = sql`${expressionSql((plan.keys[0] as SortKey).expression, input.columns, this.#dialect)} IS NULL`;
    const place = (ofTies: string): SqlText =>
      sql`CASE WHEN ${isUnranked} THEN ${position} ELSE ${ofTies} ${overTies} END`;
    // Compute the first and the last position of each row's group of ties.
    const places = (plan.offset > 0 ? ["rank()", "count(*)"] : ["rank()"]).map(
      (ofTies) => [`place by ${ofTies}`, place(ofTies)] as const,
    );
    const ranked = this.#atMost(
      { ...input, stage: Stage.computed, columns: new Map([...input.columns, ...places]) },
      Stage.from,
    );
    const tests = [`<= ${plan.offset + plan.count}`, `> ${plan.offset}`];
    return {
      ...ranked,
      stage: Stage.sorted,
      columns: new Map([...ranked.columns].slice(0, input.columns.size)),
      where: [...ranked.columns.values()].slice(input.columns.size).map((text, at) => sql`${text} ${tests[at] ?? ""}`),
      orderBy: order(ranked),
    };
  }

  #join(plan: PlanOf<"join">): Block {
    const left = this.#input(plan, plan.type === "full" ? Stage.from : Stage.where);
    const other = this.block(inputOf(plan, 1));
    const nested = inputOf(plan, 1).inputs.length > 0 && !this.#loaded.has(inputOf(plan, 1));
    const right = nested ? this.#over(sql`(${statement(other)})`, [...other.columns.keys()]) : other;
    const columns = new Map([...left.columns, ...right.columns]);
    const on = plan.on.length > 0 ? joinSql(this.#all(plan.on, { columns }), " AND ") : ["TRUE"];
    if (plan.type === "semi" || plan.type === "anti") {
      const exists = sql`${plan.type === "anti" ? "NOT " : ""}EXISTS (SELECT 1 FROM ${right.from} WHERE ${on})`;
      return { ...left, stage: Stage.where, where: [...(left.where ?? []), exists] };
    }
    return { ...left, columns, from: sql`${left.from} ${plan.type.toUpperCase()} JOIN ${right.from} ON ${on}` };
  }

  #sortKey({ expression, descending, nullsFirst }: SortKey, input: Block): SqlText {
    const key = expressionSql(expression, input.columns, this.#dialect);
    const order = sql`${key}${descending ? " DESC" : ""}`;
    if (this.#dialect === "mysql") return sql`${key} IS ${nullsFirst ? "NOT " : ""}NULL, ${order}`;
    return sql`${order} NULLS ${nullsFirst ? "FIRST" : "LAST"}`;
  }
}
