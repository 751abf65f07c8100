import { dirname, resolve } from "node:path";
import { localPath } from "@weir/connectors";
import { isJsonObject, parse, WeirError } from "@weir/core";
import {
  CatalogLevelSchema,
  dataApply,
  dataDisable,
  dataEdit,
  dataSearch,
  type RequestOptions,
  type SourceSpec,
  SourceSpecSchema,
  type SyncReport,
} from "@weir/messages";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import { type Command, Option } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { addNames, numberFlag } from "../flag-parsers.ts";
import { withRequestProgress } from "../terminal.ts";
import { addTeaching } from "./sources-teach.ts";
import { reportText, sourceText } from "./sources-text.ts";

type Flags = Readonly<Record<string, string | string[] | number | boolean | undefined>>;

const USAGE = { what: "The command", code: "usage" };
const unlessEmpty = (object: object): object | undefined =>
  Object.values(object).some((value) => value !== undefined) ? object : undefined;

export function addSourceCommands(parent: Command, kit: CommandKit): void {
  const sources = parent.command("sources").description("Register databases and files, and find tables in them");
  addAdd(sources, kit);
  addSyncing(sources, kit);
  addEditing(sources, kit);
  addTeaching(sources, kit);
  addLookups(sources, kit);
  addSwitches(sources, kit);
}

function addAdd(sources: Command, kit: CommandKit): void {
  sources
    .command("add")
    .description("Register a database, a file or a folder")
    .argument("<url...>", "a path, or a URL such as postgres://user@host/db")
    .option("--name <name>", "its name (default: that of the file or database)")
    .option("--kind <kind>", "its kind, where the URL does not show it")
    .option("--description <text>", "what it holds")
    .option("--owner <owner>", "who answers for it")
    .option("--password-from <reference>", "env:NAME or file:PATH")
    .option("--include <tables>", "only these tables; * stands for any text", addNames)
    .option("--exclude <tables>", "not these tables", addNames)
    .option("--sensitive <columns>", "never sample these columns, as column or table.column", addNames)
    .option("--sync-every <time>", "sync on a schedule, such as 30m, 6h or 1d")
    .option("--sample-rows <count>", "the rows of each table to profile", numberFlag)
    .option("--delimiter <character>", "of a delimited file")
    .option("--header-row <line>", "the line of the header, or 0 for none", numberFlag)
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .addOption(new Option("--date-order <order>", "day or month first").choices(["dmy", "mdy"]))
    .option("--encoding <name>", "such as windows-1250")
    .action(async (urls: string[], flags: Flags) => {
      const { delimiter, decimal, dateOrder, encoding, headerRow, sampleRows, ...spec } = flags;
      const files = unlessEmpty({ delimiter, decimal, dateOrder, encoding, headerRow });
      const shared = { ...spec, files, load: unlessEmpty({ sampleRows }) };
      const specs = urls.map((url) =>
        withAbsolutePath(process.cwd(), parse(SourceSpecSchema, { ...shared, url }, USAGE)),
      );
      const { sources: api } = await kit.weir();
      const [only] = specs.length === 1 ? specs : [];
      await reportSync(kit, "Adding", (options) => (only ? api.add(only, options) : api.apply(specs, options)));
    });
}

function addSyncing(sources: Command, kit: CommandKit): void {
  sources
    .command("apply")
    .description("Register or update the sources that a YAML or JSON file declares")
    .argument("<file>")
    .action(async (file: string) => {
      const content = await readDataFile(file);
      const declared = isJsonObject(content) && "sources" in content ? content.sources : content;
      const request = parse(dataApply.request, { sources: asList(withoutBlanks(declared)) }, { what: file });
      const specs = request.sources.map((spec) => withAbsolutePath(dirname(resolve(file)), spec));
      await reportSync(kit, "Applying", async (options) => (await kit.weir()).sources.apply(specs, options));
    });
  sources
    .command("sync")
    .description("Update the catalog from the sources, and report what the changes break")
    .argument("[names...]", "default: every source")
    .option("--full", "profile every table, changed or not")
    .option("--draft", "have the chat model draft the missing descriptions")
    .action(async (names: string[], { full, draft }: { full?: boolean; draft?: boolean }) => {
      const request = { sources: names.length > 0 ? names : undefined, full, draft };
      await reportSync(kit, "Syncing", async (options) => (await kit.weir()).sources.sync(request, options));
    });
}

function addEditing(sources: Command, kit: CommandKit): void {
  sources
    .command("edit")
    .description("Describe a source, a table or a column. Edits survive every sync")
    .argument("<name>")
    .argument("[table]")
    .argument("[column]")
    .option("--description <text>")
    .option("--owner <owner>")
    .option("--sensitive", "never sample this column, and forget its values")
    .option("--no-sensitive", "sample it again at the next sync")
    .option("--synonyms <words>", "all the other words for this table or column", addNames)
    .option("--unit <unit>", "what this column's numbers are counted in, such as EUR or kg")
    .option("--references <table.column>", "declare this column a join key")
    .option("--sync-every <time>", 'such as 6h, or "never"')
    .action(async (name: string, table: string | undefined, column: string | undefined, flags: Flags) => {
      const { description, owner, synonyms, unit, sensitive, references, syncEvery } = flags;
      if (column === undefined && (sensitive ?? references ?? unit) !== undefined) {
        throw new WeirError(
          "usage",
          "--unit, --sensitive and --references need a column: weir sources edit SOURCE TABLE COLUMN.",
        );
      }
      const notes = { description, owner, ...(synonyms && { synonyms }) };
      const tableEdit =
        column === undefined ? notes : { columns: { [column]: { ...notes, unit, sensitive, references } } };
      const edits = table === undefined ? notes : { tables: { [table]: tableEdit } };
      const summary = await (await kit.weir()).sources.edit(
        parse(dataEdit.request, { name, syncEvery, ...edits }, USAGE),
      );
      kit.print(summary, () => `Edited ${[name, table, column].filter(Boolean).join(".")}.`);
    });
  sources
    .command("release")
    .description("Stop hiding the columns that appeared when protected ones vanished")
    .argument("<name>")
    .action(async (name: string) =>
      kit.print(await (await kit.weir()).sources.release(name), () => `Its rules now decide who reads all of ${name}.`),
    );
  sources
    .command("remove")
    .description("Take a source out of the catalog. Its data is not touched")
    .argument("<name>")
    .action(async (name: string) => kit.print(await (await kit.weir()).sources.remove(name), () => `Removed ${name}.`));
}

function addLookups(sources: Command, kit: CommandKit): void {
  sources
    .command("list")
    .description("List the sources")
    .action(async () => {
      const none = "No source is registered. Add one with weir sources add.";
      const all = await (await kit.weir()).sources.list();
      kit.printList(all, none, ({ name, kind, tables, rows, syncedAt: synced, url }) => ({
        name,
        kind,
        tables,
        rows,
        synced,
        url,
      }));
    });
  sources
    .command("show")
    .description("Show a source's tables, or one table's columns")
    .argument("<name>", "a source, or source.table")
    .argument("[table]")
    .action(async (path: string, given: string | undefined) => {
      const [name = path, ...rest] = path.split(".");
      const source = await (await kit.weir()).sources.show({ name, table: given ?? (rest.join(".") || undefined) });
      kit.print(source, () => sourceText(source));
    });
  sources
    .command("search")
    .description("Search the catalog for tables, columns or sources")
    .argument("<text...>")
    .addOption(new Option("--level <level>", "what to find").choices(CatalogLevelSchema.options).default("table"))
    .option("--limit <count>", "the most hits to show", numberFlag, 10)
    .option("--source <names>", "only in these sources", addNames)
    .action(async (words: string[], { level, limit, source }: Flags) => {
      const request = parse(dataSearch.request, { query: words.join(" "), level, limit, sources: source }, USAGE);
      const hits = await (await kit.weir()).sources.search(request);
      kit.printList(hits, "Nothing matches.", ({ source, table, column, name, score, why }) => ({
        [request.level]: [...new Set([source, table ?? name]), column].filter(Boolean).join("."),
        score: score.toFixed(2),
        why: why.join("; "),
      }));
    });
}

function addSwitches(sources: Command, kit: CommandKit): void {
  for (const [name, disabled, description] of [
    ["disable", true, "Keep every query from reading a source"],
    ["enable", false, "Let queries read a disabled source again"],
  ] as const) {
    sources
      .command(`${name} <name>`)
      .description(description)
      .action(async (source: string) => {
        const switches = await (await kit.weir()).request(dataDisable, { name: source, disabled });
        kit.print(switches, () => `The source "${source}" is ${name}d.`);
      });
  }
}

/** The registry may run in another folder, so paths are made absolute here. */
function withAbsolutePath(base: string, spec: SourceSpec): SourceSpec {
  const passwordFrom = spec.passwordFrom?.replace(/^file:(.*)/, (_all, path: string) => `file:${resolve(base, path)}`);
  return { ...spec, url: localPath(spec.url, base) ?? spec.url, passwordFrom };
}

/** In YAML, a key with nothing after it is null, and means that nothing was said. */
function withoutBlanks(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value ?? [], (_key, part: unknown) => part ?? undefined));
}

/** Sources may be written as a list, as a map by name, or as one alone. */
function asList(declared: unknown): unknown {
  if (!isJsonObject(declared)) return declared;
  if ("url" in declared) return [declared];
  return Object.entries(declared).map(([name, spec]) => (isJsonObject(spec) ? { name, ...spec } : { name, url: spec }));
}

async function reportSync(
  kit: CommandKit,
  title: string,
  run: (options: RequestOptions) => Promise<SyncReport>,
): Promise<void> {
  const report = await withRequestProgress(title, run);
  kit.print(report, () => reportText(report));
  const names = report.failed.map(({ name }) => name);
  if (names.length > 0)
    throw new WeirError("sync_failed", `These sources could not be read, and are as they were: ${names.join(", ")}.`);
}
