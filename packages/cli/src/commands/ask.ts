import { type PlanningMode, PlanningModeSchema } from "@weir/messages";
import { Option } from "commander";
import { canAskPerson } from "../ask-person.ts";
import type { AddCommands } from "../command-kit.ts";
import { budgetOf, type RunFlags, withRunFlags } from "../run-flags.ts";
import { runsWork } from "../runs-work.ts";
import { type SessionFlags, sessionFor, watchRun, withSessionFlags } from "../watch-run.ts";

export const addCommands: AddCommands = (parent, kit) => {
  withSessionFlags(withRunFlags(runsWork(parent.command("ask <request...>"))))
    .description("Plan a request in plain language, price the plan, and run it")
    .addOption(
      new Option("--mode <mode>", "plan it whole, show the plan first, or plan step by step").choices(
        PlanningModeSchema.options,
      ),
    )
    .action(async (words: string[], flags: RunFlags & SessionFlags & { mode?: PlanningMode }) => {
      const budget = budgetOf(flags);
      const session = await sessionFor(await kit.weir(), flags);
      const onMissing = canAskPerson() ? "ask" : "fail";
      const input = flags.input as Record<string, never> | undefined;
      await watchRun(kit, session, (controls) =>
        session.ask({ request: words.join(" "), input, mode: flags.mode, onMissing, budget, ...controls }),
      );
    });
};
