import { type Json, type Table, toCsv } from "@weir/core";
import { type ReactNode, useMemo, useState } from "react";
import { ActionButton } from "../ui/action.tsx";
import { preview, titleOf } from "../ui/format.ts";
import { type Column, Grid } from "../ui/grid.tsx";
import { numberFormat } from "./number-format.ts";

const FIRST_ROWS = 10;
const MAX_CELL_LENGTH = 2_000;
/** Beyond this a cell is prose, and gets room to wrap. */
const SHORT_CELL_LENGTH = 32;
const collator = new Intl.Collator(undefined, { numeric: true });

type Row = readonly Json[];

function compare(a: Json | undefined, b: Json | undefined): number {
  return typeof a === "number" && typeof b === "number" ? a - b : collator.compare(preview(a ?? ""), preview(b ?? ""));
}

function cellOf(value: Json | undefined, formatNumber: (value: number) => string): ReactNode {
  if (value === null || value === undefined) return <span className="muted">–</span>;
  if (typeof value === "number") return <span title={String(value)}>{formatNumber(value)}</span>;
  if (typeof value === "boolean") return value ? "Yes" : "No";
  const text = preview(Array.isArray(value) ? value.map((item) => preview(item)).join(", ") : value, MAX_CELL_LENGTH);
  return text.length > SHORT_CELL_LENGTH ? <div className="long">{text}</div> : text;
}

/** A column's heading. An identifier such as `order_id` is turned into words. */
const headingOf = (column: string): string => (/^[a-z]\w*$/.test(column) ? titleOf(column) : column);

function download(name: string, csv: string): void {
  // Without a byte order mark, Excel does not read the file as UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
  URL.revokeObjectURL(href);
}

export function TableView({ table: { columns, rows, title, truncated } }: { readonly table: Table }): ReactNode {
  const [order, setOrder] = useState<{ readonly at: number; readonly sign: 1 | -1 }>();
  const formats = useMemo(
    () =>
      columns.map((name, at) =>
        numberFormat(
          name,
          rows.map((row) => row[at]),
        ),
      ),
    [columns, rows],
  );
  const sorted = order ? rows.toSorted((a, b) => order.sign * compare(a[order.at], b[order.at])) : rows;
  const drawn = columns.map((name, at): Column<Row> => {
    const sign = order?.at === at ? order.sign : undefined;
    const formatNumber = formats[at] ?? String;
    return {
      name,
      heading: (
        <button type="button" onClick={() => setOrder({ at, sign: sign === 1 ? -1 : 1 })}>
          {headingOf(name) || `Column ${at + 1}`}
        </button>
      ),
      sorted: sign && (sign === 1 ? "ascending" : "descending"),
      isFigure: typeof rows.find((row) => row[at] !== null)?.[at] === "number",
      cell: (row) => cellOf(row[at], formatNumber),
    };
  });
  return (
    <div className="stack tight table-view">
      {title && <strong>{title}</strong>}
      <Grid label={title ?? `Table of ${columns.join(", ")}`} columns={drawn} rows={sorted} first={FIRST_ROWS} />
      {rows.length > 1 && (
        <div className="row">
          <ActionButton
            label="Download as CSV"
            icon="download"
            look="chip"
            act={async () => download(title ?? "table", toCsv({ columns, rows: sorted }))}
          />
        </div>
      )}
      {truncated && <p className="muted small">There are more rows than the query was allowed to give.</p>}
    </div>
  );
}
