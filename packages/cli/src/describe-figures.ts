import type { Comparison, Figure, Figures } from "@weir/eval/cases/report.ts";
import type { Estimate } from "@weir/eval/estimates.ts";
import { showMs, showShare, showUsd } from "./figures.ts";
import { table } from "./terminal.ts";

type Show = (amount: number) => string;

const ROWS: readonly (readonly [figure: Figure, title: string, show: Show])[] = [
  ["quality", "quality", showShare],
  ["costUsd", "mean cost", showUsd],
  ["latencyMs", "median latency", showMs],
  ["failed", "runs that failed", showShare],
  ["denied", "runs with a denial", showShare],
];

const signed =
  (show: Show): Show =>
  (amount) =>
    `${amount < 0 ? "-" : "+"}${show(Math.abs(amount))}`;

const withInterval = ({ value, low, high }: Estimate, show: Show): string =>
  `${show(value)} (${show(low)} to ${show(high)})`;

export function describeFigures(name: string, figures: Figures): string {
  const rows = ROWS.map(([figure, title, show]) => [title, withInterval(figures[figure], show)]);
  return table([`${figures.cases} cases, 95% intervals`, name], rows);
}

export function describeComparison(name: string, { earlier, before, after, change }: Comparison): string {
  const rows = ROWS.map(([figure, title, show]) => [
    title,
    withInterval(before[figure], show),
    withInterval(after[figure], show),
    withInterval(change[figure], signed(show)),
  ]);
  return table([`${after.cases} cases, 95% intervals`, earlier, name, "change"], rows);
}
