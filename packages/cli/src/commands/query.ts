import { cellText, isJsonObject, parse, toCsv, WeirError } from "@weir/core";
import { type QueryRequest, QueryRequestSchema, type QueryResult, SavedQuerySchema } from "@weir/messages";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import type { Command } from "commander";
import { InvalidArgumentError, Option } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { repeated, wholeFlag } from "../flag-parsers.ts";
import { table } from "../terminal.ts";
import { caveats, nativeQueries } from "./query-text.ts";

type Parameters = NonNullable<QueryRequest["parameters"]>;

interface QueryFlags {
  readonly sql?: string | true;
  readonly file?: string;
  readonly source?: string[];
  readonly param?: Parameters;
  readonly format: "table" | "csv" | "json";
  readonly maxRows?: number;
  readonly maxModelCalls?: number;
  readonly allowPartial?: boolean;
  readonly provenance?: boolean;
  readonly save?: string;
  readonly description?: string;
}

/** A value that reads back as the same number is one. So `007` stays text, as does anything in double quotes. */
function addParameter(text: string, earlier: Parameters = {}): Parameters {
  const [, name, given = ""] = /^\$?(\w+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give it as NAME=VALUE.");
  const isNumber = Number.isFinite(Number(given)) && String(Number(given)) === given;
  return { ...earlier, [name]: isNumber ? Number(given) : given.replace(/^"(.*)"$/s, "$1") };
}

export function addQueryCommand(parent: Command, kit: CommandKit): void {
  parent
    .command("query")
    .description("Answer a question, or SQL, from the registered sources")
    .argument("[text...]", "the question")
    .option("--sql [select]", "one SELECT over source.table names")
    .option("--file <path>", "a YAML or JSON file with criteria, steps or sql")
    .option("--source <name>", "read only this source (repeatable)", repeated)
    .option("--param <name=value>", "the value of $name in the SQL (repeatable)", addParameter)
    .addOption(
      new Option("--format <format>", "how to print the rows").choices(["table", "csv", "json"]).default("table"),
    )
    .addOption(new Option("--csv", "the same as --format csv").implies({ format: "csv" }))
    .option("--max-rows <count>", "cut the answer after this many rows", wholeFlag())
    .option("--max-model-calls <count>", "fail rather than call a model more often", wholeFlag())
    .option("--allow-partial", "go on without the rows that a model leaves unanswered")
    .option("--provenance", "also list the queries that each source ran")
    .option("--save <name>", "save the query as an agent, in place of running it")
    .option("--description <text>", "what the saved query does, for planners to find it by")
    .action(async (words: string[], flags: QueryFlags) => {
      const given = await readQuery(words.join(" "), flags);
      if (flags.save !== undefined) return save(given, flags, kit);
      const { source: sources, param: parameters, maxRows, maxModelCalls, allowPartial } = flags;
      const set = Object.entries({ sources, parameters, maxRows, maxModelCalls, allowPartial }).filter(
        ([, flag]) => flag !== undefined,
      );
      const request = parse(QueryRequestSchema, { ...given, ...Object.fromEntries(set) }, { what: "The query" });
      return print(await (await kit.weir()).query(request), flags, kit);
    });
}

async function readQuery(text: string, { sql, file }: QueryFlags): Promise<object> {
  const forms = [text.trim() !== "", typeof sql === "string", file !== undefined].filter(Boolean);
  if (forms.length !== 1) throw new WeirError("usage", "Give one query: a question, --sql with a SELECT, or --file.");
  if (file === undefined) return sql === undefined ? { question: text } : { sql: sql === true ? text : sql };
  const content = await readDataFile(file);
  if (Array.isArray(content)) return { steps: content };
  if (isJsonObject(content)) return content;
  throw new WeirError("invalid_input", `${file} holds no query. Give it criteria, steps or sql.`);
}

async function save(given: object, { save: name, description }: QueryFlags, kit: CommandKit): Promise<void> {
  if (!("sql" in given || "criteria" in given) || (description === undefined && !("description" in given))) {
    throw new WeirError("usage", "To save a query, give it as SQL or criteria, with --description.");
  }
  const query = parse(
    SavedQuerySchema,
    { ...given, name, ...(description && { description }) },
    { what: "The saved query" },
  );
  const saved = await (await kit.weir()).saveQuery(query);
  kit.print(saved, () => `Saved as the agent "${saved.name}", version ${saved.version}.`);
}

function print(result: QueryResult, { format, provenance }: QueryFlags, kit: CommandKit): void {
  const remarks = [...caveats(result), ...(provenance ? nativeQueries(result) : [])];
  if (format === "table" || kit.json) {
    const count = `${result.rows.length} ${result.rows.length === 1 ? "row" : "rows"}`;
    const from = result.provenance.sources.length > 0 ? ` from ${result.provenance.sources.join(", ")}` : "";
    const cells = result.rows.map((row) => row.map(cellText));
    kit.print(result, () => [table(result.columns, cells), "", `${count}${from}`, ...remarks].join("\n"));
    return;
  }
  const text = format === "csv" ? toCsv(result) : JSON.stringify(result, null, 2);
  // A file gets every character as it is. Only a terminal needs them escaped.
  if (process.stdout.isTTY) kit.print(result, () => text);
  else process.stdout.write(`${text}\n`);
  if (format === "csv") for (const remark of remarks) process.stderr.write(`${remark.replace(/\p{Cc}/gu, " ")}\n`);
}
