import type { Context } from "@weir/agent";
import { endWith, type JsonObject, type RunEnd, type TurnInput, WeirError } from "@weir/core";
import type { Ask } from "@weir/messages";
import { gatherContext } from "../context/turn-context.ts";
import type { Library } from "../knowledge.ts";
import { askedIn } from "../unanswered.ts";
import type { Decider } from "./decider.ts";
import type { Unconfirmed } from "./perform-step.ts";
import { type TurnEnd, TurnLoop } from "./run-turn.ts";
import { turnExample } from "./turn-example.ts";

/** One turn of a conversation, from its message to the end of its run. */
export async function takeTurn(input: TurnInput, library: Library, decider: Decider, ctx: Context): Promise<RunEnd> {
  const { reply, failure } = await runLoop(input, library, decider, "ask", ctx);
  return { ...(failure ? endWith(failure) : { status: "done" }), outputs: { reply: reply as JsonObject } };
}

/** A request of `session.ask` as a turn. Its outputs are those of its last step, and the reply's text. */
export async function askInRounds(ask: Ask, library: Library, decider: Decider, ctx: Context): Promise<RunEnd> {
  const values = Object.keys(ask.input).length > 0 ? `\n\nValues to use: ${JSON.stringify(ask.input)}` : "";
  const now = await ctx.step("now", () => new Date().toISOString());
  const input = { message: ask.request + values, now, members: [], awaiting: [] };
  const { reply, results, failure } = await runLoop(input, library, decider, ask.onMissing, ctx);
  if (failure) return endWith(failure);
  if (reply.kind !== "answer") throw new WeirError(reply.kind === "question" ? "missing_input" : "no_plan", reply.text);
  if (results.some(({ status }) => status === "unconfirmed"))
    return endWith({ code: "cancelled", message: reply.text });
  const last = results.at(-1)?.step.kind === "query" ? { table: reply.tables.at(-1) } : reply.runs.at(-1)?.outputs;
  return { status: "done", outputs: { reply: reply.text, ...last } as RunEnd["outputs"] };
}

async function runLoop(
  input: TurnInput,
  library: Library,
  decider: Decider,
  unconfirmed: Unconfirmed,
  ctx: Context,
): Promise<TurnEnd> {
  // Only a client may start a turn. An agent that could would be able to confirm a write in the user's name.
  if (ctx.caller !== undefined || !ctx.run)
    throw new WeirError("forbidden", "Only a session's user can take a turn. Use session.chat.");
  const context = await gatherContext(input, library, ctx);
  const end = await new TurnLoop(ctx, context, decider, unconfirmed).run(input);
  // Do not learn from restricted data, since examples are shared by all users.
  if (ctx.labels.audience !== undefined) return end;
  const asked = askedIn(ctx.session, input.message, end.results, context.tables);
  const example = turnExample(input.message, end.results);
  if (example) await library.memory(ctx).noteRun(ctx.run.id, ctx.session.id, { ...example, asked });
  if (end.reply.kind === "decline" && !end.failure) await library.unanswered(ctx).noteDeclined(asked, end.reply);
  return end;
}
