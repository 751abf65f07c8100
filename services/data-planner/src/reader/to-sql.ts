import { invariant } from "@weir/core";
import type { Metric } from "@weir/messages";
import { headingsOf } from "./describe.ts";
import { pathBetween, type Step, walk } from "./join-tree.ts";
import { type Column, fieldsOf, groupReferences, type Layout, layoutOf } from "./layout.ts";
import {
  type AggregateFunction,
  type Condition,
  cutsTies,
  entitiesTested,
  fieldTerm,
  isGrouped,
  isMeasure,
  type Measure,
  type PeriodUnit,
  type Reading,
  type Term,
  type Value,
} from "./reading.ts";
import { type Entity, type Field, fieldNamed, isNumeric, type Link, type Schema } from "./schema.ts";
import { nameOf, quote, Scope } from "./sql-scope.ts";

export interface Statement {
  /** DuckDB's dialect, over the source's own table names. */
  readonly sql: string;
  readonly parameters: Record<string, Value>;
}

export interface SqlOptions {
  readonly schema: Schema;
  /** Adds the columns of the layout's `identity` after those that are shown. */
  readonly withIdentity?: boolean;
  /** How many extra rows to fetch after those of a "top 3", to see whether they tie with its last. */
  readonly runnersUp?: number;
}

/** A stand-in limit, since SQL's OFFSET needs a LIMIT. */
const NO_LIMIT = 1_000_000_000;
/** Ranked figures are rounded to this many decimals, so that sums which differ only by floating-point error tie. */
const RANKED_DECIMALS = 6;

const clause = (keyword: string, items: readonly string[], separator = ", "): string =>
  items.length > 0 ? ` ${keyword} ${items.join(separator)}` : "";

/** The one SELECT that answers a reading. Every value is bound, and days are those of the request's zone. */
export function toSql(reading: Reading, options: SqlOptions): Statement {
  const writer = new Writer(options);
  const layout = layoutFor(reading);
  const headings = headingsOf(reading, layout.columns, options.schema);
  const hidden = options.withIdentity ? layout.identity.map(fieldTerm) : [];
  const sql = writer.select(reading, [...layout.columns, ...(hidden as Column[])], headings);
  return { sql, parameters: Object.fromEntries(writer.values.map((value, index) => [`value${index + 1}`, value])) };
}

function layoutFor(reading: Reading): Layout {
  const layout = layoutOf(reading);
  invariant(layout, "a reading has a layout");
  return layout;
}

/** Whether a row may pass a condition though it has no related row for it to test. */
const admitsMissing = (condition: Condition): boolean =>
  condition.kind === "any" || (condition.kind === "not" && condition.orMissing === true);

const daysBetween = (since: Field, until: Field): string => `date_diff('day', ${nameOf(since)}, ${nameOf(until)})`;

const holdsTimes = ({ column: { type, profile } }: Field): boolean =>
  type === "timestamp" || /\d:\d\d/.test(String(profile?.min ?? profile?.values[0]?.value));

/** A condition as SQL, with the table whose rows it tests. */
interface Test {
  readonly sql: string;
  readonly entity: Entity;
}

class Writer {
  readonly values: Value[] = [];
  readonly #options: SqlOptions;
  #aliases = 0;

  constructor(options: SqlOptions) {
    this.#options = options;
  }

  /** Cuts and sorts the rows of a reading. Without headings it is a subquery, whose order does not matter. */
  select(reading: Reading, columns: readonly Column[], headings?: readonly string[]): string {
    const { order, top, groupBy, skip } = reading;
    const layout = layoutFor(reading);
    const within = (top?.within ?? []).flatMap((each) =>
      each.kind === "period" ? [each] : fieldsOf(each).map(fieldTerm),
    );
    const isCut = top !== undefined && cutsTies(top);
    const tieBreaks =
      headings || isCut ? [...groupBy.filter(({ kind }) => kind !== "things"), ...layout.identity.map(fieldTerm)] : [];
    const terms = [
      ...new Map(
        [...columns, ...order.map(({ by }) => by), ...within, ...tieBreaks].map((term) => [JSON.stringify(term), term]),
      ),
    ];
    const ref = (term: Term): string => `r.c${terms.findIndex(([key]) => key === JSON.stringify(term))}`;
    const rows = `(${this.#rows(
      reading,
      layout,
      terms.map(([, term]) => term as Column),
    )}) AS r`;
    const keys = order.map(({ by, descending }) => `${ref(by)}${descending ? " DESC" : ""}`);
    const [first] = order;
    const selected = columns.map((column, index) => `${ref(column)} AS ${quote(headings?.[index] ?? `k${index}`)}`);
    // A cut breaks ties in its own direction, so that "the last 5" of one day are those that were added last.
    const breaks = tieBreaks.map((term) => `${ref(term)}${isCut && first?.descending ? " DESC" : ""}`);
    const sorted = clause("ORDER BY", [...new Set([...within.map(ref), ...keys, ...breaks])]);
    const offset = skip > 0 ? ` OFFSET ${skip}` : "";
    let from = rows;
    if (isCut && first) {
      const known = `${rows} WHERE ${ref(first.by)} IS NOT NULL${sorted}`;
      const count = top.count - skip + ((headings && this.#options.runnersUp) || 0);
      if (headings) return `SELECT ${selected.join(", ")} FROM ${known} LIMIT ${count}${offset}`;
      from = `(SELECT * FROM ${known} LIMIT ${count}${offset}) AS r`;
    } else if (top && first && !isGrouped(reading) && within.length === 0) {
      // A join with the best values, unlike a window, runs in any database that holds the rows.
      const best = `SELECT ${ref(first.by)} AS best FROM ${rows} ORDER BY ${keys[0]} LIMIT ${top.count}`;
      from = `${rows} SEMI JOIN (${best}) AS b ON ${ref(first.by)} = b.best`;
    } else if (top && first) {
      const isInexact = isMeasure(first.by) && (first.by.kind !== "aggregate" || ["sum", "avg"].includes(first.by.fn));
      const key = isInexact ? `round(${ref(first.by)}, ${RANKED_DECIMALS})` : ref(first.by);
      const window = `${clause("PARTITION BY", within.map(ref))} ORDER BY ${key}${first.descending ? " DESC" : ""}`;
      from = `(SELECT *, rank() OVER (${window}) AS place FROM ${rows} WHERE ${ref(first.by)} IS NOT NULL) AS r WHERE r.place <= ${top.count}`;
    }
    if (!headings) return `SELECT DISTINCT ${selected.join(", ")} FROM ${from}`;
    return `SELECT ${selected.join(", ")} FROM ${from}${sorted}${offset && ` LIMIT ${NO_LIMIT}${offset}`}`;
  }

  /** Joins, filters and groups. Its columns are `c0`, `c1`... */
  #rows(reading: Reading, { grain, evenIfEmpty }: Layout, columns: readonly Column[]): string {
    const { links, groupBy, having, related, top } = reading;
    const scope = new Scope();
    const root = evenIfEmpty ?? grain;
    const { joined, tests } = this.#tests(grain, links, reading.where, scope);
    // When empty groups are kept, a test on the counted rows must not drop the group.
    const isCounted = (entity: Entity): boolean => pathBetween(root, entity, links).some(({ fansOut }) => fansOut);
    const counted = tests.filter(({ entity }) => isCounted(entity)).map(({ sql }) => sql);
    // Group by the referring column, so that two dangling references stay apart.
    const references = evenIfEmpty ? [] : groupReferences(reading, grain);
    const referring = (field: Field): Field =>
      references.find(({ child, parent }) => parent === field && child.column.type === field.column.type)?.child ??
      field;
    const write = (term: Column): string =>
      isMeasure(term)
        ? this.#measure(term, grain, scope, evenIfEmpty && counted)
        : this.#attribute({ ...term, field: referring(term.field) });
    const selected = columns.map((column, index) => `${write(column)} AS c${index}`);
    const groups = [
      ...groupBy.flatMap((each) => (each.kind === "things" ? each.entity.key.map(fieldTerm) : [each])),
      ...columns.filter((each) => !isMeasure(each)),
    ];
    const known = top ? [...groupBy, ...(isGrouped(reading) ? [] : reading.order.slice(0, 1).map(({ by }) => by))] : [];
    const where = [
      ...tests.filter(({ entity }) => !isCounted(entity)).map(({ sql }) => sql),
      ...references
        .filter(({ child }) => child.column.profile?.nulls)
        .map(({ child }) => `${nameOf(child)} IS NOT NULL`),
      // Exclude nulls, which must not rank as the highest or the most common.
      ...known.flatMap((term) => (term.kind === "field" ? [`${nameOf(term.field)} IS NOT NULL`] : [])),
    ];
    const thresholds = having.map(({ measure, op, value }) => `${write(measure)} ${op} ${this.#bind(value)}`);
    const required = [
      reading.subject,
      ...related,
      ...tests.map(({ entity }) => entity),
      ...(top || having.length > 0 ? groupBy : []).flatMap((each) => (each.kind === "things" ? [each.entity] : [])),
    ];
    const isRequired = ({ link }: Step): boolean =>
      required.some((entity) => pathBetween(root, entity, links).some((step) => step.link === link));
    const from = scope.from(root, walk(root, joined), (step) => isCounted(step.to) || !isRequired(step));
    const grouping = isGrouped(reading) ? clause("GROUP BY", [...new Set((groups as Column[]).map(write))]) : "";
    return `SELECT ${reading.distinct ? "DISTINCT " : ""}${selected.join(", ")}${from}${clause("WHERE", where, " AND ")}${grouping}${clause("HAVING", thresholds, " AND ")}`;
  }

  /**
   * Writes the conditions. Tables with at most one row for each row of `root` are joined. Any other branch becomes an
   * EXISTS test, so that no row is repeated.
   */
  #tests(
    root: Entity,
    links: readonly Link[],
    conditions: readonly Condition[],
    scope: Scope,
  ): { joined: Link[]; tests: Test[] } {
    const branchOf = (entity: Entity): Step | undefined =>
      pathBetween(root, entity, links).find(({ fansOut }) => fansOut);
    const steps = walk(root, links);
    const placeOf = (condition: Condition): Entity => entitiesTested(condition)[0] ?? root;
    const own = conditions
      .filter((each) => !branchOf(placeOf(each)))
      .map((each) => ({ sql: this.#condition(each, scope), entity: admitsMissing(each) ? root : placeOf(each) }));
    const branches = steps
      .filter((step) => branchOf(step.to)?.link === step.link)
      .map(({ link, from, to }) => {
        const inner = new Scope();
        const below = steps
          .filter((step) => step.link !== link && branchOf(step.to)?.link === link)
          .map((step) => step.link);
        const found = this.#tests(
          to,
          below,
          conditions.filter((each) => branchOf(placeOf(each))?.link === link),
          inner,
        );
        const keys = link.on.map(({ child }, index) => `${nameOf(child)} AS k${index}`);
        const rows = `SELECT DISTINCT ${keys.join(", ")}${inner.from(to, walk(to, found.joined), () => false)}${clause(
          "WHERE",
          found.tests.map(({ sql }) => sql),
          " AND ",
        )}`;
        return {
          sql: this.#isIn(
            link.on.map(({ parent }) => parent),
            rows,
            scope,
          ),
          entity: from,
        };
      });
    return { joined: steps.filter((step) => !branchOf(step.to)).map(({ link }) => link), tests: [...own, ...branches] };
  }

  #isIn(fields: readonly Field[], distinctRows: string, scope: Scope): string {
    const alias = `m${this.#aliases++}`;
    scope.joins.push(
      ` LEFT JOIN (${distinctRows}) AS ${alias} ON ${fields.map((field, index) => `${nameOf(field)} = ${alias}.k${index}`).join(" AND ")}`,
    );
    return `${alias}.k0 IS NOT NULL`;
  }

  #condition(condition: Condition, scope: Scope): string {
    switch (condition.kind) {
      case "is": {
        const [name, values] = [nameOf(condition.field), condition.values.map((value) => this.#bind(value))];
        if (condition.field.column.type === "array")
          return `(${values.map((value) => `list_contains(${name}, ${value})`).join(" OR ")})`;
        return values.length === 1 ? `${name} = ${values[0]}` : `${name} IN (${values.join(", ")})`;
      }
      case "compare":
        return `${nameOf(condition.field)} ${condition.op} ${this.#bind(condition.value)}`;
      case "versus": {
        if (condition.other) return `${nameOf(condition.field)} ${condition.op} ${nameOf(condition.other)}`;
        const [alias, name] = [`m${this.#aliases++}`, nameOf(condition.field)];
        scope.joins.push(
          ` CROSS JOIN (SELECT avg(${name}) AS mean FROM ${quote(condition.field.entity.id)}) AS ${alias}`,
        );
        return `${name} ${condition.op} ${alias}.mean`;
      }
      case "daysAfter": {
        const { field, since, op, days } = condition;
        // A deadline with no time of day lasts all that day.
        return days === 0 && [field, since].every(holdsTimes)
          ? `${nameOf(field)} ${op} ${nameOf(since)}`
          : `${daysBetween(since, field)} ${op} ${this.#bind(days)}`;
      }
      case "during": {
        const { field, from, to } = condition;
        const bound = (op: string, day: string | undefined): string[] =>
          day ? [`${nameOf(field)} ${op} ${this.#bind(isNumeric(field) ? Number.parseInt(day, 10) : day)}`] : [];
        return `(${[...bound(">=", from), ...bound("<", to)].join(" AND ")})`;
      }
      case "contains": {
        const { field, text, at } = condition;
        if (/[%_\\]/.test(text))
          return `${at ? `${at}s_with` : "contains"}(lower(${nameOf(field)}), ${this.#bind(text.toLowerCase())})`;
        return `${nameOf(field)} ILIKE ${this.#bind(`${at === "start" ? "" : "%"}${text}${at === "end" ? "" : "%"}`)}`;
      }
      case "present":
        return `${nameOf(condition.field)} IS NOT NULL`;
      case "term":
        return scope.computed(
          condition.entity,
          this.#options.schema.source.terms.find(({ term }) => term === condition.name)?.sql ?? "",
        );
      case "among":
        return this.#isIn(condition.fields, this.select(condition.reading, condition.reading.show as Column[]), scope);
      case "not": {
        const [denied] = condition.of;
        const sql = `NOT (${this.#condition(denied, scope)})`;
        return "field" in denied && condition.orMissing ? `(${sql} OR ${nameOf(denied.field)} IS NULL)` : sql;
      }
      default:
        return `(${condition.of.map((part) => this.#condition(part, scope)).join(condition.kind === "all" ? " AND " : " OR ")})`;
    }
  }

  /** Writes an aggregate. `only` holds the tests that a row must pass to count, for groups that may have no rows. */
  #measure(measure: Measure, grain: Entity, scope: Scope, only?: readonly string[]): string {
    const call = (fn: AggregateFunction | "count", operand: string, tests: readonly string[] = []): string => {
      const passing = [...(only ?? []), ...tests];
      const value =
        passing.length > 0 ? `CASE WHEN ${passing.join(" AND ")} THEN ${operand === "*" ? 1 : operand} END` : operand;
      return fn === "distinct" ? `count(DISTINCT ${value})` : `${fn}(${value})`;
    };
    switch (measure.kind) {
      case "aggregate":
        return call(measure.fn, nameOf(measure.field));
      case "averageDays":
        return call("avg", daysBetween(measure.since, measure.until));
      case "count": {
        const [key] = [
          ...measure.entity.key,
          ...measure.entity.links
            .flatMap(({ on }) => on.map(({ child }) => child))
            .filter(({ entity }) => entity === measure.entity),
        ];
        return measure.entity === grain
          ? call("count", only && key ? nameOf(key) : "*")
          : call("distinct", nameOf(key as Field));
      }
      case "share": {
        const [fn, operand] = measure.amount ? (["sum", nameOf(measure.amount)] as const) : (["count", "*"] as const);
        const tests = measure.of.map((each) => this.#condition(each, scope));
        return `100.0 * coalesce(${call(fn, operand, tests)}, 0) / nullif(${fn}(${operand}), 0)`;
      }
      case "metric": {
        const { metrics = [] } = this.#options.schema.source;
        const { aggregate, of, where } = metrics.find(({ name }) => name === measure.name) as Metric;
        const column = fieldNamed(measure.entity, of);
        const operand = of === undefined ? "*" : column ? nameOf(column) : scope.computed(measure.entity, of);
        return call(
          aggregate === "count_distinct" ? "distinct" : aggregate,
          operand,
          where ? [scope.computed(measure.entity, where)] : [],
        );
      }
    }
  }

  #attribute(column: Exclude<Column, Measure>): string {
    const name = nameOf(column.field);
    if (column.kind === "field") return name;
    return PERIOD_NAMES[column.unit](name);
  }

  #bind(value: Value): string {
    if (!this.values.includes(value)) this.values.push(value);
    return `$value${this.values.indexOf(value) + 1}`;
  }
}

/** The SQL for each period's label. Labels sort in time order, and a week is labelled by its Monday. */
const PERIOD_NAMES: Readonly<Record<PeriodUnit, (day: string) => string>> = {
  day: (day) => `CAST(${day} AS DATE)`,
  week: (day) => `CAST(date_trunc('week', ${day}) AS DATE)`,
  month: (day) => `strftime(${day}, '%Y-%m')`,
  quarter: (day) => `concat(year(${day}), '-Q', quarter(${day}))`,
  year: (day) => `year(${day})`,
};
