import type { Session } from "@weir/client";
import { type Reply, replyIn, tablesBeside } from "@weir/core";
import { askInConversation, type ReadLine } from "../ask-person.ts";
import type { CommandKit } from "../command-kit.ts";
import { escapeControls, table, tell, writeJsonLine, writeLine } from "../terminal.ts";
import { nextMessage, type Transcript } from "./converse.ts";

const MAX_ROWS_SHOWN = 30;
/** For these errors the reply has already said which words were not understood. */
const NOT_UNDERSTOOD: ReadonlySet<string> = new Set(["cannot_answer", "no_plan"]);

/** A conversation with the turn loop. It ends only when the input does. `transcript` is for a session with standing forms. */
export async function talk(
  session: Session,
  readLine: ReadLine,
  kit: CommandKit,
  transcript?: Transcript,
): Promise<void> {
  const onText = (chunk: string): void => void process.stdout.write(escapeControls(chunk));
  const show = (reply: Reply): void => (kit.json ? void writeJsonLine(reply) : showAttachments(reply, session));
  const awaited = new Map<string, number>();
  for (;;) {
    const message = transcript ? await nextMessage(session, readLine, transcript) : (await readLine("\n> ")).trim();
    const replies = await decidedSince(session, awaited);
    for (const reply of replies) {
      if (!kit.json) onText(reply.text);
      show(reply);
    }
    if (message === "") continue;
    let reply = await session.chat({ message, onText: kit.json ? undefined : onText });
    show(reply);
    // A form of several fields cannot be answered in one message.
    while (
      reply.kind === "question" &&
      reply.question &&
      Object.keys(reply.question.schema.properties ?? {}).length > 1
    ) {
      const { id, ...form } = reply.question;
      const { seq } = await session.status();
      const said = await askInConversation(readLine, { id, prompt: "", ...form }, (value) =>
        session.answer({ question: id, value }),
      );
      if (said !== undefined) reply = await session.chat({ message: said });
      else reply = (await nextReply(session, reply.id, seq, true)) ?? reply;
      if (!kit.json) onText(reply.text);
      show(reply);
    }
    if (reply.awaitsApproval) awaited.set(reply.id, (await session.status()).seq);
  }
}

/** The replies of the turns that were waiting for an approver, and have gone on. */
async function decidedSince(session: Session, awaited: Map<string, number>): Promise<Reply[]> {
  const replies = await Promise.all([...awaited].map(([run, after]) => nextReply(session, run, after, false)));
  return replies.filter((reply) => reply !== undefined).filter(({ id }) => awaited.delete(id));
}

async function nextReply(session: Session, run: string, after: number, follow: boolean): Promise<Reply | undefined> {
  for await (const message of session.read({ run, after, follow })) {
    const reply = replyIn(message);
    if (reply && !reply.awaitsApproval) return reply;
  }
  return undefined;
}

/** Prints a reply's tables and citations after its text. The cause of a failure goes to stderr, for the developer. */
function showAttachments(
  { kind, text, tables, citations, suggestions = [], error, awaitsApproval }: Reply,
  session: Session,
): void {
  writeLine("");
  for (const { columns, rows, truncated } of tablesBeside({ text, tables })) {
    writeLine(`\n${table(columns, rows.slice(0, MAX_ROWS_SHOWN))}`);
    if (truncated || rows.length > MAX_ROWS_SHOWN)
      writeLine(
        `The first ${Math.min(rows.length, MAX_ROWS_SHOWN)} of ${truncated ? "more than " : ""}${rows.length} rows.`,
      );
  }
  for (const { ref, file, page, heading } of citations)
    writeLine(`[${ref}] ${[file, page && `page ${page}`, heading].filter(Boolean).join(", ")}`);
  if (kind !== "answer") for (const suggestion of suggestions) writeLine(`Try: ${suggestion}`);
  if (error && !NOT_UNDERSTOOD.has(error.code)) tell(`(${error.code}: ${error.message})`);
  if (awaitsApproval) tell(`(Decide it with: weir approvals. The session is ${session.id}.)`);
}
