import type { FileOptions } from "@weir/messages";
import { connect, sql } from "./support.ts";

/** The first table of a file or folder, with its notes as one text. */
export async function read(path: string, files?: FileOptions) {
  const source = await connect(path, { files });
  const { tables, unreadable } = await source.describe();
  if (unreadable[0]) throw unreadable[0].error;
  const { columns, rows } = await source.query(sql(`SELECT * FROM "${tables[0].name}"`));
  return { columns: columns.map((name) => name.toLowerCase()), rows, warnings: tables[0].warnings?.join("\n") ?? "" };
}
