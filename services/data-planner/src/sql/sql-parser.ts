import { type DuckDb, openDuckDb } from "@weir/connectors";
import { type Json, Recent, WeirError } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import type { AstExpression, AstQuery } from "./ast.ts";

/** A `special` function may give any number of rows, or another value each time. */
export type FunctionKind = "scalar" | "aggregate" | "special";

type Parsed =
  { error: true; error_type: string; error_message: string } | { error: false; statements: { node: AstQuery }[] };

const FUNCTIONS = `SELECT DISTINCT function_name, function_type = 'aggregate' FROM duckdb_functions()
  WHERE function_type IN ('aggregate', 'table') OR stability = 'VOLATILE' OR (function_type = 'macro' AND function_name NOT IN ('nullif', 'if', 'split_part', 'date_add'))`;

const PARSER_MEMORY_MB = 256;
const MAX_CACHED_TEXTS = 1024;
const MAX_CACHED_LENGTH = 8_000;
const DIALECT_HINT = `Whatever the source, write DuckDB's SQL, with "names" in double quotes and 'texts' in single ones.`;

let functionKinds: ReadonlyMap<string, FunctionKind> | undefined;
let shared: Promise<SqlParser> | undefined;

/** The one parser of this process. It holds no data. */
export function sqlParser(): Promise<SqlParser> {
  shared ??= openDuckDb({ memoryLimitMb: PARSER_MEMORY_MB, brief: true }).then((db) => new SqlParser(db));
  return shared;
}

/**
 * Rewords a DuckDB error for the statement's author: drops the rewritten SQL that it quotes, and adds the usual fix.
 */
export function withAdvice(error: unknown): unknown {
  if (!(error instanceof WeirError) || error.code !== "bad_query") return error;
  const message = error.message.replace(/\s*LINE \d+:[\s\S]*/, "");
  const isDialect = /does not exist|No function matches|Referenced column/.test(message);
  return new WeirError("bad_query", isDialect ? `${message}\n${DIALECT_HINT}` : message);
}

/** Parses SQL to a syntax tree with DuckDB's own parser, and prints a tree back as SQL. */
export class SqlParser {
  readonly #db: DuckDb;
  /** Parsing and printing are pure, and an agent sends the same SQL with other parameters again and again. */
  readonly #texts = new Recent<Promise<string>>(MAX_CACHED_TEXTS);

  constructor(db: DuckDb) {
    this.#db = db;
  }

  async parse(text: string): Promise<AstQuery> {
    const parsed = JSON.parse(await this.#text("SELECT json_serialize_sql($1::VARCHAR)::VARCHAR", text)) as Parsed;
    if (parsed.error && parsed.error_type === "parser") {
      throw new WeirError("bad_query", `The SQL is not valid: ${parsed.error_message}\n${DIALECT_HINT}`);
    }
    const [only, ...others] = parsed.error ? [] : parsed.statements;
    if (!only || others.length > 0) throw new WeirError("read_only", "A query only reads: give exactly one SELECT.");
    // Drop source positions: they are 64-bit numbers that JavaScript cannot hold, and would make equal expressions
    // differ.
    return JSON.parse(JSON.stringify(only.node, (key, part) => (key.startsWith("query_location") ? undefined : part)));
  }

  print(node: AstQuery): Promise<string> {
    const statement = { error: false, statements: [{ node, named_param_map: [] }] };
    return this.#text("SELECT json_deserialize_sql($1::JSON)", JSON.stringify(statement));
  }

  async printExpression(expression: AstExpression): Promise<string> {
    const select_list = [{ ...expression, alias: "" }];
    const node = {
      type: "SELECT_NODE",
      modifiers: [],
      cte_map: { map: [] },
      select_list,
      from_table: { type: "EMPTY" },
    };
    return (await this.print({ ...node, aggregate_handling: "STANDARD_HANDLING" })).replace(/^SELECT /, "");
  }

  /** The value of an expression that reads no row. Give it only those that are known to be cheap. */
  async evaluate(expression: AstExpression): Promise<{ value: Json; type: ColumnType | undefined }> {
    const { rows, types } = await this.#db.query(`SELECT ${await this.printExpression(expression)}`);
    return { value: rows[0]?.[0] ?? null, type: types[0] };
  }

  async kindOf(functionName: string): Promise<FunctionKind> {
    if (/^\W+$/.test(functionName)) return "scalar";
    functionKinds ??= new Map(
      (await this.#db.query(FUNCTIONS)).rows.map(([name, aggregates]) => [
        String(name),
        aggregates ? "aggregate" : "special",
      ]),
    );
    return functionKinds.get(functionName.toLowerCase()) ?? "scalar";
  }

  #text(query: string, parameter: string): Promise<string> {
    const run = async (): Promise<string> => String((await this.#db.query(query, [parameter])).rows[0]?.[0]);
    if (parameter.length > MAX_CACHED_LENGTH) return run();
    const key = query + parameter;
    const text = this.#texts.get(key, run);
    text.catch(() => this.#texts.forget(key));
    return text;
  }
}
