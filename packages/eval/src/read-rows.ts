import { didYouMean, parse, WeirError } from "@weir/core";
import { readJsonLines } from "@weir/weir/files/read-json-lines.ts";
import type { z } from "zod";

/** Reads a JSON Lines file of labelled data, and throws `bad_file` if it is empty or a row does not fit the schema. */
export async function readRows<Row extends z.ZodType>(path: string, schema: Row): Promise<z.output<Row>[]> {
  const rows = await readJsonLines(path);
  if (rows.length === 0) throw new WeirError("bad_file", `${path} is empty. Write one JSON object on each line.`);
  return rows.map((row, at) => parse(schema, row, { what: `${path}: row ${at + 1}`, code: "bad_file" }));
}

/** The error for the row at this index. `why` continues the sentence "FILE: row 3". */
export const badRow = (path: string, at: number, why: string): WeirError =>
  new WeirError("bad_file", `${path}: row ${at + 1} ${why}`);

/** Says that a row names something which is not among the `known` names of `list`. */
export const namesUnknown = (name: string, list: string, known: Iterable<string>): string =>
  `names "${name}", which is not in ${list}.${didYouMean(name, known)}`;
