import type { SpendReport, UsageLine } from "@weir/messages";

/** Appends a line called `name` for any spend that `lines` do not cover, so that they add up to the report's total. */
export function withRest(report: SpendReport, lines: readonly UsageLine[], name: string): readonly UsageLine[] {
  const rest = (field: "calls" | "tokens" | "costUsd" | "overcharged"): number =>
    Math.max(0, Number(lines.reduce((left, line) => left - line[field], report[field]).toFixed(9)));
  if (rest("calls") === 0) return lines;
  return [
    ...lines,
    { name, calls: rest("calls"), tokens: rest("tokens"), costUsd: rest("costUsd"), overcharged: rest("overcharged") },
  ];
}
