import { printPlan } from "@weir/core";
import type { PlanDraft } from "@weir/messages";
import { type PlanningMode, PlanningModeSchema } from "@weir/messages";
import { readPlanFile } from "@weir/weir/files/plan-file.ts";
import type { Command } from "commander";
import { Option } from "commander";
import { canAskPerson } from "../ask-person.ts";
import type { CommandKit } from "../command-kit.ts";
import { showMs, showProjected, showUsd } from "../figures.ts";
import { budgetOf, type RunFlags, withRunFlags } from "../run-flags.ts";
import { type SessionFlags, sessionFor, watchRun, withSessionFlags } from "../watch-run.ts";

export function addAskCommands(parent: Command, kit: CommandKit): void {
  withSessionFlags(withRunFlags(parent.command("ask <request...>")))
    .description("Plan a request in plain language, price the plan, and run it")
    .addOption(
      new Option("--mode <mode>", "plan it whole, show the plan first, or plan step by step").choices(
        PlanningModeSchema.options,
      ),
    )
    .action(async (words: string[], flags: RunFlags & SessionFlags & { mode?: PlanningMode }) => {
      const budget = budgetOf(flags);
      const session = await sessionFor(kit, flags);
      const onMissing = canAskPerson() ? "ask" : "fail";
      const input = flags.input as Record<string, never> | undefined;
      await watchRun(kit, session, (controls) =>
        session.ask({ request: words.join(" "), input, mode: flags.mode, onMissing, budget, ...controls }),
      );
    });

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

  withSessionFlags(withRunFlags(parent.command("run <file>")))
    .description("Run a plan from a YAML or JSON file")
    .action(async (file: string, flags: RunFlags & SessionFlags) => {
      const { plan, ...written } = await readPlanFile(file);
      const budget = { ...written.budget, ...budgetOf(flags) };
      const session = await sessionFor(kit, flags);
      await watchRun(kit, session, (controls) =>
        session.run({ plan, input: { ...written.input, ...flags.input }, budget, ...controls }),
      );
    });
}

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
