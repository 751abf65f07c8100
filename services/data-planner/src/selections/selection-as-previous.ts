import type { JsonObject } from "@weir/core";
import type { QueryContext } from "../query-context.ts";
import { readingOf } from "../reader/reading.ts";
import { schemaOf } from "../reader/schema.ts";
import { storeReading } from "../reader/stored-reading.ts";

/** Turns a `previous` of `{ selection: NAME }` into the answer that lists those rows. Any other is returned as it is. */
export async function selectionAsPrevious(
  previous: JsonObject | undefined,
  { selections, catalog }: QueryContext,
): Promise<JsonObject | undefined> {
  const selection = selections.find(({ name }) => name === previous?.selection);
  if (!selection) return previous;
  const [source] = (await catalog.names()).includes(selection.source) ? await catalog.entries([selection.source]) : [];
  const schema = source && schemaOf(source);
  const entity = schema?.entities.find(({ id }) => id === selection.table);
  if (!schema || !entity) return undefined;
  const reading = readingOf(entity, {
    show: [{ kind: "things", entity, inFull: true }],
    where: [{ kind: "term", entity, name: selection.name }],
  });
  const isByKey = entity.key.map(({ column }) => column.name).join() === selection.column;
  const keys = isByKey ? selection.values.map((value) => [value]) : [];
  return storeReading(schema, { reading, rows: keys.length, truncated: false, keys });
}
