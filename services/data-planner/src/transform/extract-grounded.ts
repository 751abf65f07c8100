import type { Json, JsonObject } from "@weir/core";
import type { CatalogColumn, CatalogSource } from "@weir/messages";
import { tablesOf } from "../catalog/find-table.ts";
import { nodeNameColumns } from "../catalog/graph-nodes.ts";
import { lookupColumns } from "../criteria/place-phrase.ts";
import type { ColumnAddress } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { topicOf } from "../question/read-question.ts";
import { isOperator, type Mention, readText } from "../values/read-text.ts";
import { nameColumnsOf } from "../values/stored-values.ts";
import { includesAll, keyOf, vocabulary } from "../values/words.ts";
import { schemaAt } from "./reshape.ts";

export type Extraction = { readonly value: JsonObject } | { readonly problem: string; readonly unplaced?: string[] };

interface Field {
  readonly name: string;
  readonly isList: boolean;
  readonly choices: readonly Json[] | undefined;
  readonly columns: readonly ColumnAddress[];
  /** The columns that only give other names for the field's values, as a table of regions does for cities. */
  readonly naming: readonly ColumnAddress[];
}

/**
 * Fills an object's fields with the phrases of a text that the catalog holds as values of columns like those fields.
 * It gives up rather than drop a word that might restrict what is meant.
 */
export async function extractGrounded(
  text: string,
  schema: JsonObject,
  about: readonly (string | undefined)[],
  queryContext: QueryContext,
): Promise<Extraction> {
  const properties = Object.entries(schemaAt(schema.properties)).map(
    ([name, field]) => [name, schemaAt(field)] as const,
  );
  const sources = await queryContext.catalog.near([text, ...properties.map(([name]) => name)].join(" "));
  const fields = properties.map(([name, field]) => toField(name, field, sources));
  const columns = [
    ...new Map(fields.flatMap((field) => field.columns).map((address) => [address.column, address])).values(),
  ];
  const described = properties.flatMap(([name, field]) => [name, descriptionOf(field)]);
  const known = [...vocabulary(...about, descriptionOf(schema), ...described), ...topicsOf(fields)];
  // A description may contain "or" and "not", but in a request those words matter, so they must not be skipped as known
  // words.
  const harmless = known.filter((word) => !isOperator({ words: [{ text: word }] }));

  const { mentions, unplaced } = await readText(text, { columns, vocabulary: harmless, values: queryContext.values });
  if (unplaced.length === 0) return assign(mentions, fields);
  const phrases = unplaced.map((phrase) => phrase.text);
  return { problem: `no registered data explains ${phrases.map((each) => `"${each}"`).join(", ")}`, unplaced: phrases };
}

/** The words for the tables that have a column for the most fields, since those are what the fields describe. */
function topicsOf(fields: readonly Field[]): string[] {
  const served = ({ table }: ColumnAddress): number =>
    fields.filter(({ columns }) => columns.some((address) => address.table === table)).length;
  const all = fields.flatMap(({ columns }) => columns);
  const most = Math.max(...all.map(served));
  return all.filter((address) => served(address) === most).flatMap(topicOf);
}

const descriptionOf = ({ description }: JsonObject): string | undefined =>
  typeof description === "string" ? description : undefined;

function toField(name: string, schema: JsonObject, sources: readonly CatalogSource[]): Field {
  const own = schemaAt([schema.anyOf].flat().find((branch) => schemaAt(branch).type !== "null") ?? schema);
  const isList = own.type === "array";
  const { enum: choices, type } = isList ? schemaAt(own.items) : own;
  if (Array.isArray(choices)) return { name, isList, choices, columns: [choicesAsColumn(name, choices)], naming: [] };
  const takesText = type === undefined || [type].flat().includes("string");
  return {
    name,
    isList,
    choices: undefined,
    ...(takesText ? columnsLike(name, descriptionOf(schema), sources) : { columns: [], naming: [] }),
  };
}

/** The columns and graph nodes that are named or described like a field, and tables that only give names to their values. */
function columnsLike(
  name: string,
  description: string | undefined,
  sources: readonly CatalogSource[],
): Pick<Field, "columns" | "naming"> {
  const words = vocabulary(name);
  const isLike = ({ table, column }: ColumnAddress): boolean =>
    includesAll(vocabulary(column.name, column.description, column.name === "name" ? table.name : undefined), words) ||
    includesAll(vocabulary(description), vocabulary(column.name));
  const direct = tablesOf(sources).flatMap(nameColumnsOf).filter(isLike);
  const nodes = sources.flatMap(nodeNameColumns).filter(({ label }) => includesAll(vocabulary(label), words));
  const naming = direct.flatMap((address) =>
    lookupColumns(address, sources).filter(
      ({ table, pairs }) => table.columns.length === pairs.length + 1 && pairs.some(([own]) => own === address.column),
    ),
  );
  return { columns: [...direct, ...nodes, ...naming], naming };
}

/** Presents an enum's choices as a column whose values are all known, so that it can be searched like one. */
function choicesAsColumn(name: string, choices: readonly Json[]): ColumnAddress {
  const values = choices.map((choice) => ({ value: String(choice), count: 1 }));
  const column: CatalogColumn = {
    name,
    type: "text",
    profile: { sampled: values.length, nulls: 0, distinct: values.length, values, complete: true },
  };
  return {
    source: { name, revision: "", connection: { kind: "described", url: "" }, tables: [], terms: [], examples: [] },
    table: { name, kind: "table", columns: [column], primaryKey: [], foreignKeys: [], indices: [] },
    column,
  };
}

/** Phrases that suit just one field are placed first, so that the others take what is left. */
function assign(mentions: readonly Mention[], fields: readonly Field[]): Extraction {
  const suited = ({ holders }: Mention): Field[] => {
    const holds = ({ column }: ColumnAddress): boolean => holders.some((holder) => holder.column === column);
    const direct = fields.filter(({ columns, naming }) =>
      columns.some((each) => holds(each) && !naming.includes(each)),
    );
    return direct.length > 0 ? direct : fields.filter(({ columns }) => columns.some(holds));
  };
  const position = ({ words }: Mention): number => words[0]?.from ?? 0;
  const placed = new Map<Field, Json[]>();
  for (const mention of mentions.toSorted((a, b) => suited(a).length - suited(b).length || position(a) - position(b))) {
    const [field, ...others] = suited(mention).filter((candidate) => candidate.isList || !placed.has(candidate));
    if (!field) return { problem: `"${mention.text}" is a second value for ${suited(mention)[0]?.name}` };
    if (others.length > 0)
      return {
        problem: `"${mention.text}" could be the ${[field, ...others].map(({ name }) => name).join(" or the ")}`,
      };
    const choice = field.choices?.find((candidate) => keyOf(String(candidate)) === keyOf(mention.text));
    placed.set(field, [...(placed.get(field) ?? []), choice ?? mention.text]);
  }
  return {
    value: Object.fromEntries([...placed].map(([{ name, isList }, values]) => [name, isList ? values : values[0]])),
  };
}
