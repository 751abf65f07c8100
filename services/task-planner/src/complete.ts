import { type Agent, serve } from "@weir/agent";
import { WeirError } from "@weir/core";
import { planComplete } from "@weir/messages";

/**
 * An agent that calls the default model directly. Since it is an agent, the call is metered, budgeted and gated like
 * any other.
 */
export const completer: Agent = serve(planComplete, async ({ messages }, ctx) => {
  if (ctx.model.names.length === 0) throw new WeirError("no_model", "No chat model is set. Name one in WEIR_MODEL.");
  const { text, usage } = await ctx.model.chat({ messages });
  return { text, tokens: usage.tokens };
});
