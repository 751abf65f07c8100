import { createInterface } from "node:readline";
import { formStream, listensToUser, ownValue, type SessionStatus } from "@weir/core";
import type { Command } from "commander";
import type { ReadLine } from "../ask-person.ts";
import { converse, Transcript } from "../chat/converse.ts";
import { talk } from "../chat/talk.ts";
import type { CommandKit } from "../command-kit.ts";
import { type SessionFlags, sessionFor, withSessionFlags } from "../watch-run.ts";

class EndOfInput extends Error {}

/** Whether one of the session's own agents takes the events of a standing form. */
const showsForms = ({ agents }: SessionStatus): boolean =>
  agents.some(({ places }) =>
    places.some(({ listen }) => listen.include?.flat().some((tag) => tag.startsWith(formStream("")))),
  );

export function addChatCommand(parent: Command, kit: CommandKit): void {
  withSessionFlags(parent.command("chat"))
    .description("Talk to the assistant, or to an application")
    .action(async (flags: SessionFlags) => {
      const { applications } = await kit.settings();
      const session = await sessionFor(kit, flags);
      const status = await session.status();
      const outputs = ownValue(applications, status.settings.application ?? "")?.outputs;
      const transcript = listensToUser(status) || showsForms(status) ? new Transcript(kit, outputs) : undefined;
      const hint = transcript ? "Type /form ID to fill in a form again, and" : "Type";
      process.stderr.write(`Session ${session.id}. ${hint} Ctrl-D to leave.\n`);
      const terminal = createInterface({ input: process.stdin, output: process.stderr });
      const lines = terminal[Symbol.asyncIterator]();
      const readLine: ReadLine = async (prompt) => {
        // Piped input may have ended while its lines still wait to be read.
        if (process.stdin.isTTY) {
          terminal.setPrompt(prompt);
          terminal.prompt();
        } else process.stderr.write(prompt);
        const { done, value } = await lines.next();
        if (done) throw new EndOfInput();
        return value;
      };
      try {
        await (transcript && listensToUser(status)
          ? converse(session, readLine, transcript)
          : talk(session, readLine, kit, transcript));
      } catch (error) {
        if (!(error instanceof EndOfInput)) throw error;
      } finally {
        terminal.close();
      }
    });
}
