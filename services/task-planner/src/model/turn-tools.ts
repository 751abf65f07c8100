import { type Json, type JsonObject, JsonObjectSchema, messageOf, parse, parseExactJson, WeirError } from "@weir/core";
import type { ChatRequest, ToolCall } from "@weir/models";
import { z } from "zod";
import type { TurnStep } from "../loop/step.ts";

const MAX_STEPS_PER_PLAN = 20;

const text = (description: string): JsonObject => ({ type: "string", description });
const record = (properties: JsonObject, ...required: string[]): JsonObject => ({
  type: "object",
  properties,
  required,
});

export const TURN_TOOLS: NonNullable<ChatRequest["tools"]> = [
  {
    name: "run_plan",
    description:
      "Runs steps in order and gives you their results. Each step has exactly one of sql, agent, search and find.",
    parameters: record(
      {
        steps: {
          type: "array",
          items: record(
            {
              id: text("Names its result: the next free one of r1, r2, r3, …"),
              sql: text("One SELECT"),
              agent: text("The agent to call"),
              inputs: { type: "object", additionalProperties: true, description: "The agent's inputs, by name" },
              each: text(
                'Calls the agent for each row of this result ("r1"), or each item of a list in it ("r1.orders")',
              ),
              when: text('Runs the step only if this cell is true ("r1.is_late")'),
              search: text("What to look for in the documents"),
              find: text("Words for an agent or a table that you need and were not shown"),
              hide: { type: "boolean", description: "The result is only a means, and not a table for the user" },
            },
            "id",
          ),
        },
        confirm: text(
          "Where a step writes: the question that asks the user to confirm, with what they should know first. If that needs a figure which you lack, get it in an earlier plan",
        ),
      },
      "steps",
    ),
  },
  {
    name: "ask_user",
    description: "Ends the turn with a question, where you cannot go on without the answer.",
    parameters: record({ text: text("The question") }, "text"),
  },
  {
    name: "decline",
    description: "Ends the turn, where no part of the request can be served.",
    parameters: record({ text: text("Why not, and what you can do instead") }, "text"),
  },
];

/** Some providers write null or an empty text for what they leave out. */
const optionalText = z
  .string()
  .nullish()
  .transform((value) => value || undefined);

const StepSchema = z.strictObject({
  id: z.string().regex(/^[a-z]\w{0,39}$/i, "use a short name such as r1"),
  sql: optionalText,
  agent: optionalText,
  inputs: JsonObjectSchema.nullish(),
  each: optionalText,
  when: optionalText,
  search: optionalText,
  find: optionalText,
  hide: z.boolean().nullish(),
});
const PlanSchema = z.object({ steps: z.array(StepSchema).min(1).max(MAX_STEPS_PER_PLAN), confirm: optionalText });
const TextSchema = z.object({ text: z.string().regex(/\S/) });

export type ToolUse =
  | { readonly kind: "plan"; readonly steps: readonly TurnStep[]; readonly confirm?: string }
  | { readonly kind: "question" | "decline"; readonly text: string };

/**
 * Parses a model's tool call. If it is invalid, this throws a message from which the model can correct it. No step may
 * use one of the `reserved` ids.
 */
export function readToolCall({ name, arguments: written }: ToolCall, reserved: ReadonlySet<string>): ToolUse {
  const what = `The call of ${name}`;
  if (name === "ask_user" || name === "decline")
    return { kind: name === "decline" ? name : "question", ...parse(TextSchema, jsonOf(written), { what }) };
  if (name !== "run_plan") throw invalid(`There is no tool "${name}". An agent is called by a step of run_plan.`);
  const { steps, confirm } = parse(PlanSchema, jsonOf(written), { what });
  const taken = steps.find(
    ({ id }, at) => reserved.has(id.toLowerCase()) || steps.findIndex((step) => step.id === id) < at,
  );
  if (taken) throw invalid(`The id "${taken.id}" is taken. Use the next free one.`);
  return { kind: "plan", steps: steps.map(toStep), confirm };
}

function toStep({ id, when, hide, sql, agent, inputs, each, search, find }: z.output<typeof StepSchema>): TurnStep {
  if ([sql, agent, search, find].filter(Boolean).length !== 1)
    throw invalid(`The step "${id}" needs exactly one of sql, agent, search and find.`);
  if (each !== undefined && agent === undefined)
    throw invalid(`"each" is for agents. In SQL, join ${each} as a table.`);
  const common = { id, when, isHidden: hide ?? undefined };
  if (sql !== undefined) return { ...common, kind: "query", request: { sql, fromModel: true } };
  if (agent !== undefined) return { ...common, kind: "call", agent, inputs: inputs ?? {}, each };
  return search === undefined
    ? { ...common, kind: "find", text: find as string }
    : { ...common, kind: "search", text: search };
}

function jsonOf(written: string): Json {
  try {
    return parseExactJson(written);
  } catch (error) {
    throw invalid(`The arguments are not JSON: ${messageOf(error)}`);
  }
}

const invalid = (message: string): WeirError => new WeirError("invalid_plan", message);
