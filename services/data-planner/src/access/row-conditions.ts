import { capabilitiesOf, type Scalar, type SqlDialect } from "@weir/connectors";
import { exactNumber, invariant, type Json, ownValue, type Principal, WeirError } from "@weir/core";
import type { CatalogColumn, CatalogSource, RowCondition } from "@weir/messages";
import { columnIn } from "../catalog/graph-nodes.ts";
import { columnsOf, expressionsOf, mayHold, namesOf } from "../plan/columns.ts";
import { type Expression, isIn, partsOf } from "../plan/expression.ts";
import { distinct, limit, operatorsOf, type Plan, type PlanOf, pick, type Row, scan, select } from "../plan/plan.ts";

const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** The SQL around a column that makes it compare byte for byte, whatever its collation or type. DuckDB always does. */
const AS_BYTES: Readonly<Partial<Record<SqlDialect, readonly [string, string]>>> = {
  sqlite: ["", " COLLATE BINARY"],
  postgres: ["", '::text COLLATE "C"'],
  mysql: ["CAST(CONVERT(", " USING utf8mb4) AS BINARY)"],
};

/**
 * Tests membership byte for byte, since a collation may treat "ann" as equal to "Ann", "änn" or "ann ". The plain `IN`
 * is kept beside the exact one so that indexes still apply.
 */
function isExactlyIn(
  name: string,
  values: Scalar[],
  { type, nativeType }: CatalogColumn,
  source: CatalogSource,
): Expression[] {
  const { dialect } = capabilitiesOf(source);
  const plain = isIn(name, values);
  const parts = dialect && AS_BYTES[dialect];
  if (!parts || type !== "text" || nativeType === "uuid") return [plain];
  const exact: Expression = { ...plain, operands: [{ kind: "sql", parts, window: false, operands: plain.operands }] };
  // SQLite allows too few bound parameters to send the list twice.
  return dialect === "sqlite" ? [exact] : [plain, exact];
}

export function readsRestrictedRows(plan: Plan): boolean {
  return operatorsOf(plan).some((operator) => operator.kind === "scan" && operator.table.rowConditions !== undefined);
}

/**
 * Converts a value to the column's type, as a list of one, or an empty list if it cannot be converted. An access token
 * may give the id 7 as "7", but a missing value must match no row.
 */
export function asHeldBy({ type }: Pick<CatalogColumn, "type">, given: Json | undefined): Scalar[] {
  if (given === undefined || typeof given === "object" || given === "") return [];
  if (type === "boolean") return typeof given === "boolean" ? [given] : [];
  if (typeof given === "boolean") return [];
  // A larger number has been rounded, so it could equal another user's id.
  const isExact = Math.abs(Number(given)) <= Number.MAX_SAFE_INTEGER;
  if (type === "text") return typeof given === "string" || isExact ? [String(given)] : [];
  return (isExact || typeof given === "string") && DECIMAL.test(String(given)) ? [exactNumber(String(given))] : [];
}

/** Narrows each scan to the rows that one principal may read. It acts after every rewrite, so that none can undo it. */
export class RowConditions {
  readonly #principal: Principal | undefined;
  readonly #probe: (plan: Plan) => Promise<readonly Row[]>;
  readonly #keys = new Map<CatalogColumn, Promise<Json[]>>();

  constructor(principal: Principal | undefined, probe: (plan: Plan) => Promise<readonly Row[]>) {
    this.#principal = principal;
    this.#probe = probe;
  }

  /** @param pushed The part of a plan that one source runs. */
  applyTo(pushed: Plan): Promise<Plan> {
    const computes = operatorsOf(pushed)
      .filter(({ kind }) => kind === "select" || kind === "join" || kind === "project")
      .flatMap(expressionsOf)
      .some((expression) => partsOf(expression).some(({ kind }) => kind === "call"));
    const visit = async (plan: Plan): Promise<Plan> => {
      if (plan.kind !== "scan") return { ...plan, inputs: await Promise.all(plan.inputs.map(visit)) };
      const narrowed = await this.#narrow(plan);
      // An engine evaluates conditions in any order, so an overflow error could reveal a hidden row. The LIMIT is a
      // barrier: no engine moves a condition below it.
      return computes && narrowed !== plan ? limit(narrowed, Number.MAX_SAFE_INTEGER) : narrowed;
    };
    return visit(pushed);
  }

  async #narrow(whole: PlanOf<"scan">): Promise<Plan> {
    const { rowConditions } = whole.table;
    if (rowConditions === undefined) return whole;
    const tested = rowConditions.map(({ column }, index) => ({ name: `row condition ${index}`, column }));
    const read: Plan = { ...whole, columns: [...whole.columns, ...tested] };
    const conditions = rowConditions.map(async ({ column, among }, index) => {
      const own = columnsOf(read)[whole.columns.length + index];
      invariant(own !== undefined, "the tested column is read");
      const values = (await this.#valuesOf(among, whole.source)).flatMap((given) => asHeldBy(column, given));
      const held = values.filter((one) => mayHold(own, one));
      return isExactlyIn(own.name, held, column, whole.source);
    });
    return pick(select(read, (await Promise.all(conditions)).flat()), namesOf(whole));
  }

  async #valuesOf(among: RowCondition["among"], source: CatalogSource): Promise<readonly (Json | undefined)[]> {
    switch (among.kind) {
      case "user":
        return [this.#principal?.user];
      case "values":
        return among.values;
      case "attribute": {
        const given = ownValue(this.#principal?.attributes ?? {}, among.name);
        return Array.isArray(given) ? given : [given];
      }
      case "column": {
        const address = columnIn(source, among.table, among.column);
        invariant(address !== undefined, "a view holds what its conditions read");
        const { maxParams } = capabilitiesOf(source).pushdown;
        const all = scan(address, "key", [address.column]);
        // A source's DISTINCT follows its collation, and would keep only one of "a1" and "A1".
        const listed = address.column.type === "text" ? all : limit(distinct(all), maxParams + 1);
        const keys = this.#keys.get(address.column) ?? this.#probe(listed).then((rows) => [...new Set(rows.flat())]);
        this.#keys.set(address.column, keys);
        if ((await keys).length <= maxParams) return keys;
        throw new WeirError(
          "too_large",
          `An access rule of "${source.name}" goes through more than ${maxParams} values of ${among.table}.${among.column}. It needs a column that names each row's owner.`,
        );
      }
    }
  }
}
