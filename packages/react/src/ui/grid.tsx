import { type ReactNode, useState } from "react";
import { count } from "./format.ts";

const MORE_ROWS = 200;

export interface Column<Row> {
  readonly name: string;
  readonly isFigure?: boolean;
  /** Replaces the name in the heading. */
  readonly heading?: ReactNode;
  readonly sorted?: "ascending" | "descending";
  cell(row: Row): ReactNode;
}

interface GridProps<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  /** How many rows are shown at first, until the user asks for more. */
  readonly first?: number;
}

export function Grid<Row>({ label, columns, rows, first = 50 }: GridProps<Row>): ReactNode {
  const [shown, setShown] = useState(first);
  const classOf = ({ isFigure }: Column<Row>): string | undefined => (isFigure ? "figure" : undefined);
  return (
    <div className="grid">
      <section className="scroll-x" aria-label={label} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map((column, at) => (
                <th key={at} scope="col" className={classOf(column)} aria-sort={column.sorted}>
                  {column.heading ?? column.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row, line) => (
              <tr key={line}>
                {columns.map((column, at) => (
                  <td key={at} className={classOf(column)} data-column={column.name}>
                    {column.cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {rows.length === 0 && <p className="grid-foot muted">No rows</p>}
      {rows.length > shown && (
        <button type="button" className="grid-foot" onClick={() => setShown(shown + MORE_ROWS)}>
          Show more <span className="muted">{`${count(shown)} of ${count(rows.length)} rows`}</span>
        </button>
      )}
    </div>
  );
}
