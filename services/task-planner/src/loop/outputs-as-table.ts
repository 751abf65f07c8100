import {
  canonicalJson,
  FORM_VIEW,
  isJsonObject,
  type Json,
  type JsonObject,
  type Table,
  TableSchema,
} from "@weir/core";

export interface Answered {
  readonly inputs: JsonObject;
  readonly outputs: JsonObject;
}

/** What the calls of one step gave, as one table. Where there are several, each row starts with the inputs that differ. */
export function outputsAsTable(calls: readonly Answered[]): Table {
  const differs = (port: string): boolean => new Set(calls.map(({ inputs }) => canonicalJson(inputs[port]))).size > 1;
  const varying = Object.keys(calls[0]?.inputs ?? {}).filter(differs);
  const tables = calls.map(({ outputs }) => tableOf(withoutRepeats(outputs)));
  if (tables.length === 1) return tables[0] as Table;
  const records = tables.flatMap(({ columns, rows }, call) =>
    rows.map((row) =>
      Object.fromEntries([
        ...varying.map((port) => [port, calls[call]?.inputs[port]]),
        ...columns.map((column, at) => [column, row[at]]),
      ]),
    ),
  );
  return { ...tableOfRecords(records), ...(tables.some(({ truncated }) => truncated) && { truncated: true }) };
}

/**
 * Drops outputs that repeat fields of another. An imported API returns its whole response as one output, and some
 * fields again as others.
 */
function withoutRepeats(outputs: JsonObject): JsonObject {
  // Leave out forms, since the session displays those itself.
  const given = Object.entries(outputs).filter(([port, value]) => value !== undefined && port !== FORM_VIEW);
  const whole = given.find(([port, value]) =>
    given.every(
      ([other, part]) =>
        other === port || (isJsonObject(value) && canonicalJson(value[other] ?? null) === canonicalJson(part)),
    ),
  );
  return Object.fromEntries(whole ? [whole] : given);
}

function tableOf(outputs: JsonObject): Table {
  const [only, ...others] = Object.values(outputs);
  if (others.length > 0 || typeof only !== "object" || only === null) return tableOfRecords([outputs]);
  if (isJsonObject(only)) return TableSchema.safeParse(only).data ?? tableOfRecords([only]);
  const items = only as readonly Json[];
  if (items.length > 0 && items.every(isJsonObject)) return tableOfRecords(items);
  return { columns: Object.keys(outputs), rows: items.map((item) => [item]) };
}

function tableOfRecords(records: readonly JsonObject[]): Table {
  const columns = [...new Set(records.flatMap((record) => Object.keys(record)))];
  return { columns, rows: records.map((record) => columns.map((column) => record[column] ?? null)) };
}
