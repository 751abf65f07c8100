import { readPlanFile } from "@weir/weir/files/plan-file.ts";
import type { AddCommands } from "../command-kit.ts";
import { budgetOf, type RunFlags, withRunFlags } from "../run-flags.ts";
import { runsWork } from "../runs-work.ts";
import { type SessionFlags, sessionFor, watchRun, withSessionFlags } from "../watch-run.ts";

export const addCommands: AddCommands = (parent, kit) => {
  withSessionFlags(withRunFlags(runsWork(parent.command("run <file>"))))
    .description("Run a plan from a YAML or JSON file")
    .action(async (file: string, flags: RunFlags & SessionFlags) => {
      const { plan, ...written } = await readPlanFile(file);
      const budget = { ...written.budget, ...budgetOf(flags) };
      const session = await sessionFor(await kit.weir(), flags);
      await watchRun(kit, session, (controls) =>
        session.run({ plan, input: { ...written.input, ...flags.input }, budget, ...controls }),
      );
    });
};
