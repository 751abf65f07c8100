import { type Agent, defineAgent } from "@weir/agent";
import { type JsonObject, JsonSchema } from "@weir/core";
import { z } from "zod";
import type { AgentOptions } from "../member.ts";

export interface FormPresenterOptions extends Partial<AgentOptions> {
  readonly prompt: string;
  readonly schema: z.ZodType;
  /** With no answer by then, it fails with `timeout`. By default, it waits for as long as it takes. */
  readonly answerWithinMs?: number;
}

/** Shows a person a form that starts with the `draft`, and gives their `answer` once it fits the schema. */
export function formPresenter(definition: FormPresenterOptions): Agent {
  const { name = "form-presenter", prompt, schema, answerWithinMs: timeoutMs, ...options } = definition;
  const form = z.toJSONSchema(schema, { io: "input" }) as JsonObject;
  return defineAgent({
    description: `Has a person fill in a form: ${prompt}`,
    ...options,
    name,
    inputs: { draft: JsonSchema.optional() },
    outputs: { answer: schema },
    process: async ({ draft }, ctx) => ({ answer: await ctx.ask({ prompt, schema: form, value: draft, timeoutMs }) }),
  });
}
