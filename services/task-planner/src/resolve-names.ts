import type { Json, Plan, Step } from "@weir/core";
import type { CatalogColumn, CatalogTable, QueryRequest, QueryResult, TableEntry } from "@weir/messages";
import { splitWords } from "@weir/search";
import { portKey } from "./catalog.ts";
import { identifier } from "./text/identifier.ts";

/** Access to the session's data. It is used only for a plan that gives an input a name. */
export interface NameLookup {
  tables(): Promise<readonly TableEntry[]>;
  /** Runs a query. Returns undefined if it could not be answered. */
  query(request: QueryRequest): Promise<QueryResult | undefined>;
}

/** A text that a request gave an input. */
export interface GivenName {
  readonly port: string;
  readonly name: string;
}

export type NameResolution =
  | { readonly plan: Plan; readonly replaced: readonly (GivenName & { readonly value: string })[] }
  /** The text is not a value of the input, and does not identify exactly one either. */
  | { readonly unresolved: GivenName };

/**
 * Checks the names in a plan against the data. An input that is also a column may have been given the name of a row, and
 * then takes that row's value: "the meter of Kestrel" needs the berth of the boat Kestrel. Quoted text is left as it is.
 */
export async function resolveNames(plan: Plan, request: string, lookup: NameLookup): Promise<NameResolution> {
  const replaced = [];
  const steps: Record<string, Step> = {};
  for (const [id, step] of Object.entries(plan.steps)) {
    const inputs = { ...step.inputs };
    for (const [port, binding] of Object.entries(step.inputs)) {
      const name = "value" in binding && !binding.transform ? binding.value : undefined;
      if (typeof name !== "string" || name === request || /\d/.test(name) || request.includes(`"${name}"`)) continue;
      const values = await valuesMeant({ port, name }, lookup);
      if (values === undefined) continue;
      if (values.length !== 1) return { unresolved: { port, name } };
      inputs[port] = { value: String(values[0]) };
      replaced.push({ port, name, value: String(values[0]) });
    }
    steps[id] = { ...step, inputs };
  }
  return { plan: { ...plan, steps }, replaced };
}

const labelOf = ({ columns }: CatalogTable): CatalogColumn | undefined =>
  columns.find(
    ({ name, type, sensitive }) =>
      type === "text" && !sensitive && /^(?:name|title)$/.test(splitWords(name).at(-1) ?? ""),
  );

/** The column of the input's name. An input named for a table whose rows have no names, such as `order`, takes its key. */
function columnFor(port: string, table: CatalogTable): CatalogColumn | undefined {
  const key = portKey(port);
  const takesKey =
    `${key.replace(/(?:id|number)$/, "")}s` === portKey(table.name) &&
    !(labelOf(table) && `${key}s` === portKey(table.name));
  const wanted = [key, ...(takesKey ? [portKey(table.primaryKey[0] ?? "id")] : [])];
  return wanted.flatMap(
    (each) => table.columns.find(({ name, sensitive }) => !sensitive && portKey(name) === each) ?? [],
  )[0];
}

/** The values of the input's column in the rows that have this name. Undefined if the text should be used as it is. */
async function valuesMeant({ port, name }: GivenName, lookup: NameLookup): Promise<Json[] | undefined> {
  const holders = (await lookup.tables()).flatMap((entry) => {
    const column = columnFor(port, entry.table);
    return column ? { ...entry, column } : [];
  });
  const isName = ({ value }: { value: Json }): boolean => String(value).toLowerCase() === name.toLowerCase();
  /**
   * Reads the `selected` column of the rows whose `tested` column holds the name. It skips the query if the catalog's
   * profile has the answer.
   */
  const select = async (
    { source, table }: TableEntry,
    selected: CatalogColumn,
    tested?: CatalogColumn,
  ): Promise<Json[]> => {
    if (tested?.type !== "text" || (tested.profile?.complete && !tested.profile.values.some(isName))) return [];
    const from = `${identifier(source.name)}.${identifier(table.name)}`;
    const sql = `SELECT DISTINCT ${identifier(selected.name)} FROM ${from} WHERE lower(${identifier(tested.name)}) = lower($name)`;
    return (await lookup.query({ sql, parameters: { name } }))?.rows.flat() ?? [];
  };
  if (holders.some(({ column }) => column.profile?.values.some(isName))) return undefined;
  for (const holder of holders) if ((await select(holder, holder.column, holder.column)).length > 0) return undefined;

  const found = [];
  for (const holder of holders) found.push(...(await select(holder, holder.column, labelOf(holder.table))));
  if (found.length > 0) return [...new Set(found)].filter((value) => value !== null);
  // If the column holds only codes, an unknown word cannot be a valid value.
  if (holders.length > 0 && holders.every(({ column }) => holdsCodes(column))) return [];
  // The name of a row in a referenced table, such as an order's customer, is not a valid value either.
  for (const { source, table, column } of holders) {
    for (const key of table.foreignKeys.filter(({ columns }) => !columns.includes(column.name))) {
      const parent = source.tables.find((each) => each.name === key.table);
      const label = parent && column !== labelOf(table) ? labelOf(parent) : undefined;
      if (parent && label && (await select({ source, table: parent }, label, label)).length > 0) return [];
    }
  }
  return undefined;
}

function holdsCodes({ type, profile }: CatalogColumn): boolean {
  const samples = profile?.values ?? [];
  return type === "integer" || (samples.length > 0 && samples.every(({ value }) => /^\S*\d\S*$/.test(String(value))));
}
