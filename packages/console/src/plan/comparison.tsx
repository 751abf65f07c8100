import type { Estimate, Usage } from "@weir/core";
import { duration, Grid, percent, usd } from "@weir/react";
import type { ReactNode } from "react";

/** Shows a run's projected figures beside the actual ones. */
export function Comparison({
  projected,
  actual,
}: {
  readonly projected?: Partial<Estimate>;
  readonly actual?: Partial<Usage>;
}): ReactNode {
  const shown = (figure: number | undefined, format: (figure: number) => string): string =>
    figure === undefined ? "–" : format(figure);
  const rows = [
    ["Cost", shown(projected?.costUsd, usd), shown(actual?.costUsd, usd)],
    ["Time", shown(projected?.latencyMs, duration), shown(actual?.latencyMs, duration)],
    ["Quality", shown(projected?.quality, percent), "–"],
  ];
  const columns = ["Figure", "Projected", "Actual"].map((name, at) => ({
    name,
    isFigure: at > 0,
    cell: (row: string[]) => row[at],
  }));
  return <Grid label="Projected and actual" rows={rows} columns={columns} />;
}
