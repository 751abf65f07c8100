import { type LiveSession, type Runtime, readMessages, replayRecords } from "@weir/agent";
import {
  type AcceptedRecord,
  compareReplay,
  dryRunOf,
  type ForkPoint,
  foldRecords,
  forkOf,
  type Message,
  type RecordOf,
  type SessionRecord,
  type SessionState,
} from "@weir/core";
import type { Replay } from "@weir/messages";
import { creation, submitDurably } from "./submit.ts";

const QUIET_POLL_MS = 10;
/** What a client did, which a live replay does again. A cancel depends on timing, and is left out. */
const REPEATED: ReadonlySet<SessionRecord["kind"]> = new Set([
  "post",
  "start",
  "execute",
  "open",
  "close",
  "join",
  "leave",
  "share",
  "answer",
]);

export async function momentsIn({ env }: Runtime, session: LiveSession): Promise<AcceptedRecord[]> {
  const pages: SessionRecord[][] = [];
  for await (const page of replayRecords(env, session)) pages.push(page.map(({ record }) => record));
  return foldRecords(pages.flat());
}

type ForkBody = ReturnType<typeof forkOf>;

/** Runs `work` on a new session that starts as the original did, and then takes this fork record. */
export async function branch<T>(
  runtime: Runtime,
  parent: string,
  moments: readonly AcceptedRecord[],
  body: ForkBody,
  work: (session: LiveSession) => Promise<T>,
): Promise<T> {
  const { settings, members } = (moments[0] as AcceptedRecord).record as RecordOf<"create">;
  const { session, notBefore } = await runtime.host.pinNew("kept");
  try {
    await submitDurably(
      runtime,
      session,
      creation(runtime, { ...settings, parent, ...(body.dry && { purpose: "replay" }) }, members, notBefore),
    );
    await submitDurably(runtime, session, {
      kind: "fork",
      at: runtime.env.clock.now(),
      id: runtime.env.unique(),
      ...body,
    });
    return await work(session);
  } finally {
    runtime.host.unpin(session);
  }
}

/** Gives the new session's id. */
export async function forkSession(runtime: Runtime, original: LiveSession, point: ForkPoint): Promise<string> {
  const moments = await momentsIn(runtime, original);
  return branch(runtime, original.id, moments, forkOf(moments, point, runtime.env.clock.now()), async ({ id }) => id);
}

/** Folds a session's log again. With `live`, also repeats what its client did, against today's agents and models. */
export async function replaySession(runtime: Runtime, original: LiveSession, live: boolean): Promise<Replay> {
  const moments = await momentsIn(runtime, original);
  const messages = moments.flatMap((moment) => moment.messages);
  if (!live) return { messages, differences: [] };
  return branch(runtime, original.id, moments, dryRunOf(moments), async (session) => {
    const { clock } = runtime.env;
    for (const { record } of moments.filter((moment) => REPEATED.has(moment.record.kind))) {
      const question = record.kind === "answer" ? openQuestion(session.state) : undefined;
      if (record.kind === "answer" && question === undefined) continue;
      await session.submit({ ...record, at: clock.now(), ...(question !== undefined && { question }) });
      while (!session.ended && isAtWork(session.state))
        await new Promise<void>((resolve) => clock.after(QUIET_POLL_MS, resolve));
    }
    await submitDurably(runtime, session, { kind: "cancel", at: clock.now(), id: runtime.env.unique() });
    const batches: Message[][] = [];
    for await (const batch of readMessages(runtime.env, session, { after: 0, follow: false, wanted: () => true }))
      batches.push(batch);
    const replayed = batches.flat();
    return { session: session.id, messages: replayed, differences: compareReplay(messages, replayed) };
  });
}

const openQuestion = ({ waits }: SessionState): string | undefined => [...waits.values()].find(({ form }) => form)?.id;

/** Whether anything is happening but a wait for a person. */
function isAtWork({ firings, waits }: SessionState): boolean {
  const open = [...firings.values()];
  if (open.some(({ openSteps, heldBy }) => openSteps === 0 && heldBy === undefined)) return true;
  return [...waits.values()].some(({ form }) => !form);
}
