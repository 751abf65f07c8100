import { createHash } from "node:crypto";
import { numberedJsonLines } from "@weir/connectors";
import {
  canonicalJson,
  didYouMean,
  isJsonObject,
  type Json,
  type JsonObject,
  JsonSchema,
  parse,
  WeirError,
} from "@weir/core";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import { readText } from "@weir/weir/files/read-text.ts";
import { z } from "zod";

const MAX_CASES = 100_000;

const RowSchema = z.strictObject({
  id: z.union([z.string().min(1), z.number()]).optional(),
  input: JsonSchema.refine((value) => value !== undefined, "give the input"),
  expected: JsonSchema.optional(),
  note: z.string().optional(),
});

export interface Case {
  /** The file and the line. */
  readonly place: string;
  /** A hash of the case's inputs. */
  readonly key: string;
  /** Matches this case to the same case in an earlier report: its own id, or else a hash of its content. */
  readonly id: string;
  readonly input: JsonObject;
  readonly expected: JsonObject | undefined;
}

/** The names that a case may use. Undefined where any will do. */
export interface CasePorts {
  readonly inputs: readonly string[] | undefined;
  readonly required: readonly string[];
  readonly outputs: readonly string[] | undefined;
}

interface Row {
  readonly line: number | undefined;
  readonly value: unknown;
}

/** Reads JSON Lines, or a list in YAML or JSON. Every case is checked before any is run. */
export async function readCases(path: string, ports: CasePorts, needsExpected: boolean): Promise<Case[]> {
  const rows = await readRows(path);
  if (rows.length === 0) throw new WeirError("bad_file", `${path} holds no cases. Give lines of { input, expected }.`);
  if (rows.length > MAX_CASES)
    throw new WeirError("bad_file", `${path} holds ${rows.length} cases, and may hold ${MAX_CASES}. Split it.`);
  const uses = new Map<string, number>();
  return rows.map(({ line, value }, at) => {
    const place = line === undefined ? `${path}, case ${at + 1}` : `${path}, line ${line}`;
    const row = parse(RowSchema, value, { what: `${place}: the case`, code: "bad_file" });
    const refuse = (why: string): WeirError => new WeirError("bad_file", `${place}: ${why}`);
    const input = byPort(row.input, "input", ports.inputs, ports.required, refuse);
    const lacking = ports.required.find((port) => input[port] === undefined);
    if (lacking !== undefined) throw refuse(`the input lacks "${lacking}".`);
    const answers = ports.outputs?.filter((port) => port !== "confidence" && port !== "outcome") ?? [];
    const { expected: given = null } = row;
    const expected = given === null ? undefined : byPort(given, "output", ports.outputs, answers, refuse);
    if (needsExpected && Object.keys(expected ?? {}).length === 0)
      throw refuse('nothing is expected. Give "expected", or name an agent that judges with --metric.');
    const name = row.id === undefined ? digest([input, expected ?? null]) : String(row.id);
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    if (use > 1 && row.id !== undefined) throw refuse(`an earlier case has the id "${name}" too.`);
    return { place, key: digest(input), id: use > 1 ? `${name}#${use}` : name, input, expected };
  });
}

/** Reads a case's values by port. A value that is not an object goes to the only port that it could belong to. */
function byPort(
  value: Json,
  side: "input" | "output",
  ports: readonly string[] | undefined,
  main: readonly string[],
  refuse: (why: string) => WeirError,
): JsonObject {
  if (isJsonObject(value)) {
    const stray = ports && Object.keys(value).find((key) => !ports.includes(key));
    if (stray === undefined) return value;
    throw refuse(`there is no ${side} "${stray}".${didYouMean(stray, ports ?? []) || " Leave it out."}`);
  }
  const [only, ...others] = main.length > 0 ? main : (ports ?? []);
  if (only !== undefined && others.length === 0) return { [only]: value };
  throw refuse(`give an object that names each ${side}${ports ? `, of: ${ports.join(", ") || "none"}` : ""}.`);
}

async function readRows(path: string): Promise<Row[]> {
  const text = await readText(path);
  const isList = /^\s*\[/.test(text) || !/\.(?:jsonl|ndjson)$/i.test(path);
  if (!isList || /^\s*\{.*\},?[ \t]*[\r\n]+\s*\{/.test(text)) {
    const rows: Row[] = [];
    for await (const row of numberedJsonLines([text], path)) rows.push(row);
    return rows;
  }
  const content = (await readDataFile(path)) ?? [];
  const list = isJsonObject(content) ? (content.cases ?? [content]) : content;
  if (!Array.isArray(list)) throw new WeirError("bad_file", `${path} must hold a list of { input, expected }.`);
  const lines = await linesOfItems(text);
  return list.map((value, at) => ({ value, line: lines.length === list.length ? lines[at] : undefined }));
}

async function linesOfItems(text: string): Promise<number[]> {
  const { isMap, isNode, isSeq, LineCounter, parseDocument } = await import("yaml");
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(text.replace(/\r\n?/g, "\n"), { lineCounter });
  const list = isMap(contents) ? contents.get("cases", true) : contents;
  if (!isSeq(list)) return [];
  return list.items.flatMap((item) => (isNode(item) && item.range ? lineCounter.linePos(item.range[0]).line : []));
}

function digest(value: Json): string {
  return createHash("sha256").update(canonicalJson(value)).digest("base64url").slice(0, 16);
}
