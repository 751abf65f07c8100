import type { Step } from "./join-tree.ts";
import type { Entity, Field } from "./schema.ts";

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;
export function nameOf({ entity, column, derived }: Field): string {
  const operands = derived?.from.map(nameOf);
  if (!operands) return `${quote(entity.id)}.${quote(column.name)}`;
  return derived?.kind === "age"
    ? `date_sub('year', CAST(${operands} AS DATE), current_date)`
    : `(${operands.join(" * ")})`;
}

/** Collects what the expressions of one SELECT need from its FROM clause. */
export class Scope {
  /** Subqueries that are joined so that a condition can test them. */
  readonly joins: string[] = [];
  readonly #computed = new Map<Entity, string[]>();

  /**
   * A reference to SQL that the catalog defines. That SQL has unqualified column names, so it is computed in a subquery
   * of its table alone.
   */
  computed(entity: Entity, sql: string): string {
    const known = [...new Set([...(this.#computed.get(entity) ?? []), sql])];
    this.#computed.set(entity, known);
    return `${quote(entity.id)}.weir_defined_${known.indexOf(sql)}`;
  }

  table(entity: Entity): string {
    const columns = (this.#computed.get(entity) ?? []).map((sql, index) => `(${sql}) AS weir_defined_${index}`);
    return columns.length > 0
      ? `(SELECT *, ${columns.join(", ")} FROM ${quote(entity.id)}) AS ${quote(entity.id)}`
      : quote(entity.id);
  }

  /** The FROM clause. Call it only after all the SELECT's expressions have been written. */
  from(root: Entity, steps: readonly Step[], isOptional: (step: Step) => boolean): string {
    const joins = steps.map((step) => {
      const on = step.link.on.map(({ child, parent }) => `${nameOf(child)} = ${nameOf(parent)}`);
      return ` ${isOptional(step) ? "LEFT " : ""}JOIN ${this.table(step.to)} ON ${on.join(" AND ")}`;
    });
    return ` FROM ${this.table(root)}${joins.join("")}${this.joins.join("")}`;
  }
}
