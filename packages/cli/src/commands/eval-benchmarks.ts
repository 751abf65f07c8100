import type { PlanEvalOptions } from "@weir/eval/plan/evaluate-plans.ts";
import type { Split } from "@weir/eval/query/question-set.ts";
import type { SearchEvalOptions } from "@weir/eval/search/evaluate-search.ts";
import type { Command } from "commander";
import { Option } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { shareFlag, wholeFlag } from "../flag-parsers.ts";
import { table, withProgress } from "../terminal.ts";

const usesFlag = (text: string): number => (text === "all" ? Number.POSITIVE_INFINITY : wholeFlag()(text));

type QueryEvalFlags = Split & { readonly strategy?: "grounded" | "model"; readonly databases?: string };

export function addEvalBenchmarks(parent: Command, kit: CommandKit): void {
  parent
    .command("search <dir>")
    .description("Measure search on a catalog of agents or tables (catalog.jsonl) with labelled queries (dev.jsonl)")
    .option("--uses <count>", 'teach each agent this many queries that are not held out, or "all"', usesFlag, 0)
    .option("--held-out <share>", "the share of queries (for tables, of databases) to measure on", shareFlag, 0.5)
    .option("--limit <count>", "measure on at most this many of those queries", wholeFlag(1))
    .option("--seed <seed>", "decides what is held out", "1")
    .action(async (dir: string, options: SearchEvalOptions) => {
      const { readSearchSet } = await import("@weir/eval/search/search-set.ts");
      const { describeSearchReport, evaluateSearch } = await import("@weir/eval/search/evaluate-search.ts");
      const set = await readSearchSet(dir);
      const report = await withProgress("Searching", (onProgress) =>
        kit.withScratchWeir((weir) => evaluateSearch(weir, set, options, onProgress)),
      );
      kit.print(report, () => describeSearchReport(report));
    });

  parent
    .command("plan <dir>")
    .description("Measure the planner on a catalog of tools (catalog.jsonl) with labelled plans (dev.jsonl)")
    .option("--folds <count>", "each fold is planned after learning from all the others", wholeFlag(2, 1000), 10)
    .option("--limit <count>", "plan at most this many requests, fold by fold", wholeFlag(1), 500)
    .option("--no-learn", "plan with nothing learned")
    .option("--seed <seed>", "decides the folds", "1")
    .action(async (dir: string, options: PlanEvalOptions) => {
      const { readPlanSet } = await import("@weir/eval/plan/plan-set.ts");
      const { describePlanReport, evaluatePlans } = await import("@weir/eval/plan/evaluate-plans.ts");
      const set = await readPlanSet(dir);
      const report = await withProgress("Planning", (onProgress) =>
        kit.withScratchWeir((weir) => evaluatePlans(weir, set, options, onProgress)),
      );
      kit.print(report, () => describePlanReport(report));
    });

  parent
    .command("query <dir>")
    .description(
      "Measure execution accuracy on SQLite databases, with questions or conversations and their SQL (dev.jsonl)",
    )
    .addOption(new Option("--strategy <name>", "force one, in place of the cascade").choices(["grounded", "model"]))
    .option("--databases <dir>", "where the databases are, if not with the questions")
    .option("--held-out <share>", "the share of databases to measure on", shareFlag, 0.3)
    .option("--limit <count>", "measure on at most this many of their questions", wholeFlag(1))
    .option("--seed <seed>", "decides which databases and questions", "1")
    .action(async (dir: string, { strategy, databases, ...split }: QueryEvalFlags) => {
      const { heldOutSample, readQuestionSet } = await import("@weir/eval/query/question-set.ts");
      const { evaluateQueries, reportRows } = await import("@weir/eval/query/evaluate-queries.ts");
      const cases = heldOutSample(await readQuestionSet(dir, databases), split);
      const report = await withProgress("Asking", (onProgress) =>
        kit.withScratchWeir((weir) => evaluateQueries(weir, cases, onProgress), { strategy }),
      );
      const unusable = report.unusable > 0 ? ` Left out, as their SQL does not run: ${report.unusable}.` : "";
      const outcomes = table(["outcome", "questions", "share", "95% interval"], reportRows(report));
      kit.print(
        report,
        () => `Questions: ${report.questions}. Databases: ${report.databases}.${unusable}\n${outcomes}`,
      );
    });
}
