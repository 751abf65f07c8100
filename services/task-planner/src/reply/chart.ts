import { chartOf, columnsOf, isKeyColumn, type JsonObject, type Table } from "@weir/core";

const ROWS = { fewest: 3, most: 60 };

/** A chart for a table that has one measure for each of a few names or periods. Undefined for any other table. */
export function chartFor(table: Table | undefined): JsonObject | undefined {
  if (!table || table.truncated || table.rows.length < ROWS.fewest || table.rows.length > ROWS.most) return undefined;
  const [label, measure, ...others] = columnsOf(table);
  if (!label || !measure || others.length > 0 || measure.kind !== "number" || isKeyColumn(measure)) return undefined;
  const namesEachRow =
    new Set(label.values).size === table.rows.length && (label.kind !== "number" || /year$/i.test(label.name));
  return namesEachRow ? chartOf(table) : undefined;
}
