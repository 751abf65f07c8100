import { createHash } from "node:crypto";
import type { Selection } from "@weir/agent";
import type { BusinessTerm, CatalogSource, CatalogTable, QueryResult, RowCondition } from "@weir/messages";

/**
 * A source as a conversation sees it. A selection that restricts becomes row conditions, as an access rule does, and any
 * other becomes a business term. One whose column the asker may not see is left out.
 */
export function applySelections(source: CatalogSource, all: readonly Selection[]): CatalogSource {
  const selections = all.filter(
    ({ source: name, table, column }) =>
      name === source.name &&
      source.tables.some((each) => each.name === table && each.columns.some((own) => own.name === column)),
  );
  if (selections.length === 0) return source;
  const restrictions = selections.filter(({ restrictsTo }) => restrictsTo !== undefined);
  const terms = selections.filter(({ restrictsTo }) => restrictsTo === undefined).map(toTerm);
  return {
    ...source,
    revision: createHash("sha256")
      .update(JSON.stringify([source.revision, selections]))
      .digest("base64url"),
    viewOf: source.viewOf ?? source.revision,
    terms: [...terms, ...source.terms.filter(({ term }) => !terms.some((own) => own.term === term))],
    tables: source.tables.map((table) => {
      const added = conditionsOf(table, source, restrictions);
      return added.length > 0 ? { ...table, rowConditions: [...(table.rowConditions ?? []), ...added] } : table;
    }),
  };
}

/** One note for each restriction that narrows a table which a query reads. */
export function restrictionNotes(
  uses: readonly { readonly source: CatalogSource; readonly tables: readonly CatalogTable[] }[],
  selections: readonly Selection[],
): string[] {
  const narrows = (selection: Selection): boolean =>
    uses.some(
      ({ source, tables }) =>
        source.name === selection.source && tables.some((table) => conditionsOf(table, source, [selection]).length > 0),
    );
  return selections
    .filter((selection) => selection.restrictsTo !== undefined && narrows(selection))
    .map(({ restrictsTo }) => `This covers only ${restrictsTo}.`);
}

/** Rewords the result's `covers` text for selections: 'that count as "basket"' becomes "in the basket". */
export function withSelectionsNamed(result: QueryResult, selections: readonly Selection[]): QueryResult {
  if (result.covers === undefined) return result;
  const covers = selections.reduce(
    (text, { name }) => text.replaceAll(`that count as "${name}"`, () => `in the ${name}`),
    result.covers,
  );
  return { ...result, covers };
}

function toTerm({ name, synonyms, table, column, values }: Selection): BusinessTerm {
  const literals = values.map((value) => (typeof value === "number" ? value : `'${value.replaceAll("'", "''")}'`));
  const quoted = `"${column.replaceAll('"', '""')}"`;
  return {
    term: name,
    synonyms,
    table,
    sql: values.length > 0 ? `${quoted} IN (${literals.join(", ")})` : `${quoted} <> ${quoted}`,
  };
}

/** The table's own restrictions, and one for each foreign key that leads to a restricted table. `path` breaks cycles. */
function conditionsOf(
  table: CatalogTable,
  source: CatalogSource,
  restrictions: readonly Selection[],
  path: readonly string[] = [],
): RowCondition[] {
  const on = (name: string | undefined, among: RowCondition["among"]): RowCondition[] =>
    table.columns.flatMap((column) => (column.name === name ? { column, among } : []));
  const own = restrictions.filter((each) => each.table === table.name);
  if (own.length > 0) return own.flatMap(({ column, values }) => on(column, { kind: "values", values }));
  const visited = [...path, table.name];
  return table.foreignKeys.flatMap(({ columns, table: parentName, references: [key] }) => {
    const parent = source.tables.find(({ name }) => name === parentName && !visited.includes(name));
    const isRestricted =
      parent && columns.length === 1 && conditionsOf(parent, source, restrictions, visited).length > 0;
    return isRestricted && key ? on(columns[0], { kind: "column", table: parentName, column: key }) : [];
  });
}
