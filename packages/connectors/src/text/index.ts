import { WeirError } from "@weir/core";
import type { CatalogColumn, CatalogTable } from "@weir/messages";
import { describeEach } from "../describe-each.ts";
import { plainTable } from "../documents.ts";
import type { Driver, DriverTarget, QueryIn } from "../driver.ts";
import { Engine, quote } from "../duckdb/engine.ts";
import { loadTable } from "../duckdb/open-duckdb.ts";
import { openFileStore } from "../files/open-file-store.ts";
import { commented } from "../table-facts.ts";
import { DocumentFolder } from "./document-folder.ts";

const COLUMNS: CatalogColumn[] = [
  { name: "file", type: "text", ...commented("The document that the passage is from") },
  { name: "page", type: "integer" },
  { name: "heading", type: "text", ...commented("The headings above the passage") },
  { name: "position", type: "integer", ...commented("The passage's number in its document, from 1") },
  { name: "text", type: "text" },
];

/** Documents, as one table of passages that each say where they are from. */
export async function open({ name, connection, tables, password }: DriverTarget): Promise<Driver<QueryIn<"sql">>> {
  const store = await openFileStore(name, connection.url, password);
  const engine = await Engine.open();
  const folder = new DocumentFolder(store, connection.files, async (passages) => {
    const rows = passages.map(({ file, page, heading, position, text }) => [file, page, heading, position, text]);
    await loadTable(engine, { name, columns: COLUMNS, rows });
    await engine.run(`CREATE INDEX passages_by_file ON ${quote(name)} (file)`);
  });
  const query: Driver<QueryIn<"sql">>["query"] = async ({ text, params = [] }, limits) => {
    await folder.current({ signal: limits.signal });
    return engine.select(text, params, limits);
  };
  const describe = async (signal: AbortSignal): Promise<CatalogTable> => {
    const { files, version: listed } = await folder.list(signal);
    const known = tables?.find(({ version }) => version === listed);
    if (known) return known;
    const { version, passages, warnings } = await folder.refresh({ signal });
    // A folder that was emptied is still a source, and its passages must go.
    if (passages.length === 0 && !tables?.length)
      throw new WeirError(
        "bad_file",
        warnings[0] ?? "There is no Word, PowerPoint, PDF, Markdown, HTML or text file here.",
      );
    const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
    const facts = { version, rows: passages.length, bytes, warnings };
    return plainTable({ name, kind: "chunks", columns: COLUMNS, primaryKey: ["file", "position"], ...facts });
  };

  return {
    describe: (options) => describeEach([{ name }], options, () => describe(options.signal)),
    sample: ({ columns }, limits) =>
      query({ language: "sql", text: `SELECT ${columns.map(quote)} FROM ${quote(name)}` }, limits),
    query,
    passages: (options) => (options.check ? folder.current(options) : folder.refresh(options)),
    async close() {
      engine.close();
      await store.close();
    },
  };
}
