import type { Message, ReplayDifference } from "@weir/core";
import { readPlanFile } from "@weir/weir/files/plan-file.ts";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { jsonOrText, numberFlag } from "../flag-parsers.ts";
import { showMessage } from "../show-run.ts";
import { untilQuiet } from "../until-quiet.ts";

interface ForkFlags {
  readonly at?: number;
  readonly value?: string;
  readonly plan?: string;
}

export function addForkCommands(sessions: Command, kit: CommandKit): void {
  sessions
    .command("fork <id>")
    .description("Start a new session from a message, and do again only what depends on the change")
    .option("--at <seq>", "the last message to keep (default: the last one)", numberFlag)
    .option("--value <value>", "replaces that message's value: JSON, or else text")
    .option("--plan <file>", "replaces the plan of that message's run")
    .action(async (id: string, flags: ForkFlags) => {
      const plan = flags.plan === undefined ? undefined : (await readPlanFile(flags.plan)).plan;
      const original = await kit.session(id, { runsWork: true });
      let at = flags.at ?? (await original.status()).seq;
      if (plan && flags.at === undefined) {
        for await (const { seq } of original.read({ include: ["plan.proposed"], follow: false })) at = seq;
      }
      const fork = await original.fork({
        at,
        plan,
        value: flags.value === undefined ? undefined : jsonOrText(flags.value),
      });
      await untilQuiet(fork);
      const messages: Message[] = [];
      for await (const message of fork.read({ after: at - 1, follow: false })) messages.push(message);
      kit.print({ id: fork.id, messages }, () => [...messages.map(showMessage), "", `Forked as ${fork.id}`].join("\n"));
    });

  sessions
    .command("replay <id>")
    .description("Reproduce a session from its log, with no outside call")
    .option("--live", "run today's agents and models, except those that write, and report what differs")
    .action(async (id: string, { live }: { live?: boolean }) => {
      const replay = await (await kit.session(id, { runsWork: live })).replay({ live });
      const { messages, differences } = replay;
      const lines = live
        ? differences.map(showDifference)
        : messages.filter(({ kind }) => kind !== "chunk").map(showMessage);
      kit.print(replay, () => (lines.length === 0 && live ? "Nothing differs." : lines.join("\n")));
    });
}

function showDifference({ agent, output, seq, recorded, live }: ReplayDifference): string {
  const show = (value: unknown): string => JSON.stringify(value) ?? "(nothing)";
  return `${agent}, ${output}${seq === undefined ? "" : ` (message ${seq})`}\n  recorded: ${show(recorded)}\n  live:     ${show(live)}`;
}
