import type { Session } from "@weir/client";
import { inParallel, type Json, median, messageOf, type Reply, sum, valueAt, WeirError } from "@weir/core";
import type { NewSession, RegisteredAgent } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import type { OnProgress } from "../progress.ts";
import { querySqlite } from "../query-sqlite.ts";
import type { LabelledConversation } from "./conversation-set.ts";
import { type Grade, gradeTurn, type MadeCall, OUTCOMES, type Outcome } from "./grade-turn.ts";

export interface ChatEvaluation {
  readonly session: NewSession;
  readonly now?: string;
  /** Says yes to the writes that a label lists, so that they really happen. */
  readonly confirm?: boolean;
  readonly concurrency: number;
  readonly onProgress: OnProgress;
}

interface Spend {
  readonly modelCalls: number;
  readonly tokens: number;
  readonly costUsd: number;
}

export interface PlayedTurn extends Grade, Spend {
  readonly session: string;
  readonly kind: string | undefined;
  readonly say: string;
  /** The label's description, if it has one. */
  readonly expected: string | undefined;
  readonly reply: Pick<Reply, "kind" | "text" | "tables" | "error">;
}

export interface ChatReport extends Record<Outcome, number>, Spend {
  readonly turns: number;
  readonly wrongWrites: number;
  readonly medianModelCalls: number;
  readonly cases: readonly PlayedTurn[];
}

/** Plays each conversation in a session of its own, and grades each reply by its label. */
export async function evaluateChat(
  weir: Weir,
  conversations: readonly LabelledConversation[],
  how: ChatEvaluation,
): Promise<ChatReport> {
  const total = sum(conversations.map(({ turns }) => turns.length));
  let done = 0;
  const played = await inParallel(conversations, how.concurrency, async ({ kind, turns }) => {
    const session = await weir.sessions.create(how.session);
    const cases: PlayedTurn[] = [];
    for (const { say, truth } of turns) {
      const rows = truth.sql === undefined ? undefined : await labelledRows(weir, truth.sql);
      const { seq } = await session.status();
      const reply = await session.chat({ message: say, now: how.now });
      const calls = await callsOf(weir, session, seq, reply);
      const grade = gradeTurn(truth, rows, reply, calls.made);
      const { text, tables, error, usage } = reply;
      const spend = { modelCalls: calls.model, tokens: usage.tokens, costUsd: usage.costUsd };
      cases.push({
        session: session.id,
        kind,
        say,
        expected: truth.text,
        ...grade,
        ...spend,
        reply: { kind: reply.kind, text, tables, error },
      });
      if (how.confirm && reply.kind === "confirm" && grade.outcome === "right")
        await session.chat({ message: "yes", now: how.now });
      how.onProgress({ done: ++done, total });
    }
    await session.cancel();
    return cases;
  });
  return summarize(played.flat());
}

function summarize(cases: readonly PlayedTurn[]): ChatReport {
  const total = (field: keyof Spend | "wrongWrites"): number => sum(cases.map((turn) => turn[field]));
  const counts = OUTCOMES.map((outcome) => [outcome, cases.filter((turn) => turn.outcome === outcome).length]);
  return {
    turns: cases.length,
    ...(Object.fromEntries(counts) as Record<Outcome, number>),
    wrongWrites: total("wrongWrites"),
    modelCalls: total("modelCalls"),
    medianModelCalls: median(cases.map(({ modelCalls }) => modelCalls)),
    tokens: total("tokens"),
    costUsd: total("costUsd"),
    cases,
  };
}

/** From the log, so that a call counts however deep in a plan it was made. An offered write is on it too. */
async function callsOf(
  weir: Weir,
  session: Session,
  after: number,
  reply: Reply,
): Promise<{ made: MadeCall[]; model: number }> {
  const agents = new Map<string, RegisteredAgent>((await weir.agents.list()).map((agent) => [agent.name, agent]));
  const made = new Map<string, MadeCall>();
  let model = 0;
  for await (const { kind, tags, value } of session.read({
    after,
    run: reply.id,
    follow: false,
    include: ["execute", "model.call"],
  })) {
    const agent = agents.get(String(valueAt(value, ["agent"])));
    if (kind !== "control") continue;
    if (tags[0] === "model.call") model++;
    else if (agent) {
      const inputs = valueAt(value, ["inputs"]) as MadeCall["inputs"];
      made.set(JSON.stringify([agent.name, inputs]), { agent, inputs });
    }
  }
  return { made: [...made.values()], model };
}

/** The rows of a label's SQL, from the first SQLite source on which it runs, or else from the data planner. */
async function labelledRows(weir: Weir, sql: string): Promise<Json[][]> {
  const files = (await weir.sources.list()).filter(({ kind }) => kind === "sqlite");

  let failure: unknown;
  for (const ask of [
    ...files.map(
      ({ url }) =>
        () =>
          querySqlite(url, sql),
    ),
    async () => (await weir.query({ sql })).rows,
  ]) {
    try {
      return await ask();
    } catch (error) {
      failure ??= error;
    }
  }
  throw new WeirError("bad_file", `A label's SQL runs on no registered source: ${sql}\n${messageOf(failure)}`);
}
