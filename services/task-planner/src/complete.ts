import { type Agent, serve } from "@weir/agent";
import { WeirError } from "@weir/core";
import { planComplete } from "@weir/messages";

/** The default model by itself. As a firing, its call is metered, budgeted and gated like any other. */
export const completer: Agent = serve(planComplete, async ({ messages }, ctx) => {
  if (ctx.model.names.length === 0) throw new WeirError("no_model", "No chat model is set. Name one in WEIR_MODEL.");
  const { text, usage } = await ctx.model.chat({ messages });
  return { text, tokens: usage.tokens };
});
