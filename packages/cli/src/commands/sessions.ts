import type { Message, SessionStatus } from "@weir/core";
import type { Command } from "commander";
import { answerFromText } from "../ask-person.ts";
import type { CommandKit } from "../command-kit.ts";
import { showUsd } from "../figures.ts";
import { addNames, jsonOrText, numberFlag } from "../flag-parsers.ts";
import { followSession } from "../reach-weir.ts";
import { showMessage } from "../show-run.ts";
import { writeJsonLine, writeLine } from "../terminal.ts";
import { untilQuiet } from "../until-quiet.ts";
import { untilStopped } from "../until-stopped.ts";
import { addEraseCommands } from "./sessions-erase.ts";
import { addForkCommands } from "./sessions-fork.ts";

interface ReadFlags {
  readonly include?: string[];
  readonly exclude?: string[];
  readonly after?: number;
  readonly chunks?: boolean;
}

export function addSessionCommands(parent: Command, kit: CommandKit): void {
  const sessions = parent.command("sessions").description("Watch and steer sessions");
  addReaders(sessions, kit);
  addWriters(sessions, kit);
  addForkCommands(sessions, kit);
  addEraseCommands(sessions, kit);
}

function withReadFlags(command: Command): Command {
  return command
    .option("--include <tags>", "only messages with one of these tags", addNames)
    .option("--exclude <tags>", "no messages with these tags", addNames)
    .option("--after <seq>", "only messages after this one", numberFlag)
    .option("--chunks", "also the chunks of streamed outputs");
}

function addReaders(sessions: Command, kit: CommandKit): void {
  sessions
    .command("list")
    .description("List sessions, the newest first")
    .option("--limit <count>", "the most to show", numberFlag, 100)
    .option("--search <words>", "only those with these words in their title or their user's messages")
    .action(async ({ limit, search }: { limit: number; search?: string }) => {
      const listed = await (await kit.weir()).sessions.list({ limit, search });
      kit.printList(listed, "No sessions yet.", ({ id, createdAt, application, user, title }) => ({
        id,
        created: new Date(createdAt).toISOString(),
        application,
        user,
        title,
      }));
    });

  withReadFlags(sessions.command("show <id>"))
    .description("Show a session's messages, and what its agents wait for")
    .action(async (id: string, flags: ReadFlags) => {
      const session = await kit.session(id);
      const messages: Message[] = [];
      for await (const message of session.read({ ...flags, follow: false })) messages.push(message);
      const status = await session.status();
      kit.print({ ...status, messages }, () =>
        [...messages.map(showMessage), "", ...describeStatus(status)].join("\n"),
      );
    });

  withReadFlags(sessions.command("tail <id>"))
    .description("Follow a session's messages; with --json, one to a line")
    .option("--no-follow", "stop at the end")
    .action(async (id: string, flags: ReadFlags & { follow: boolean }) => {
      const stop = new AbortController();
      void untilStopped().then(() => stop.abort());
      const options = { ...flags, signal: stop.signal };
      const messages = flags.follow
        ? followSession(await kit.settings(), id, options)
        : (await kit.session(id)).read(options);
      for await (const message of messages) {
        if (kit.json) writeJsonLine(message);
        else writeLine(showMessage(message));
      }
    });

  sessions
    .command("export <id>")
    .description("Print every message of a session as JSON Lines")
    .action(async (id: string) => {
      const session = await kit.session(id);
      for await (const message of session.read({ follow: false, chunks: true })) writeJsonLine(message);
    });
}

function addWriters(sessions: Command, kit: CommandKit): void {
  sessions
    .command("create")
    .description("Create a session, and print its id")
    .option("--app <name>", "of this application")
    .option("--agents <names>", "with these agents", addNames)
    .action(async ({ app, agents }: { app?: string; agents?: string[] }) => {
      const { id } = await (await kit.weir()).sessions.create({ application: app, agents });
      kit.print({ id }, () => id);
    });

  sessions
    .command("post <id> <value>")
    .description("Post a message: JSON, or else text")
    .option("--tags <tags>", "its tags (default: user)", addNames)
    .option("--id <id>", "makes a retry safe")
    .action(async (session: string, text: string, { tags = ["user"], id }: { tags?: string[]; id?: string }) => {
      const opened = await kit.session(session, { runsWork: true });
      const accepted = await opened.post({ value: jsonOrText(text), tags, id });
      await untilQuiet(opened);
      kit.print(accepted, () => `Posted as message ${accepted.seq}.`);
    });

  sessions
    .command("answer <id> <question> <value>")
    .description("Answer an open question")
    .action(async (id: string, question: string, text: string) => {
      const session = await kit.session(id, { runsWork: true });
      const schema = (await session.questions()).find((open) => open.id === question)?.schema ?? {};
      const accepted = await session.answer({ question, value: answerFromText(text, schema) });
      await untilQuiet(session);
      kit.print(accepted, () => "Answered.");
    });

  sessions
    .command("submit <id> <form> <value>")
    .description("Submit a standing form, with its value as JSON")
    .action(async (id: string, form: string, text: string) => {
      const session = await kit.session(id, { runsWork: true });
      const accepted = await session.submit({ form, value: jsonOrText(text) });
      await untilQuiet(session);
      kit.print(accepted, () => "Submitted.");
    });

  sessions
    .command("cancel <id>")
    .description("Cancel a session's open work")
    .option("--run <id>", "only this run")
    .action(async (id: string, { run }: { run?: string }) => {
      kit.print(await (await kit.session(id)).cancel({ run }), () => "Cancelled.");
    });
}

function describeStatus({ agents, firings, questions, forms, usage }: SessionStatus): string[] {
  const joins = agents.map(({ agent, places, missing }) => {
    const held = places.filter(({ holds }) => holds.length > 0).map(({ port, holds }) => `${holds.length} in ${port}`);
    const wants = places
      .filter(({ port }) => missing.includes(port))
      .map(
        ({ port, listen }) => `${port} (tags: ${listen.include?.join(", ") || (listen.include ? "none set" : "any")})`,
      );
    return `${agent} has joined${held.length > 0 ? `, holds ${held.join(" and ")}` : ""}${wants.length > 0 ? `, and waits for ${wants.join(" and ")}` : ""}.`;
  });
  return [
    ...joins,
    ...firings.map(({ id }) => `${id} is open.`),
    ...questions.map(({ id, agent, prompt }) => `${agent} asks (${id}): ${prompt}`),
    ...forms.map(({ id, agent, prompt }) => `${agent} shows the form "${id}": ${prompt}`),
    `Spent ${showUsd(usage.costUsd)} and ${usage.tokens} tokens in ${usage.steps} step${usage.steps === 1 ? "" : "s"}.`,
  ];
}
