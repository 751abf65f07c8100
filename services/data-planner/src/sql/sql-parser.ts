import type { DuckDb } from "@weir/connectors";
import { WeirError } from "@weir/core";
import type { AstExpression, AstQuery } from "./ast.ts";

/** A `special` function may give any number of rows, or another value each time. */
export type FunctionKind = "scalar" | "aggregate" | "special";

type Parsed =
  { error: true; error_type: string; error_message: string } | { error: false; statements: { node: AstQuery }[] };

const FUNCTIONS = `SELECT DISTINCT function_name, function_type = 'aggregate' FROM duckdb_functions()
  WHERE function_type IN ('aggregate', 'table') OR stability = 'VOLATILE' OR (function_type = 'macro' AND function_name <> 'nullif')`;

let functionKinds: ReadonlyMap<string, FunctionKind> | undefined;

/** DuckDB's own parser, and its way back to text. */
export class SqlParser {
  readonly #db: DuckDb;

  constructor(db: DuckDb) {
    this.#db = db;
  }

  async parse(text: string): Promise<AstQuery> {
    const parsed = JSON.parse(await this.#text("SELECT json_serialize_sql($1::VARCHAR)::VARCHAR", text)) as Parsed;
    if (parsed.error && parsed.error_type === "parser") {
      throw new WeirError("bad_query", `The SQL is not valid: ${parsed.error_message}`);
    }
    const [only, ...others] = parsed.error ? [] : parsed.statements;
    if (!only || others.length > 0) throw new WeirError("read_only", "A query only reads: give exactly one SELECT.");
    // Positions are 64-bit numbers, which do not survive JavaScript, and would make equal expressions differ.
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

  async #text(query: string, parameter: string): Promise<string> {
    return String((await this.#db.query(query, [parameter])).rows[0]?.[0]);
  }
}
