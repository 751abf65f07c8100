import { backtick } from "@weir/connectors";
import type { Json, JsonObject } from "@weir/core";
import { type Condition, type Field, headingOf, isTemporal, type Select, type Term } from "./query-tree.ts";

const TEXT_TESTS = { start: "STARTS WITH", end: "ENDS WITH", anywhere: "CONTAINS" } as const;

interface Scope {
  term(term: Term): string;
  bind(value: Json): string;
}

/** Cypher for a query over the nodes of one label, or the relationships of one type, with no subquery. */
export function printCypher(select: Select): { text: string; params: JsonObject } {
  const { from, where = [], groupBy = [], having = [], orderBy = [], terms } = select;
  const values: Json[] = [];
  const bind = (value: Json): string => `$p${values.push(value)}`;
  const tests = (conditions: readonly Condition[], term: Scope["term"]): string =>
    conditions.map((condition) => test(condition, { term, bind })).join(" AND ");

  // WITH computes every expression once, grouping by those that are not aggregates.
  const carried = new Set(groupBy.map(property));
  const slot = (term: Term): string => `v${[...carried.add(expression(term))].indexOf(expression(term))}`;
  const outputs = terms.map((term) => `${slot(term)} AS ${backtick(headingOf(term))}`);
  const order = orderBy.map(({ term, descending }) => slot(term) + (descending ? " DESC" : ""));
  const filter = tests(where, expression);
  const groupFilter = tests(having, slot);

  const label = backtick(from.path?.at(-1) ?? from.name);
  const text = [
    from.kind === "relation" ? `MATCH ()-[n:${label}]->()` : `MATCH (n:${label})`,
    filter && `WHERE ${filter}`,
    `WITH ${select.distinct ? "DISTINCT " : ""}${[...carried].map((value, index) => `${value} AS v${index}`).join(", ")}`,
    groupFilter && `WHERE ${groupFilter}`,
    `RETURN ${outputs.join(", ")}`,
    order.length > 0 && `ORDER BY ${order.join(", ")}`,
    select.limit !== undefined && `LIMIT ${Math.trunc(select.limit)}`,
  ];
  const params = Object.fromEntries(values.map((value, index) => [`p${index + 1}`, value]));
  return { text: text.filter(Boolean).join(" "), params };
}

const property = ({ column }: Field): string => `n.${backtick(column.name)}`;

function expression(term: Term): string {
  if (term.kind === "field") return property(term.field);
  return `${term.fn}(${term.distinct ? "DISTINCT " : ""}${term.field ? property(term.field) : "*"})`;
}

function test(condition: Condition, scope: Scope): string {
  const { bind } = scope;
  switch (condition.kind) {
    case "compare": {
      const { term, op, value } = condition;
      // A date and a datetime do not compare with each other, but their ISO texts do.
      const left = term.kind === "field" && isTemporal(term.field) ? `toString(${scope.term(term)})` : scope.term(term);
      return `${left} ${op} ${bind(value)}`;
    }
    case "in":
      return condition.field.column.type === "array"
        ? `any(item IN ${property(condition.field)} WHERE item IN ${bind(condition.values)})`
        : `${property(condition.field)} IN ${bind(condition.values)}`;
    case "spelled":
      return `${lowered(condition.field)} IN ${bind(condition.texts.map((text) => text.toLowerCase()))}`;
    case "like":
      return `${lowered(condition.field)} ${TEXT_TESTS[condition.at]} ${bind(condition.text.toLowerCase())}`;
    case "present":
      return `${property(condition.field)} IS NOT NULL`;
    case "all":
    case "any":
      return `(${condition.of.map((part) => test(part, scope)).join(condition.kind === "all" ? " AND " : " OR ")})`;
    case "not":
      return `NOT ${test(condition.of, scope)}`;
    case "compare-query":
    case "defined":
      throw new RangeError(`Cypher cannot hold a condition of the kind ${condition.kind}`);
  }
}

const lowered = (field: Field): string => `toLower(toStringOrNull(${property(field)}))`;
