import { isJsonObject, type Json, type JsonObject, WeirError } from "@weir/core";
import { type Decoding, parseJson, parseJsonLines } from "../saved-text/index.ts";
import { type FoundFile, readChunks, readStart } from "./list-files.ts";

/** A JSON document is parsed whole. JSON Lines has no such limit. */
const MAX_DOCUMENT_CHARACTERS = 400 * 2 ** 20;

/** The records of a JSON or JSON Lines file. Where it holds several lists, `section` names one. */
export async function* readJsonRecords(
  file: FoundFile,
  { section, ...decoding }: Decoding & { readonly section?: string },
  warn: (warning: string) => void,
): AsyncGenerator<JsonObject> {
  if (await isJsonLines(file, decoding.encoding)) {
    for await (const value of parseJsonLines(readChunks(file.path, decoding), file.path)) yield asRecord(value as Json);
    return;
  }
  const document = await readDocument(file, decoding);
  const list = section !== undefined && isJsonObject(document) ? document[section] : document;
  yield* recordsIn(list ?? [], (key) =>
    warn(`${file.relative}: the rows are those under "${key}"; the rest is left out.`),
  );
}

/** The keys of a document that is nothing but several lists of records, such as `{ nodes, edges }`. */
export async function jsonSections(file: FoundFile, encoding?: string): Promise<string[]> {
  if (!/^\s*\{/.test(await readStart(file.path, encoding)) || (await isJsonLines(file, encoding))) return [];
  const entries = Object.entries((await readDocument(file, { file: file.relative, encoding })) as JsonObject);
  const lists = entries.filter(([, value]) => isRecordList(value)).map(([key]) => key);
  return lists.length > 1 && entries.every(([, value]) => Array.isArray(value)) ? lists : [];
}

async function isJsonLines({ path }: FoundFile, encoding: string | undefined): Promise<boolean> {
  const start = await readStart(path, encoding);
  if (/\.(?:jsonl|ndjson)(?:\.gz)?$/i.test(path)) return !/^\s*(?:\[\s*\{|\{\s*[\r\n])/.test(start);
  return /^\s*\{[^\n]*\},?\s*\n\{/.test(start);
}

async function readDocument({ path }: FoundFile, decoding: Decoding): Promise<Json> {
  let text = "";
  for await (const piece of readChunks(path, decoding)) {
    text += piece;
    if (text.length > MAX_DOCUMENT_CHARACTERS) {
      throw new WeirError("too_large", `${path} is too large for one JSON document. Save it as JSON Lines.`);
    }
  }
  if (text.trim() === "") throw new WeirError("bad_file", `${path} is empty.`);
  // What jq prints is one indented object after another.
  const joined = text.replace(/^\}(\s*)\n(?=\{)/gm, "},$1\n");
  return (await parseJson(joined === text ? text : `[${joined}\n]`, { file: path })) as Json;
}

const isRecordList = (value: Json | undefined): boolean => Array.isArray(value) && isJsonObject(value[0]);
const asRecord = (value: Json): JsonObject => (isJsonObject(value) ? value : { value });

function recordsIn(document: Json, onUnwrap: (key: string) => void): JsonObject[] {
  if (Array.isArray(document)) return fromList(document);
  if (!isJsonObject(document)) return [asRecord(document)];
  const entries = Object.entries(document);
  const [wrapped, ...others] = entries.filter(([, value]) => isRecordList(value));
  if (wrapped && others.length === 0 && !("id" in document || "_id" in document)) {
    if (entries.length > 1) onUnwrap(wrapped[0]);
    return fromList(wrapped[1] as Json[]);
  }
  const [only] = entries;
  if (entries.length === 1 && isJsonObject(only?.[1]) && Object.values(only[1]).some(isRecordList)) {
    return recordsIn(only[1], onUnwrap);
  }
  const shared = Object.keys(only?.[1] ?? {});
  const isKeyed = entries.every(([, value]) => isJsonObject(value) && shared.some((key) => key in value));
  return isKeyed && entries.length > 1
    ? entries.map(([key, value]) => ({ key, ...(value as JsonObject) }))
    : [document];
}

/** A list of records, or of rows below a row of names. */
function fromList(list: readonly Json[]): JsonObject[] {
  const [header, ...rows] = list;
  const isHeader = Array.isArray(header) && header.every((name) => typeof name === "string");
  if (!isHeader || !rows.every((row) => Array.isArray(row) && row.length === header.length)) return list.map(asRecord);
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, (row as Json[])[at]])));
}
