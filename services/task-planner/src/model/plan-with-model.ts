import type { Context } from "@weir/agent";
import {
  type Binding,
  type Json,
  type JsonObject,
  JsonObjectSchema,
  jsonTypeOf,
  ownValue,
  type Plan,
  parse,
  parseReference,
  type Step,
  schemaFits,
  WeirError,
} from "@weir/core";
import { isDescribedOutside } from "@weir/messages";
import type { ChatMessage } from "@weir/models";
import { z } from "zod";
import type { Catalog } from "../catalog.ts";
import { finalOutputs, nameQuestion, nameStep, problemsOf, targetOf } from "../draft.ts";
import { answerSchema, INSTRUCTIONS, type PlanPrompt, writePlanPrompt } from "./prompt.ts";

const MAX_REPAIRS = 2;
const MAX_ANSWER_TOKENS = 1500;

const AnswerSchema = z.object({
  steps: z.array(
    z.object({
      id: z.string(),
      agent: z.string(),
      inputs: JsonObjectSchema,
      each: z.string().nullish(),
      if: z.string().nullish(),
    }),
  ),
});
type Proposed = z.infer<typeof AnswerSchema>["steps"][number];

/**
 * Has the model propose a plan, and verifies it. Undefined if the model says that no (further) step serves the request.
 */
export async function planWithModel(prompt: PlanPrompt, catalog: Catalog, ctx: Context): Promise<Plan | undefined> {
  if (prompt.agents.length === 0) return undefined;
  // A third party's description of a tool could hold a prompt injection, so mark the plan as untrusted.
  if (prompt.agents.some(({ agent }) => isDescribedOutside(agent))) ctx.label({ trusted: false });
  const schema = answerSchema(prompt.agents);
  const messages: ChatMessage[] = [
    { role: "system", content: INSTRUCTIONS },
    ...(prompt.history ?? []),
    { role: "user", content: writePlanPrompt(prompt) },
  ];
  for (let repairs = 0; ; repairs++) {
    const call = { messages: [...messages], schema, temperature: 0, maxTokens: MAX_ANSWER_TOKENS };
    const { text, value } = await ctx.model.chat(call);
    const { steps } = parse(AnswerSchema, value, { what: "The model's plan", code: "no_plan" });
    if (steps.length === 0) return undefined;
    const plan = toPlan(steps, prompt, catalog);
    const problems = problemsOf(plan, catalog);
    if (problems.length === 0) return plan;
    if (repairs === MAX_REPAIRS) {
      const message = `The model gave no valid plan in ${repairs + 1} attempts. ${problems.join(" ")}`;
      throw new WeirError("no_plan", message, { details: { problems } });
    }
    const correction = `That plan has faults. Give it again in full, without them:\n- ${problems.join("\n- ")}`;
    messages.push({ role: "assistant", content: text }, { role: "user", content: correction });
  }
}

function toPlan(proposed: readonly Proposed[], { request, finished }: PlanPrompt, catalog: Catalog): Plan {
  const steps: Record<string, Step> = { ...finished?.plan.steps };
  const names = new Map<string, string>();
  const asked = new Set<string>();
  const referenceIn = (value: Json | undefined): string | undefined => {
    const [, id, path = ""] = (typeof value === "string" && /^\$([^.\s]+)(\..+)?$/.exec(value)) || [];
    // "$20" and "$19.99" are prices, unless a step has that id.
    const isPrice = id !== undefined && /^\d/.test(id) && !names.has(id);
    return id === undefined || isPrice ? undefined : (names.get(id) ?? id) + path;
  };
  const bind = (port: string, value: Json, wanted: JsonObject): Binding => {
    if (value === "$ask") return { from: `input.${nameQuestion(port, asked)}` };
    const from = value === "$request" ? undefined : referenceIn(value);
    const constant = value === "$request" ? request : value;
    const given = from === undefined ? { type: jsonTypeOf(constant) } : schemaOf(from, steps, catalog);
    return {
      ...(from === undefined ? { value: constant } : { from }),
      ...(!schemaFits(given, wanted) && { transform: true }),
    };
  };
  for (const { id, agent: called, inputs, each, if: condition } of proposed) {
    const agent = catalog.get(called)?.agent;
    const bindings = Object.entries(inputs).map(([port, value]) => {
      const schema = ownValue(agent?.inputs, port) ?? {};
      return [port, bind(port, value, port === each ? { type: "array", items: schema } : schema)];
    });
    const when = referenceIn(condition);
    const name = nameStep(called, steps);
    steps[name] = {
      ...(agent ? targetOf(agent) : { agent: called }),
      inputs: Object.fromEntries(bindings),
      ...(each && { map: { over: each } }),
      ...(when !== undefined && { when: { from: when } }),
    };
    names.set(id, name);
  }
  return { ...finished?.plan, steps, outputs: finalOutputs(steps, catalog) };
}

/** The schema of a whole output. A part of one is left to the plan's check. */
function schemaOf(reference: string, steps: Plan["steps"], catalog: Catalog): JsonObject {
  const { source, path } = parseReference(reference);
  const step = ownValue(steps, source);
  const schema = (step && ownValue(catalog.forStep(step)?.agent.outputs, path.join("."))) ?? {};
  return step?.map && path.length === 1 ? { type: "array", items: schema } : schema;
}
