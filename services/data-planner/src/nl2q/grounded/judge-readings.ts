import { type Field, fieldsTested, headingOf, readBy } from "../query/query-tree.ts";
import { isKey } from "./nouns.ts";
import type { Reading } from "./read-question.ts";

/** A reading with more guesswork than this is no surer than a model's. */
const MAX_COST = 0.61;
/** How far the next reading must be behind. Rows can be misread in more ways than one figure can. */
const MIN_LEAD = { figure: 0.19, rows: 0.34 } as const;

export type Judgement =
  | { readonly kind: "sure"; readonly reading: Reading }
  | { readonly kind: "ambiguous"; readonly reading: Reading; readonly rival: Reading }
  | { readonly kind: "unsure"; readonly reading: Reading | undefined };

/** Whether the best of these readings, which come in order, can be the answer. */
export function judgeReadings([reading, ...others]: readonly Reading[]): Judgement {
  if (!reading || reading.unplaced.length > 0 || reading.cost > MAX_COST) return { kind: "unsure", reading };
  const lead = MIN_LEAD[reading.select.terms.every(({ kind }) => kind === "aggregate") ? "figure" : "rows"];
  const rival = others.find((other) => other.cost - reading.cost < lead && !isDetour(other, reading));
  return rival ? { kind: "ambiguous", reading, rival } : { kind: "sure", reading };
}

/** Whether it only reads a key at its other end, in a table that it would not otherwise need. */
function isDetour(other: Reading, reading: Reading): boolean {
  const [long, short] = [readBy(other.select), readBy(reading.select)];
  const gist = ({ select, filters }: Reading, fields: readonly Field[]): string =>
    JSON.stringify([
      select.terms.map(headingOf),
      filters.map(({ condition }) => fieldsTested(condition).map(({ column }) => column.name)),
      [
        ...new Set(fields.filter((field) => !isKey(field)).map(({ table, column }) => `${table.name}.${column.name}`)),
      ].sort(),
    ]);
  const wider =
    new Set(long.tables).size > new Set(short.tables).size &&
    short.tables.every((table) => long.tables.includes(table));
  return wider && gist(other, long.fields) === gist(reading, short.fields);
}
