import type { Context } from "@weir/agent";
import { endWith, type JsonObject, type RunEnd, type TurnInput, WeirError } from "@weir/core";
import type { SourceCache } from "../context/sources.ts";
import { gatherContext } from "../context/turn-context.ts";
import type { Library } from "../knowledge.ts";
import type { Decider } from "./decider.ts";
import { TurnLoop } from "./run-turn.ts";
import { turnExample } from "./turn-example.ts";

export interface TurnSetup {
  readonly library: Library;
  readonly sources: SourceCache;
  readonly decider: Decider;
}

/** One turn of a conversation, from its message to the end of its run. */
export async function takeTurn(
  input: TurnInput,
  { library, sources, decider }: TurnSetup,
  ctx: Context,
): Promise<RunEnd> {
  // An agent that could take a turn could confirm a write in the person's name.
  if (ctx.caller !== undefined || !ctx.run)
    throw new WeirError("forbidden", "Only a session's user can take a turn. Use session.chat.");
  const context = await gatherContext(input, library, sources, ctx);
  const { reply, results, failure } = await new TurnLoop(ctx, context, decider).run(input);
  // What only some may read is not kept for all.
  const example = ctx.labels.audience === undefined ? turnExample(input.message, results) : undefined;
  if (example) await library.memory(ctx).noteRun(ctx.run.id, ctx.session.id, example);
  return { ...(failure ? endWith(failure) : { status: "done" }), outputs: { reply: reply as JsonObject } };
}
