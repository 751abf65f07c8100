import type { Command } from "commander";
import type { AddCommands, CommandKit } from "./command-kit.ts";

type Load = () => Promise<{ addCommands: AddCommands }>;

/** In the order of the help. Each entry names the command that it goes under. */
const COMMANDS: readonly (readonly [parent: "weir" | "agents" | "sessions" | "eval", load: Load])[] = [
  ["weir", () => import("./commands/demo.ts")],
  ["weir", () => import("./commands/init.ts")],
  ["weir", () => import("./commands/up.ts")],
  ["weir", () => import("./commands/serve.ts")],
  ["weir", () => import("./commands/doctor.ts")],
  ["weir", () => import("./commands/ask.ts")],
  ["weir", () => import("./commands/chat.ts")],
  ["weir", () => import("./commands/plan.ts")],
  ["weir", () => import("./commands/run.ts")],
  ["weir", () => import("./commands/query.ts")],
  ["weir", () => import("./commands/explain.ts")],
  ["weir", () => import("./commands/agents.ts")],
  ["agents", () => import("./commands/agents-import.ts")],
  ["agents", () => import("./commands/agents-profile.ts")],
  ["agents", () => import("./commands/agents-deploy.ts")],
  ["weir", () => import("./commands/plans.ts")],
  ["weir", () => import("./commands/sources.ts")],
  ["weir", () => import("./commands/sessions.ts")],
  ["sessions", () => import("./commands/sessions-fork.ts")],
  ["sessions", () => import("./commands/sessions-erase.ts")],
  ["weir", () => import("./commands/runs.ts")],
  ["weir", () => import("./commands/backup.ts")],
  ["weir", () => import("./commands/repair.ts")],
  ["weir", () => import("./commands/keys.ts")],
  ["weir", () => import("./commands/approvals.ts")],
  ["weir", () => import("./commands/policy.ts")],
  ["weir", () => import("./commands/audit.ts")],
  ["weir", () => import("./commands/switches.ts")],
  ["weir", () => import("./commands/usage.ts")],
  [
    "weir",
    async () => ({
      addCommands: (weir) =>
        void weir.command("eval").description("Measure and tune agents, plans and Weir itself on labelled cases"),
    }),
  ],
  ["eval", () => import("./commands/eval-run.ts")],
  ["eval", () => import("./commands/eval-chat.ts")],
  ["eval", () => import("./commands/eval-tune.ts")],
  ["eval", () => import("./commands/eval-search.ts")],
  ["eval", () => import("./commands/eval-plan.ts")],
  ["eval", () => import("./commands/eval-query.ts")],
  ["eval", () => import("./commands/eval-route.ts")],
];

export async function addAllCommands(program: Command, kit: CommandKit): Promise<void> {
  const loaded = await Promise.all(COMMANDS.map(async ([parent, load]) => ({ parent, ...(await load()) })));
  for (const { parent, addCommands } of loaded) {
    addCommands(program.commands.find((command) => command.name() === parent) ?? program, kit);
  }
}
