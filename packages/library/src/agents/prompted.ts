import { type Agent, type Context, defineAgent } from "@weir/agent";
import { type JsonObject, WeirError } from "@weir/core";
import type { ChatMessage } from "@weir/models";
import { z } from "zod";
import type { AgentOptions, Ports } from "../member.ts";

const ExamplesSchema = z.array(z.object({ input: z.unknown(), output: z.unknown() })).default([]);

/** One case, as an agent's inputs and the outputs that it should give. */
export interface PromptExample {
  readonly input: JsonObject;
  readonly output: JsonObject;
}

export interface PromptedOptions<Inputs extends Ports, Outputs extends Ports> extends AgentOptions {
  /** This and `examples` become properties, so a session, a step or a derived agent can override them. */
  readonly instructions: string;
  readonly examples?: readonly PromptExample[];
  readonly inputs: Inputs;
  readonly outputs: Outputs;
  readonly temperature?: number;
}

/**
 * An agent that a chat model plays: it is shown the inputs as JSON, and its answer must fit the outputs.
 *
 * @example
 * prompted({ name: "namer", instructions: "Name the product.", inputs: { idea: z.string() }, outputs: { name: z.string() } });
 */
export function prompted<Inputs extends Ports, Outputs extends Ports>(
  definition: PromptedOptions<Inputs, Outputs>,
): Agent<Inputs, Outputs> {
  const { instructions, examples = [], temperature, ...options } = definition;
  const schema = z.object(options.outputs);
  const format = `Answer with JSON alone, of this schema: ${JSON.stringify(z.toJSONSchema(schema, { io: "input" }))}`;
  return defineAgent<Inputs, Outputs>({
    description: instructions,
    ...options,
    properties: { instructions, examples: examples.map((example) => ({ ...example })), ...options.properties },
    async process(inputs, ctx) {
      const { value } = await ctx.model.chat({ messages: promptOf(ctx, format, inputs), schema, temperature });
      return value as never;
    },
  });
}

/** The property `examples`. */
export function examplesOf({ properties }: Context): z.output<typeof ExamplesSchema> {
  const { data } = ExamplesSchema.safeParse(properties.examples);
  if (!data) throw new WeirError("invalid_input", 'The property "examples" must be a list of { input, output }.');
  return data;
}

/** The property `instructions`, then what the agent itself must add, each example as a past turn, and the inputs. */
export function promptOf(ctx: Context, addition: string, inputs: object, examples = examplesOf(ctx)): ChatMessage[] {
  return [
    { role: "system", content: `${ctx.properties.instructions ?? ""}\n\n${addition}`.trim() },
    ...examples.flatMap(({ input, output }): ChatMessage[] => [
      { role: "user", content: JSON.stringify(input) },
      { role: "assistant", content: JSON.stringify(output) },
    ]),
    { role: "user", content: JSON.stringify(inputs) },
  ];
}
