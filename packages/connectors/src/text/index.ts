import { type CatalogColumn, type Json, WeirError } from "@weir/core";
import { describeEach } from "../describe-each.ts";
import { plainTable } from "../documents.ts";
import type { Driver, DriverTarget, QueryIn } from "../driver.ts";
import { Engine, quote } from "../duckdb/engine.ts";
import { loadTable } from "../duckdb/open-duckdb.ts";
import { versionOf } from "../files/group-tables.ts";
import { documentFormatOf, type FoundFile, listFiles } from "../files/list-files.ts";
import { fileError } from "../saved-text/index.ts";
import { Slots } from "../slots.ts";
import { commented } from "../table-facts.ts";
import { chunkText } from "./chunk-text.ts";
import { readSections } from "./read-sections.ts";

const MAX_CHUNKS = 500_000;
const COLUMNS: CatalogColumn[] = [
  { name: "file", type: "text", ...commented("The document that the passage is from") },
  { name: "page", type: "integer" },
  { name: "heading", type: "text", ...commented("The headings above the passage") },
  { name: "position", type: "integer", ...commented("The passage's number in its document, from 1") },
  { name: "text", type: "text" },
];

interface Loaded {
  readonly version: string;
  readonly rows: number;
  readonly warnings: string[];
}

/** Markdown, HTML, PDF and plain text, as one table of passages that each say where they are from. */
export async function open({ name, connection, tables }: DriverTarget): Promise<Driver<QueryIn<"sql">>> {
  const engine = await Engine.open();
  const oneAtATime = new Slots(1);
  let latest: Loaded | undefined;
  const documents = async (): Promise<FoundFile[]> =>
    (await listFiles(connection.url)).filter(({ path }) => path === connection.url || documentFormatOf(path));
  const load = (signal: AbortSignal): Promise<Loaded> =>
    oneAtATime.run(async () => {
      const files = await documents();
      const version = versionOf(files, connection.files);
      if (latest?.version === version) return latest;
      const { rows, warnings } = await readChunks(files, connection.files?.encoding, signal);
      await loadTable(engine, { name, columns: COLUMNS, rows });
      latest = { version, rows: rows.length, warnings };
      return latest;
    }, signal);
  const query: Driver<QueryIn<"sql">>["query"] = async ({ text, params = [] }, limits) => {
    await load(limits.signal);
    return engine.select(text, params, limits);
  };

  return {
    describe: (options) =>
      describeEach([{ name }], options, async () => {
        const files = await documents();
        const known = tables?.find(({ version }) => version === versionOf(files, connection.files));
        const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
        return (
          known ??
          plainTable({
            name,
            kind: "chunks",
            columns: COLUMNS,
            primaryKey: ["file", "position"],
            bytes,
            ...(await load(options.signal)),
          })
        );
      }),
    sample: ({ columns }, limits) =>
      query({ language: "sql", text: `SELECT ${columns.map(quote)} FROM ${quote(name)}` }, limits),
    query,
    close: async () => engine.close(),
  };
}

async function readChunks(
  files: readonly FoundFile[],
  encoding: string | undefined,
  signal: AbortSignal,
): Promise<{ rows: Json[][]; warnings: string[] }> {
  const rows: Json[][] = [];
  const warnings: string[] = [];
  for (const file of files) {
    signal.throwIfAborted();
    const start = rows.length;
    try {
      for (const { headings, page = null, text } of await readSections(file, encoding)) {
        const heading = headings.join(" > ") || null;
        for (const chunk of chunkText(text)) rows.push([file.relative, page, heading, rows.length - start + 1, chunk]);
      }
      if (rows.length === start) warnings.push(`${file.relative} holds no text. A scan needs OCR first.`);
    } catch (error) {
      warnings.push(fileError(error, file.path).message);
    }
    if (rows.length > MAX_CHUNKS)
      throw new WeirError(
        "too_large",
        `These documents make over ${MAX_CHUNKS} passages. Add their folders one by one.`,
      );
  }
  if (rows.length === 0)
    throw new WeirError("bad_file", warnings[0] ?? "There is no Markdown, HTML, PDF or text file here.");
  return { rows, warnings };
}
