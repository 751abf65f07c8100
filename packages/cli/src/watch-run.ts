import type { Session } from "@weir/client";
import { RUN_FINISHED, type Run, valueAt } from "@weir/core";
import type { Command } from "commander";
import { askPerson, canAskPerson, type Form } from "./ask-person.ts";
import type { CommandKit } from "./command-kit.ts";
import { RunNarrator, showRun } from "./show-run.ts";
import { tell, writeLine } from "./terminal.ts";

export interface SessionFlags {
  readonly session?: string;
  readonly app?: string;
}

export function withSessionFlags(command: Command): Command {
  return command
    .option("--session <id>", "go on in this session")
    .option("--app <name>", "start a session of this application");
}

/** The session in which a command does its work. */
export async function sessionFor(kit: CommandKit, { session, app }: SessionFlags): Promise<Session> {
  const { sessions } = await kit.weir({ runsWork: true });
  return session === undefined ? sessions.create({ application: app }) : sessions.open(session);
}

/** Starts a run, shows it as it goes, asks its questions, and prints its result. Ctrl-C cancels it. */
export async function watchRun(
  kit: CommandKit,
  session: Session,
  start: (controls: { id: string; signal: AbortSignal }) => Promise<Run>,
): Promise<void> {
  const id = crypto.randomUUID();
  const [cancel, over] = [new AbortController(), new AbortController()];
  const interrupt = (): void => cancel.abort();
  process.once("SIGINT", interrupt);
  const { seq } = await session.status();
  const narration = narrate(kit, session, id, seq, over.signal);
  narration.catch(() => undefined);
  try {
    const run = await start({ id, signal: cancel.signal });
    await narration;
    kit.print({ ...run, session: session.id }, () => showRun(run));
    if (run.status !== "done") process.exitCode = 1;
  } finally {
    over.abort();
    process.off("SIGINT", interrupt);
  }
}

async function narrate(
  kit: CommandKit,
  session: Session,
  run: string,
  after: number,
  signal: AbortSignal,
): Promise<void> {
  const narrator = new RunNarrator();
  let asking = Promise.resolve();
  for await (const message of session.read({ run, after, signal })) {
    if (message.tags[0] === RUN_FINISHED) return;
    if (!kit.json) narrator.linesFor(message).forEach(writeLine);
    if (message.kind !== "control" || message.tags[0] !== "form") continue;
    const form = message.value as unknown as Form;
    if (canAskPerson()) asking = asking.then(() => askPerson(session, form, signal)).catch(() => undefined);
    else if (valueAt(form.value, ["terms"]))
      tell(`${form.prompt}\nSee it with: weir approvals\nDecide with: weir approvals allow ${session.id}:${form.id}`);
    else
      tell(`Waiting for an answer: ${form.prompt}\nGive it with: weir sessions answer ${session.id} ${form.id} VALUE`);
  }
}
