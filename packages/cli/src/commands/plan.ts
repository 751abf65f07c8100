import { printPlan } from "@weir/core";
import type { PlanDraft } from "@weir/messages";
import type { AddCommands } from "../command-kit.ts";
import { showMs, showProjected, showUsd } from "../figures.ts";
import { budgetOf, type RunFlags, withRunFlags } from "../run-flags.ts";

export const addCommands: AddCommands = (parent, kit) => {
  withRunFlags(parent.command("plan <request...>"))
    .description("Plan and price a request, and run nothing")
    .option("--yaml", "print only the plan, as a file that weir run takes")
    .action(async (words: string[], flags: RunFlags & { yaml?: boolean }) => {
      const options = {
        request: words.join(" "),
        input: flags.input as Record<string, never>,
        budget: budgetOf(flags),
      };
      const draft = await (await kit.weir()).plan(options);
      const yaml = flags.yaml ? (await import("yaml")).stringify(draft.plan).trimEnd() : undefined;
      kit.print(draft, () => yaml ?? describe(draft));
    });
};

function describe({ plan, projection, questions, strategy, leftOut, refusal, flows = [] }: PlanDraft): string {
  return [
    printPlan(plan),
    "",
    `Projected: cost ${showProjected(projection.costUsd, showUsd)}, time ${showProjected(projection.latencyMs, showMs)}. Planned by the ${strategy} strategy.`,
    ...(leftOut ? ['This is a guess, which "weir ask" would not run.'] : []),
    ...(leftOut ?? []).map((words) => `It leaves out "${words}".`),
    ...questions.map(({ name, prompt }) => `${prompt} Give it with --input ${name}=VALUE.`),
    ...flows.map(({ message }) => message),
    ...(refusal === undefined ? [] : [refusal]),
  ].join("\n");
}
