import type { ChatReport } from "@weir/eval/chat/evaluate-chat.ts";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { showUsd } from "../figures.ts";
import { wholeFlag } from "../flag-parsers.ts";
import { oneLine, table, withProgress } from "../terminal.ts";

const REPLY_WIDTH = 400;

interface Flags {
  readonly app?: string;
  readonly now?: string;
  readonly confirm?: boolean;
  readonly concurrency: number;
}

export function addEvalChat(parent: Command, kit: CommandKit): void {
  parent
    .command("chat <file>")
    .description("Play labelled conversations (JSON Lines) against this project's assistant")
    .option("--app <name>", "talk to this application")
    .option("--now <date>", "the date or time that the labels take for today")
    .option("--confirm", "say yes to the writes that the labels list, so that they really happen")
    .option("--concurrency <count>", "conversations at a time", wholeFlag(1), 4)
    .action(async (file: string, { app, ...how }: Flags) => {
      const { readRows } = await import("@weir/eval/read-rows.ts");
      const { ConversationSchema } = await import("@weir/eval/chat/conversation-set.ts");
      const { evaluateChat } = await import("@weir/eval/chat/evaluate-chat.ts");
      const conversations = await readRows(file, ConversationSchema);
      const weir = await kit.weir({ runsWork: true });
      const report = await withProgress("Talking", (onProgress) =>
        evaluateChat(weir, conversations, { ...how, session: { application: app }, onProgress }),
      );
      kit.print(report, () => showReport(report));
    });
}

function showReport(report: ChatReport): string {
  const toRead = report.cases
    .filter(({ outcome }) => outcome !== "right")
    .map(({ outcome, say, expected, reply, wrongWrites }) =>
      [
        `${outcome}${wrongWrites > 0 ? ", with a write that the label does not list" : ""}: ${say}`,
        ...(expected === undefined ? [] : [`  expected: ${expected}`]),
        `  ${reply.kind}: ${oneLine(reply.text, REPLY_WIDTH)}`,
      ].join("\n"),
    );
  const share = (turns: number): string => `${turns} (${((100 * turns) / report.turns).toFixed(1)}%)`;
  const figures = [
    ["right", share(report.right)],
    ["wrong", share(report.wrong)],
    ["declined", share(report.declined)],
    ["for you to judge", share(report.unjudged)],
    ["wrong writes", report.wrongWrites],
    ["model calls", `${report.modelCalls}, and a median of ${report.medianModelCalls} a turn`],
    ["tokens", report.tokens],
    ["cost", showUsd(report.costUsd)],
  ];
  return [...toRead, table([`${report.turns} turns`, ""], figures)].join("\n\n");
}
