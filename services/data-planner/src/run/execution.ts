import {
  inlineTable,
  type NativeQuery,
  type QueryOptions,
  type Rows,
  type Scalar,
  type TypedColumn,
} from "@weir/connectors";
import { invariant, type Json, WeirError } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import { annotate } from "../model/annotate.ts";
import { cluster } from "../model/cluster.ts";
import { summarize } from "../model/summarize.ts";
import { NOT_AN_ISO_DATE } from "../native/function-templates.ts";
import { type SentKeys, toNative } from "../native/to-native.ts";
import { toSql } from "../native/to-sql.ts";
import { columnsOf, keyPairsOf, namesOf } from "../plan/columns.ts";
import { countRows } from "../plan/expression.ts";
import { typeOfColumn } from "../plan/given-rows.ts";
import { distinct, inputOf, isRelational, type Plan, type PlanOf, pick, type Row } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { withAdvice } from "../sql/sql-parser.ts";
import { expand } from "./expand.ts";
import { retrieve } from "./retrieve.ts";
import { Trace } from "./trace.ts";

/** The most rows that one operator may hand to another. */
const MAX_MOVED_ROWS = 2_000_000;
/** A model in process may have to load first, and takes far longer than a database may. */
const MODEL_TIMEOUT_MS = 10 * 60_000;
const TOKENS_PER_CELL = 20;
const NO_KEYS: SentKeys = new Map();

export interface Table {
  readonly rows: readonly Row[];
  /** The column headings, for a native query whose columns are known only once it has run. */
  readonly headings?: readonly string[];
  readonly truncated?: boolean;
}

export interface ExecutionOptions {
  readonly analyze?: boolean;
  /** The timeout of each statement that runs in the local DuckDB. Each source has its own timeout. */
  readonly timeoutMs?: number;
}

let scratchTables = 0;

/** Runs a physical plan. Relational operators between sources run in DuckDB, as many as possible in one statement. */
export class Execution {
  readonly trace = new Trace();
  readonly #queryContext: QueryContext;
  readonly #analyze: boolean;
  readonly #timeoutMs: number | undefined;

  constructor(queryContext: QueryContext, { analyze = false, timeoutMs }: ExecutionOptions = {}) {
    this.#queryContext = queryContext;
    this.#analyze = analyze;
    this.#timeoutMs = timeoutMs;
  }

  /**
   * Runs a plan. Without `maxRows` it returns every row or throws, since a truncated input would make the answer wrong.
   */
  async rows(plan: Plan, keys = NO_KEYS, maxRows?: number): Promise<Table> {
    const started = performance.now();
    const table = await this.#run(plan, keys, maxRows ?? MAX_MOVED_ROWS);
    if (table.truncated && maxRows === undefined) {
      const from = plan.kind === "fetch" ? `"${plan.source.name}"` : "one step";
      throw new WeirError(
        "too_large",
        `The query needs more than ${table.rows.length} rows from ${from}. Filter or group them first.`,
      );
    }
    this.trace.finished(plan, table.rows.length, performance.now() - started);
    return maxRows !== undefined && table.rows.length > maxRows
      ? { ...table, rows: table.rows.slice(0, maxRows), truncated: true }
      : table;
  }

  async native(
    source: CatalogSource,
    query: NativeQuery,
    options: QueryOptions = { maxRows: MAX_MOVED_ROWS },
  ): Promise<Rows> {
    const result = await this.#queryContext.run(source, query, options);
    this.trace.queried(source, query, result.rows.length);
    return result;
  }

  async #run(plan: Plan, keys: SentKeys, maxRows: number): Promise<Table> {
    const { model, catalog, values } = this.#queryContext;
    const input = async (): Promise<readonly Row[]> => (await this.rows(inputOf(plan), keys)).rows;
    switch (plan.kind) {
      case "fetch":
        return this.#fetch(plan, keys, maxRows);
      case "native":
        return this.#writtenQuery(plan, maxRows);
      case "rows":
        return { rows: plan.rows };
      case "sql":
        return this.#wholeSql(plan, keys, maxRows);
      case "discover": {
        const hits = await catalog.search(plan.query, plan.count);
        return {
          rows: hits.map(({ source, name, table = name, description = null, score }) => [
            source,
            table,
            description,
            score,
          ]),
        };
      }
      case "resolve":
        return { rows: (await values.resolve(plan.within, plan.phrase, plan.exact)).map((held) => [held]) };
      case "expand":
        return { rows: await expand(plan, await input(), this) };
      case "retrieve":
        return { rows: await retrieve(plan, async (read) => (await this.rows(read, keys)).rows, this.#queryContext) };
      case "q2nl":
        return this.#askModelSource(plan);
      case "annotate":
        return { rows: await annotate(plan, await input(), model, this.trace.tally(plan, model.name)) };
      case "cluster":
        return { rows: await cluster(plan, await input(), model, this.trace.tally(plan, model.name)) };
      case "summarize":
      case "compare":
        return { rows: await summarize(plan, await input(), model, this.trace.tally(plan, model.name)) };
      default: {
        const loaded = new Map<Plan, string>();
        await this.#prepare(plan, keys, loaded);
        return this.#inDuckDb(plan, loaded, maxRows);
      }
    }
  }

  async #fetch(plan: PlanOf<"fetch">, keys: SentKeys, maxRows: number): Promise<Table> {
    const query = toNative(plan.source, await this.#queryContext.rowConditions.applyTo(plan.pushed), keys);
    const { columns, rows, truncated } = await this.native(plan.source, query, { maxRows }).catch((error) =>
      Promise.reject(aboutDates(error)),
    );
    if (query.language === "sql" || query.language === "cypher") return { rows: withBooleans(plan, rows), truncated };
    // Pick fields by name: documents have no field order, and a field that every document lacks has no column in the
    // result.
    const wanted = query.language === "scan" ? (query.columns ?? []) : namesOf(plan).map((_, index) => `c${index}`);
    return { rows: rows.map((row) => wanted.map((name) => fieldOf(columns, row, name))), truncated };
  }

  async #writtenQuery({ source, query, ranking }: PlanOf<"native">, maxRows: number): Promise<Table> {
    invariant(!source.guarded, "a guarded source is sent no written query");
    const { columns: headings, rows, truncated } = await this.native(source, query, { maxRows });
    if (!ranking) return { headings, rows, truncated };
    const rankOf = (row: Row | undefined): string => JSON.stringify(row?.[headings.indexOf(ranking.by)] ?? null);
    const last = rankOf(rows[ranking.count - 1]);
    const end = rows.findIndex((row, at) => at >= ranking.count && (last === "null" || rankOf(row) !== last));
    return end === -1 ? { headings, rows, truncated } : { headings, rows: rows.slice(0, end) };
  }

  async #askModelSource(plan: PlanOf<"q2nl">): Promise<Table> {
    const { model } = this.#queryContext;
    const tally = this.trace.tally(plan, model.name);
    const maxTokens = (plan.maxRows + 1) * plan.columns.length * TOKENS_PER_CELL;
    const { rows } = await this.native(
      plan.source,
      { language: "prompt", question: plan.question, columns: plan.columns },
      {
        maxRows: plan.maxRows,
        timeoutMs: MODEL_TIMEOUT_MS,
        askModel: async (prompt) => ({ value: await model.askOnce({ ...prompt, maxTokens }, tally) }),
      },
    );
    tally.rows += rows.length;
    return { rows };
  }

  async #wholeSql(plan: PlanOf<"sql">, keys: SentKeys, maxRows: number): Promise<Table> {
    const inputs: Table[] = [];
    for (const input of plan.inputs) inputs.push(await this.rows(input, keys));
    // Load the tables only after all inputs have run, since an input may itself be a statement that uses the same
    // `input_N` names.
    for (const [index, table] of inputs.entries()) {
      const columns = typedColumns(inputOf(plan, index), table, plan.inputColumns[index]);
      await (await this.#queryContext.duckdb()).load({ name: `input_${index}`, columns, rows: table.rows });
    }
    return this.#query(plan.query, maxRows);
  }

  /** Loads into DuckDB the inputs of a connected group of relational operators. */
  async #prepare(plan: Plan, keys: SentKeys, loaded: Map<Plan, string>): Promise<void> {
    const started = performance.now();
    if (!isRelational(plan)) {
      await this.#materialize(plan, keys, loaded);
      return;
    }
    if (plan.kind === "join" && plan.sends !== undefined) {
      const sender = inputOf(plan, plan.sends);
      const { rows } = await this.#materialize(sender, keys, loaded);
      const sent = keyPairsOf(plan).map((pair) => pair[plan.sends ?? 0].name);
      const own = sent.map((name) => [name, keysAt(rows, namesOf(sender).indexOf(name))] as const);
      await this.#prepare(inputOf(plan, 1 - plan.sends), new Map([...keys, ...own]), loaded);
    } else for (const input of plan.inputs) await this.#prepare(input, keys, loaded);

    if (plan.kind === "join" && plan.reading) {
      const [own, meant] = keyPairsOf(plan)[0] ?? [];
      const valuesOf = async (rows: Plan, name = ""): Promise<Scalar[]> =>
        keysAt((await this.#inDuckDb(distinct(pick(rows, [name])), loaded, MAX_MOVED_ROWS)).rows, 0).sort();
      this.trace.read(plan.reading, [
        ...(await valuesOf(plan, own?.name)),
        ...(await valuesOf(inputOf(plan, 1), meant?.name)),
      ]);
    }
    if (this.#analyze) {
      const measures = [{ name: "rows", expression: countRows() }];
      const { rows } = await this.#inDuckDb({ kind: "aggregate", groups: [], measures, inputs: [plan] }, loaded, 1);
      this.trace.finished(plan, Number(rows[0]?.[0]), performance.now() - started);
    }
  }

  async #materialize(plan: Plan, keys: SentKeys, loaded: Map<Plan, string>): Promise<Table> {
    const table = await this.rows(plan, keys);
    const data = { name: `rows_${scratchTables++}`, columns: typedColumns(plan, table), rows: table.rows };
    const inlined = inlineTable(data);
    if (inlined === undefined) await (await this.#queryContext.duckdb()).load(data);
    loaded.set(plan, inlined ?? data.name);
    return table;
  }

  #inDuckDb(plan: Plan, loaded: ReadonlyMap<Plan, string>, maxRows: number): Promise<Table> {
    return this.#query(toSql(plan, "duckdb", loaded), maxRows);
  }

  async #query({ text, params }: NativeQuery & { language: "sql" }, maxRows: number): Promise<Table> {
    const db = await this.#queryContext.duckdb();
    const { rows, truncated } = await db
      .query(text, params, { maxRows, timeoutMs: this.#timeoutMs, signal: this.#queryContext.ctx.signal })
      .catch((error) => Promise.reject(withAdvice(aboutDates(error))));
    return { rows, truncated };
  }
}

function typedColumns(plan: Plan, { rows }: Table, headings?: readonly string[]): TypedColumn[] {
  return columnsOf(plan).map(({ type }, index) => ({
    name: headings?.[index] ?? `c${index}`,
    type: type ?? typeOfColumn(rows, index),
  }));
}

function aboutDates(error: unknown): unknown {
  const isAboutDates =
    error instanceof WeirError &&
    [NOT_AN_ISO_DATE, "timestamp field format"].some((sign) => error.message.includes(sign));
  if (!isAboutDates) return error;
  const mend = "Say how they are written, as in strptime(column, '%d/%m/%Y') or to_timestamp(column::BIGINT).";
  return new WeirError("bad_query", `A column that is used as a date holds values that are not ISO dates. ${mend}`);
}

/** Converts computed booleans, which SQLite and MySQL return as 1 or 0. */
function withBooleans(plan: Plan, rows: readonly Row[]): readonly Row[] {
  const isTest = columnsOf(plan).map(({ type, origin }) => type === "boolean" && origin === undefined);
  if (!isTest.includes(true)) return rows;
  return rows.map((row) => row.map((cell, at) => (isTest[at] && typeof cell === "number" ? cell !== 0 : cell)));
}

function keysAt(rows: readonly Row[], index: number): Scalar[] {
  return [...new Set(rows.map((row) => row[index]))].filter((key) => key !== undefined && typeof key !== "object");
}

/** A document's field, put together again where the connector spread it over columns named by path. */
function fieldOf(columns: readonly string[], row: Row, name: string): Json {
  const own = row[columns.indexOf(name)] ?? null;
  const below = new Set(
    columns.filter((other) => other.startsWith(`${name}.`)).map((other) => other.slice(name.length + 1).split(".")[0]),
  );
  const fields = [...below]
    .map((key) => [key, fieldOf(columns, row, `${name}.${key}`)])
    .filter(([, field]) => field !== null);
  return own === null && fields.length > 0 ? Object.fromEntries(fields) : own;
}
