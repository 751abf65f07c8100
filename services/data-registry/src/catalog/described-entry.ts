import { columnTypeOf } from "@weir/connectors";
import { WeirError } from "@weir/core";
import type { CatalogTable, SourceDescription } from "@weir/messages";
import { inferKeys } from "../sync/infer-keys.ts";
import { checkEdits } from "./edits.ts";
import type { Settings, SyncedSchema } from "./entry.ts";

/** A source that is known by its metadata alone. */
export async function describedEntry({
  name,
  tables: given,
  ...notes
}: SourceDescription): Promise<Settings & { found: SyncedSchema }> {
  const repeated = given.find((table, at) => given.findIndex((other) => other.name === table.name) !== at);
  if (repeated) throw new WeirError("invalid_input", `The source "${name}" lists the table "${repeated.name}" twice.`);
  const tables = given.map(
    ({ name, database, rows, primaryKey, columns }): CatalogTable => ({
      name,
      kind: "table",
      database,
      rows,
      primaryKey,
      foreignKeys: [],
      indices: [],
      columns: columns.map(({ name, type }) => ({ name, type: columnTypeOf(type), nativeType: type })),
    }),
  );
  const tableEdits = given.flatMap(({ name, description, owner, labels, synonyms, columns }) => {
    const columnEdits = columns.flatMap(({ name, type: _type, ...edit }) =>
      Object.keys(edit).length > 0 ? [[name, edit] as const] : [],
    );
    const isEdited = columnEdits.length > 0 || (description ?? owner ?? labels ?? synonyms) !== undefined;
    return isEdited
      ? [[name, { description, owner, labels, synonyms, columns: Object.fromEntries(columnEdits) }] as const]
      : [];
  });
  const edits = { ...notes, tables: Object.fromEntries(tableEdits) };
  await checkEdits(name, edits, tables);
  return { name, connection: { kind: "described", url: "" }, edits, found: { tables: await inferKeys(tables) } };
}
