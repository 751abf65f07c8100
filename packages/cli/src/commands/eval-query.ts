import type { Split } from "@weir/eval/query/question-set.ts";
import { Option } from "commander";
import type { AddCommands } from "../command-kit.ts";
import { count } from "./agents.ts";

export const addCommands: AddCommands = (parent, kit) => {
  parent
    .command("query <dir>")
    .description(
      "Measure execution accuracy on SQLite databases, with questions or conversations and their SQL (dev.jsonl)",
    )
    .addOption(new Option("--strategy <name>", "force one, in place of the cascade").choices(["grounded", "model"]))
    .option("--databases <dir>", "where the databases are, if not with the questions")
    .option("--held-out <share>", "the share of databases to measure on", Number, 0.3)
    .option("--limit <count>", "measure on at most this many of their questions", count)
    .option("--seed <seed>", "decides which databases and questions", "1")
    .action(
      async (
        dir: string,
        { strategy, databases, ...split }: Split & { strategy?: "grounded" | "model"; databases?: string },
      ) => {
        const { heldOutSample, readQuestionSet } = await import("@weir/eval/query/question-set.ts");
        const { evaluateQueries, reportRows } = await import("@weir/eval/query/evaluate-queries.ts");
        const cases = heldOutSample(await readQuestionSet(dir, kit.readJsonLines, databases), split);
        const bar = kit.progress("Asking");
        const report = await kit
          .withScratchWeir((weir) => evaluateQueries(weir, cases, (progress) => bar.update(progress)), { strategy })
          .finally(() => bar.close());
        const unusable = report.unusable > 0 ? ` Left out, as their SQL does not run: ${report.unusable}.` : "";
        kit.print(report, () =>
          [
            `Questions: ${report.questions}. Databases: ${report.databases}.${unusable}`,
            kit.table(["outcome", "questions", "share", "95% interval"], reportRows(report)),
          ].join("\n"),
        );
      },
    );
};
