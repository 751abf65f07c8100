import { basename, extname } from "node:path";
import { parse, planJsonSchema, printPlan, WeirError } from "@weir/core";
import { PlanExampleSchema } from "@weir/messages";
import { readPlanFile } from "@weir/weir/files/plan-file.ts";
import { readJsonLines } from "@weir/weir/files/read-json-lines.ts";
import { Argument, type Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { showCount } from "../figures.ts";
import { wholeFlag } from "../flag-parsers.ts";

export function addPlansCommands(parent: Command, kit: CommandKit): void {
  const plans = parent.command("plans").description("Save plans as agents, and teach the planner");
  addSaving(plans, kit);
  addTeaching(plans, kit);
}

function addSaving(plans: Command, kit: CommandKit): void {
  plans
    .command("save <file>")
    .description("Check a plan and register it as an agent")
    .option("--name <name>", "the agent's name, in place of the file's")
    .option("--description <text>", "what it does, for search and the planner")
    .action(async (file: string, flags: { name?: string; description?: string }) => {
      const { plan } = await readPlanFile(file);
      const change = await (await kit.weir()).plans.save({ name: basename(file, extname(file)), plan, ...flags });
      kit.print(change, () => `${change.name} ${change.status}, at version ${change.version}.`);
    });
  plans
    .command("list")
    .description("List the saved plans")
    .action(async () => {
      const none = "No plan is saved. Save one with weir plans save FILE.";
      kit.printList(await (await kit.weir()).plans.list(), none, ({ name, version, plan }) => ({
        name,
        version,
        steps: Object.keys(plan.steps).length,
        description: plan.description,
      }));
    });
  plans
    .command("show <name>")
    .description("Show a saved plan")
    .option("--at <version>", "a version other than the current one", wholeFlag(1))
    .action(async (name: string, { at }: { at?: number }) => {
      const saved = await (await kit.weir()).plans.show({ name, version: at });
      kit.print(saved, () => `${saved.name}@${saved.version}\n${printPlan(saved.plan)}`);
    });
  plans
    .command("schema")
    .description("Print the JSON Schema of a plan file")
    .action(() => kit.print(planJsonSchema(), () => JSON.stringify(planJsonSchema(), null, 2)));
}

function addTeaching(plans: Command, kit: CommandKit): void {
  plans
    .command("learn <file>")
    .description('Teach the planner from a JSON Lines file of {"request", "plan"}')
    .action(async (file: string) => {
      const examples = (await readJsonLines(file)).map((row, at) =>
        parse(PlanExampleSchema, row, { what: `${file}: row ${at + 1}`, code: "bad_file" }),
      );
      const result = await (await kit.weir()).plans.learn(examples);
      kit.print(result, () => `Learned ${showCount(result.learned, "plan")}.`);
    });
  plans
    .command("feedback <run>")
    .description("Give a thumbs up or down on a run that came from a request")
    .addArgument(new Argument("<verdict>").choices(["up", "down"]))
    .option("--step <name>", "the step that earned it")
    .option("--session <id>", "the run's session, where several have a run of that id")
    .action(async (run: string, verdict: "up" | "down", flags: { step?: string; session?: string }) => {
      const result = await (await kit.weir()).plans.feedback({ run, verdict, ...flags });
      kit.print(result, () => `Noted for "${result.request}".`);
    });
  plans
    .command("forget [request...]")
    .description("Make the planner forget what it learned from a request")
    .option("--all", "forget all that it has learned")
    .action(async (words: string[], { all = false }: { all?: boolean }) => {
      if (all === words.length > 0) throw new WeirError("usage", "Give either a request or --all.");
      const result = await (await kit.weir()).plans.forget(all ? {} : { request: words.join(" ") });
      kit.print(result, () => `Forgot ${showCount(result.forgotten, "plan")}.`);
    });
}
