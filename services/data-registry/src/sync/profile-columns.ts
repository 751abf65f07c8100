import { commonType, typeOfValue } from "@weir/connectors";
import type { Json } from "@weir/core";
import type { CatalogColumn, CodedValue, ColumnProfile } from "@weir/messages";
import { withMeanings } from "./code-meanings.ts";

/** A column of text with no more distinct values than this is coded, and all of them are kept. */
const MAX_CODED_TEXTS = 300;
const MAX_CODED_OTHERS = 25;
const MAX_EXAMPLES = 10;
const MAX_VALUE_LENGTH = 100;

export interface Sample {
  readonly rows: readonly (readonly Json[])[];
  /** The table has further rows. */
  readonly truncated: boolean;
}

type Scalar = CodedValue["value"];

const isScalar = (value: Json | undefined): value is Scalar => value !== undefined && typeof value !== "object";

/** The scalars in a column of a sample, with those inside arrays. */
export function scalarsAt({ rows }: Sample, at: number): Scalar[] {
  return rows.flatMap((row) => row[at]).filter(isScalar);
}

/** The columns with their profiles. The sample's cells are in the columns' order. */
export function profileColumns(columns: readonly CatalogColumn[], sample: Sample): CatalogColumn[] {
  const profiled = columns.map((column, at) => {
    // SQLite lets a column have no type.
    const type = column.nativeType === "" ? commonType(sample.rows.map((row) => typeOfValue(row[at]))) : column.type;
    return { ...column, type, profile: profileColumn({ ...column, type }, sample, at) };
  });
  return withMeanings(profiled, sample.rows);
}

function profileColumn({ type }: CatalogColumn, sample: Sample, at: number): ColumnProfile {
  const counts = new Map<Scalar, number>();
  for (const value of scalarsAt(sample, at)) counts.set(value, (counts.get(value) ?? 0) + 1);
  const distinct = [...counts.keys()];
  const texts = distinct.filter((value) => typeof value === "string");
  const isText = type === "text" || type === "array";
  const isCoded = counts.size <= (isText ? MAX_CODED_TEXTS : MAX_CODED_OTHERS);
  const values = [...counts]
    .filter(([value]) => String(value).length <= MAX_VALUE_LENGTH)
    .sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1))
    .slice(0, isCoded ? undefined : MAX_EXAMPLES)
    .map(([value, count]) => ({ value, count }));
  const holdsObjects = sample.rows.some((row) =>
    [row[at]].flat().some((value) => typeof value === "object" && value !== null),
  );
  return {
    sampled: sample.rows.length,
    nulls: sample.rows.filter((row) => row[at] === null).length,
    distinct: counts.size,
    ...range(
      type === "integer" || type === "number"
        ? distinct.filter((value) => typeof value === "number")
        : isText
          ? []
          : texts,
    ),
    ...(isText &&
      texts.length > 0 && { meanLength: Math.round(texts.reduce((sum, text) => sum + text.length, 0) / texts.length) }),
    values,
    complete: !sample.truncated && !holdsObjects && values.length === counts.size,
  };
}

function range(values: readonly (string | number)[]): Pick<ColumnProfile, "min" | "max"> {
  const usable = values.filter((value) =>
    typeof value === "number" ? Number.isFinite(value) : value.length <= MAX_VALUE_LENGTH,
  );
  usable.sort((a, b) => (a < b ? -1 : 1));
  return usable.length > 0 ? { min: usable[0], max: usable.at(-1) } : {};
}
