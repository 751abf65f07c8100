import {
  type CatalogSource,
  type CatalogTable,
  isJsonObject,
  type Json,
  type JsonObject,
  JsonObjectSchema,
  messageOf,
} from "@weir/core";
import { z } from "zod";
import { type Field, fieldsOf } from "../query/query-tree.ts";
import { type CheckQuery, fault, findTable, type Respell, unknownColumn } from "./checked-query.ts";

const AnswerSchema = z.object({ collection: z.string(), pipeline: z.array(JsonObjectSchema).max(50) });

/** Stages whose keys make new fields. */
const DEFINING = ["$group", "$addFields", "$set", "$project"];
/** Only these: what any other does to the names of fields would go unchecked. */
const STAGES = [...DEFINING, "$match", "$sort", "$limit", "$skip", "$count", "$unwind", "$sortByCount", "$lookup"];

interface Walk {
  readonly source: CatalogSource;
  readonly tables: CatalogTable[];
  readonly fields: Field[];
  /** The names that stages so far have made, each with the collection whose documents it holds. */
  readonly defined: Map<string, CatalogTable | undefined>;
  readonly respell: Respell;
}

/** Checks the collections and fields of a MongoDB pipeline. Its values are data already, and need no binding. */
export const checkPipeline: CheckQuery = (text, source, respell) => {
  const { collection, pipeline } = parse(text);
  const table = findTable(source, collection);
  const walk: Walk = { source, tables: [table], fields: [], defined: new Map([["_id", undefined]]), respell };
  const stages = pipeline.map((stage) => checkStage(stage, walk));
  return {
    query: { language: "mongodb", table: table.name, pipeline: stages },
    tables: walk.tables,
    fields: walk.fields,
  };
};

function parse(text: string): z.infer<typeof AnswerSchema> {
  try {
    return AnswerSchema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw fault(`Write JSON of the form {"collection": "…", "pipeline": […]}. ${cause}`);
  }
}

function checkStage(stage: JsonObject, walk: Walk): JsonObject {
  const [[name = "", body = null] = [], ...more] = Object.entries(stage);
  if (!STAGES.includes(name) || more.length > 0) throw fault(`Each stage must be one of ${STAGES.join(", ")}.`);
  if (name === "$match") return { $match: checkFilter(body, walk) };
  if (name === "$lookup") return { $lookup: checkLookup(body, walk) };
  checkReferences(body, walk);
  for (const [key, value] of isJsonObject(body) ? Object.entries(body) : []) {
    const keeps =
      name === "$sort" || (name === "$project" && (typeof value === "number" || typeof value === "boolean"));
    if (keeps) fieldAt(key, walk);
    else if (DEFINING.includes(name)) walk.defined.set(key, undefined);
  }
  if (name === "$count" || name === "$sortByCount")
    walk.defined.set(name === "$count" ? String(body) : "count", undefined);
  return stage;
}

const LookupSchema = z.strictObject({
  from: z.string(),
  localField: z.string(),
  foreignField: z.string(),
  as: z.string(),
});

function checkLookup(body: Json, walk: Walk): Json {
  const { data: lookup } = LookupSchema.safeParse(body);
  if (!lookup) throw fault("$lookup takes from, localField, foreignField and as, and nothing else.");
  const table = findTable(walk.source, lookup.from);
  fieldAt(lookup.localField, walk);
  walk.tables.push(table);
  walk.defined.set(lookup.as, table);
  fieldAt(`${lookup.as}.${lookup.foreignField}`, walk);
  return { ...lookup, from: table.path?.at(-1) ?? table.name };
}

function checkFilter(filter: Json, walk: Walk): Json {
  if (Array.isArray(filter)) return filter.map((part: Json) => checkFilter(part, walk));
  if (!isJsonObject(filter)) return filter;
  const entries = Object.entries(filter).map(([key, test = null]) => {
    if (key === "$and" || key === "$or" || key === "$nor") return [key, checkFilter(test, walk)];
    if (key === "$expr") checkReferences(test, walk);
    else if (key.startsWith("$")) throw fault(`Test fields by name, not with ${key}.`);
    const field = key === "$expr" ? undefined : fieldAt(key, walk);
    return [key, field ? respelled(test, field, walk) : test];
  });
  return Object.fromEntries(entries);
}

function respelled(test: Json, field: Field, walk: Walk): Json {
  if (typeof test === "string") return walk.respell(field, test);
  if (Array.isArray(test)) return test.map((part: Json) => respelled(part, field, walk));
  if (!isJsonObject(test)) return test;
  const equalities = ["$eq", "$ne", "$in", "$nin", "$all"];
  return Object.fromEntries(
    Object.entries(test).map(([op, value = null]) => [
      op,
      equalities.includes(op) ? respelled(value, field, walk) : value,
    ]),
  );
}

/** In an expression, a text that starts with one `$` names a field. */
function checkReferences(expression: Json | undefined, walk: Walk): void {
  if (typeof expression === "string" && /^\$(?!\$)/.test(expression)) fieldAt(expression.slice(1), walk);
  if (typeof expression !== "object" || expression === null) return;
  for (const [key, part] of Object.entries(expression)) {
    if (key === "$function" || key === "$accumulator") throw fault(`Leave out ${key}: the query may run no code.`);
    if (key !== "$literal") checkReferences(part, walk);
  }
}

/** The catalog's field at a path. Undefined for a name that a stage made, and for what is around or inside a field. */
function fieldAt(path: string, walk: Walk): Field | undefined {
  const [head = "", ...rest] = path.split(".");
  const joined = walk.defined.get(head);
  if (walk.defined.has(head) && (!joined || rest.length === 0)) return undefined;
  const [table, name] = joined ? [joined, rest.join(".")] : [walk.tables[0] as CatalogTable, path];
  const near = fieldsOf(table).filter(
    ({ column }) => `${column.name}.`.startsWith(`${name}.`) || name.startsWith(`${column.name}.`),
  );
  if (near.length === 0 && name !== "_id") throw unknownColumn(walk.source, [table], name);
  walk.fields.push(...near);
  return near.find(({ column }) => column.name === name);
}
