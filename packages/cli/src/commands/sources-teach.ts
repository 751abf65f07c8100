import { parse } from "@weir/core";
import { dataTeach, MetricSchema } from "@weir/messages";
import { type Command, Option } from "commander";
import type { CommandKit } from "../command-kit.ts";

export function addTeaching(sources: Command, kit: CommandKit): void {
  sources
    .command("teach")
    .description("Teach a word for a table, a column, a value or a metric")
    .argument("<source>")
    .argument("<word>")
    .argument("[table]")
    .argument("[column]")
    .argument("[value]")
    .option("--metric <name>", "the word is another name for this metric")
    .addOption(
      new Option("--aggregate <function>", "the word is a new metric over the table").choices(
        MetricSchema.shape.aggregate.options,
      ),
    )
    .option("--of <expression>", "the column or SQL expression that the metric aggregates")
    .option("--where <condition>", "the rows that the metric counts, in SQL")
    .option("--dated-by <column>", "the column that dates the metric")
    .option("--unit <unit>", "what the metric is counted in")
    .option("--description <text>", "what the metric means")
    .action(async (source: string, word: string, table?: string, column?: string, value?: string, flags?: object) => {
      const given = Object.entries({ table, column, value, ...flags }).filter(([, part]) => part !== undefined);
      const request = { source, word, means: Object.fromEntries(given) };
      const taught = parse(dataTeach.request, request, { what: "The command", code: "usage" });
      kit.print(await (await kit.weir()).sources.teach(taught), () => `${source} now knows "${word}".`);
    });
}
