import type { LiveSession, Runtime } from "@weir/agent";
import { branchOf, isUsersWork, type Message, replyIn, type SessionState, valueAt, WeirError } from "@weir/core";
import { branch, momentsIn } from "./fork-session.ts";
import { submitDurably } from "./submit.ts";

export interface BranchPoint {
  /** The `seq` of the last message that the branch keeps. */
  readonly at: number;
  /** The run that waited for the user's answer there. It goes on in the branch alone. */
  readonly asking?: string;
}

/**
 * Gives a new session in which a conversation goes on from an earlier reply. Work is never open in both: what the
 * original began after that reply is cancelled there, and runs from before it stay with the original.
 */
export async function branchConversation(
  runtime: Runtime,
  original: LiveSession,
  { at, asking }: BranchPoint,
): Promise<string> {
  const { clock, unique } = runtime.env;
  const cancel = (session: LiveSession, work: Work): Promise<number> =>
    submitDurably(runtime, session, { kind: "cancel", at: clock.now(), id: unique(), ...work });
  const started = (await momentsIn(runtime, original))
    .flatMap(({ messages }) => messages)
    .filter(({ seq }) => seq <= at);
  const earlier = new Set(started.flatMap(({ run }) => (run === undefined || run === asking ? [] : run)));
  for (let work = openWork(original.state, earlier); work; work = openWork(original.state, earlier))
    await cancel(original, work);
  const moments = await momentsIn(runtime, original);
  return branch(runtime, original.id, moments, branchOf(moments, original.state, at, clock.now()), async (session) => {
    for (const run of earlier) if (session.state.runs.has(run)) await cancel(session, { run });
    return session.id;
  });
}

/** Gives a branch that holds all that came before one of the user's messages. */
export async function rewindConversation(runtime: Runtime, original: LiveSession, seq: number): Promise<string> {
  const moments = await momentsIn(runtime, original);
  const index = moments.findIndex(({ messages: [first] }) => first?.seq === seq && first.from === "user");
  if (index < 0) throw new WeirError("invalid_input", `Message ${seq} is not one that the session's user sent.`);
  const kept = moments.slice(0, index).flatMap(({ messages }) => messages);
  return branchConversation(runtime, original, { at: kept.at(-1)?.seq ?? 0, asking: runAskingUser(kept) });
}

/** The run whose question to the user is still open after these messages. */
function runAskingUser(messages: readonly Message[]): string | undefined {
  const tagged = (tag: string): Message[] => messages.filter(({ kind, tags }) => kind === "control" && tags[0] === tag);
  const closed = new Set(tagged("form.closed").map(({ value }) => valueAt(value, ["id"])));
  return tagged("form").findLast((asked) => !closed.has(valueAt(asked.value, ["id"])) && replyIn(asked)?.question)?.run;
}

type Work = { readonly run: string } | { readonly firing: string };

function openWork({ runs, firings }: SessionState, spared: ReadonlySet<string>): Work | undefined {
  const run = [...runs.keys()].find((id) => !spared.has(id));
  const firing = [...firings.values()].find((open) => open.run === undefined && isUsersWork(open));
  return run === undefined ? firing && { firing: firing.id } : { run };
}
