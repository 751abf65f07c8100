import { type Agent, defineAgent } from "@weir/agent";
import type { JsonObject } from "@weir/core";
import { dataTransform } from "@weir/messages";
import { z } from "zod";
import type { AgentOptions } from "../member.ts";

export interface ExtractorOptions extends Partial<AgentOptions> {
  readonly schema: z.ZodType;
}

/**
 * Reads a `value` of a schema from a `text`, through the data planner: from enums and the values that the catalog holds
 * where those place every word, and else with the chat model. Where neither can, it fails with `cannot_transform`.
 */
export function extractor({ name = "extractor", schema, ...options }: ExtractorOptions): Agent {
  const wanted = z.toJSONSchema(schema, { io: "input" }) as JsonObject;
  return defineAgent({
    description: "Extracts structured data from a text",
    ...options,
    name,
    inputs: { text: z.string() },
    outputs: { value: schema },
    async process({ text }, ctx) {
      const { value } = await ctx.request(dataTransform, { value: text, schema: wanted, purpose: options.description });
      return { value };
    },
  });
}
