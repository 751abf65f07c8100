import type { Json } from "@weir/core";
import { listed } from "./describe.ts";
import type { Layout } from "./layout.ts";
import { cutsTies, type Reading, same } from "./reading.ts";
import { captionOf } from "./schema.ts";

/** How many extra rows are fetched after the last of a "top 3", to detect ties. A note lists at most one fewer. */
export const RUNNERS_UP = 4;
/** Sums that agree in so many digits are equal. */
const SIGNIFICANT_DIGITS = 12;

interface Rows {
  readonly rows: Json[][];
  readonly truncated: boolean;
}

/** Removes the extra rows that were fetched after a ranking's last, and adds a note if there is a tie. */
export function cutAtTies(fetched: Rows, reading: Reading, layout: Layout): Rows & { notes: string[] } {
  const { rows, truncated } = fetched;
  const { top, skip, order } = reading;
  const size = (top?.count ?? 0) - skip;
  if (!top || top.within.length > 0 || rows.length < size) return { rows, truncated, notes: [] };
  if (!cutsTies(top))
    return { rows, truncated, notes: rows.length > size ? [`There is a tie, so ${rows.length} rows are shown.`] : [] };

  const ranked = layout.columns.findIndex((column) => same(column, order[0]?.by));
  const rankOf = (row: readonly Json[] = []): Json | undefined =>
    typeof row[ranked] === "number" ? row[ranked].toPrecision(SIGNIFICANT_DIGITS) : row[ranked];
  const tied = rows.slice(size).filter((row) => rankOf(row) === rankOf(rows[size - 1]));
  const names = tied.map((row, at) => (at === RUNNERS_UP - 1 ? "more" : nameOf(row, layout)));
  const notes = tied.length > 0 ? [`Tied for the last place, and not shown: ${listed(names)}.`] : [];
  return { rows: rows.slice(0, size), truncated: false, notes };
}

function nameOf(row: readonly Json[], { columns, rowEntity }: Layout): string {
  const caption = rowEntity ? captionOf(rowEntity) : [];
  const cells = row.filter((_, at) => caption.some((field) => same(columns[at], { kind: "field", field })));
  return (cells.length > 0 ? cells : row.slice(0, 1)).join(" ");
}
