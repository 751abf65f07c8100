import type { SearchEvalOptions } from "@weir/eval/search/evaluate-search.ts";
import { InvalidArgumentError } from "commander";
import type { AddCommands } from "../command-kit.ts";
import { count } from "./agents.ts";

export const addCommands: AddCommands = (parent, kit) => {
  parent
    .command("search <dir>")
    .description("Measure search on a catalog of agents or tables (catalog.jsonl) with labelled queries (dev.jsonl)")
    .option("--uses <count>", 'teach each agent this many queries that are not held out, or "all"', uses, 0)
    .option("--held-out <share>", "the share of queries (for tables, of databases) to measure on", share, 0.5)
    .option("--limit <count>", "measure on at most this many of those queries", count)
    .option("--seed <seed>", "decides what is held out", "1")
    .action(async (dir: string, options: SearchEvalOptions) => {
      const { readSearchSet } = await import("@weir/eval/search/search-set.ts");
      const { describeSearchReport, evaluateSearch } = await import("@weir/eval/search/evaluate-search.ts");
      const set = await readSearchSet(dir, kit.readJsonLines);
      const bar = kit.progress("Searching");
      const report = await kit
        .withScratchWeir((weir) => evaluateSearch(weir, set, options, (progress) => bar.update(progress)))
        .finally(() => bar.close());
      kit.print(report, () => describeSearchReport(report));
    });
};

function uses(text: string): number {
  if (text === "all") return Number.POSITIVE_INFINITY;
  return text === "0" ? 0 : count(text);
}

function share(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 1)) throw new InvalidArgumentError("Give a share above 0 and at most 1.");
  return value;
}
