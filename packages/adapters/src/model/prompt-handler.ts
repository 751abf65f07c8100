import {
  type AgentSpec,
  asText,
  didYouMean,
  isJsonObject,
  type JsonObject,
  JsonObjectSchema,
  ownValue,
  type Ports,
  parse,
  WeirError,
} from "@weir/core";
import type { AdapterOfKind } from "@weir/messages";
import { type ChatMessage, schemaOfPorts } from "@weir/models";
import { z } from "zod";
import type { Handler } from "../adapter.ts";

const SLOT = /\{\{\s*([^{}\s]+)\s*\}\}/g;
const ExamplesSchema = z.array(z.object({ input: JsonObjectSchema, output: JsonObjectSchema })).default([]);

/** The names in double braces in a template. */
export function slotsOf(template: string): string[] {
  return [...new Set([...template.matchAll(SLOT)].map(([, name = ""]) => name))];
}

/**
 * Fills a prompt and asks the model that the property `model` names. A lone text output is streamed as it comes. The
 * properties `instructions` and `examples` follow the system text, unless the prompt has slots for them.
 */
export function promptHandler(spec: AgentSpec, adapter: AdapterOfKind<"model">): Handler {
  const { prompt, system = "", temperature, maxTokens } = adapter;
  checkSlots(spec, `${system}\n${prompt}`);
  const slots = slotsOf(`${system}\n${prompt}`);
  const textOutput = loneTextOutput(spec.outputs);
  const schema = textOutput === undefined ? schemaOfPorts(spec.outputs) : undefined;
  const format = schema ? `Answer with JSON alone, of this schema: ${JSON.stringify(schema)}` : "";

  return async (inputs, ctx) => {
    // One pass, so braces inside a value are never read as slots.
    const fill = (template: string, values: JsonObject): string =>
      template.replace(SLOT, (_slot, name: string) =>
        asText(ownValue(values, name) ?? ownValue(ctx.properties, name) ?? ""),
      );
    const { instructions: added, examples } = ctx.properties;
    const instructions = [fill(system, inputs), slots.includes("instructions") ? "" : asText(added ?? ""), format]
      .filter(Boolean)
      .join("\n\n");
    const what = `The property "examples" of "${spec.name}"`;
    const shown = slots.includes("examples") ? [] : parse(ExamplesSchema, examples, { what });
    const messages = shown.flatMap(({ input, output }): ChatMessage[] => [
      { role: "user", content: fill(prompt, input) },
      {
        role: "assistant",
        content: textOutput === undefined ? JSON.stringify(output) : asText(output[textOutput] ?? ""),
      },
    ]);
    messages.push({ role: "user", content: fill(prompt, inputs) });
    if (instructions) messages.unshift({ role: "system", content: instructions });
    const { text, value } = await ctx.model.chat({ messages, schema, temperature, maxTokens, emit: textOutput });
    if (textOutput !== undefined) return { [textOutput]: text };
    return isJsonObject(value) ? value : {};
  };
}

export function checkSlots(
  { name, inputs, properties }: Pick<AgentSpec, "name" | "inputs" | "properties">,
  template: string,
): void {
  const known = Object.keys({ ...inputs, ...properties });
  const unknown = slotsOf(template).find((slot) => !known.includes(slot));
  if (unknown === undefined) return;
  const message = `The prompt of "${name}" has {{${unknown}}}, which is neither an input nor a property.`;
  throw new WeirError("invalid_agent", message + didYouMean(unknown, known));
}

function loneTextOutput(outputs: Ports): string | undefined {
  const [first, ...others] = Object.entries(outputs);
  if (!first || others.length > 0) return undefined;
  const [name, { type, description: _description, ...constraints }] = first;
  return type === "string" && Object.keys(constraints).length === 0 ? name : undefined;
}
