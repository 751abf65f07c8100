import type { LiveSession, Runtime } from "@weir/agent";
import { branchOf, isUsersWork, type SessionState } from "@weir/core";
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
  return branch(runtime, moments, branchOf(moments, original.state, at, clock.now()), async (session) => {
    for (const run of earlier) if (session.state.runs.has(run)) await cancel(session, { run });
    return session.id;
  });
}

type Work = { readonly run: string } | { readonly firing: string };

function openWork({ runs, firings }: SessionState, spared: ReadonlySet<string>): Work | undefined {
  const run = [...runs.keys()].find((id) => !spared.has(id));
  const firing = [...firings.values()].find((open) => open.run === undefined && isUsersWork(open));
  return run === undefined ? firing && { firing: firing.id } : { run };
}
