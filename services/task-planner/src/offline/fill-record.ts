import { isJsonObject, isOptionalPort, schemaProperties, WeirError } from "@weir/core";
import { dataTransform } from "@weir/messages";
import { finalOutputs, nameStep } from "../draft.ts";
import { serveTask } from "./agent-tasks.ts";
import type { Dialogue, Outcome, Serving } from "./dialogue.ts";

/** The most agents to try, since each costs a request to the data planner. */
const MAX_AGENTS_TRIED = 3;
/** Matches the filler words around a proposed change. */
const PROPOSAL =
  /^\W*(?:(?:no|ok|actually|now|and)\b\W*)*(?:(?:what|how) about|make (?:it|that)|try|switch to|i(?:['’]m| am) (?:after|interested in|seeking|(?:search|hunt)ing for))?\b|\b(?:instead|also|too|as well)\b/gi;

/**
 * Serves a message that only gives fields of a record, such as "flats in Oslo" and then "what about Bergen?". It is for a
 * session's own agent that reads, and whose one input is an optional record. The data planner must place every word.
 */
export async function* fillRecord(request: string, dialogue: Dialogue): Serving<Outcome | undefined> {
  const { ctx, context } = dialogue.turn;
  const takers = [...(context.isRestricted ? context.agents.values() : [])].flatMap((agent) => {
    const [[port, schema] = [], ...others] = Object.entries(agent.inputs);
    const isRecord = schema && isOptionalPort(schema) && Object.keys(schemaProperties(schema)).length > 0;
    return port && isRecord && others.length === 0 && agent.effect === "read" ? { agent, port, schema } : [];
  });
  const filled = [];
  for (const { agent, port, schema } of takers.slice(0, MAX_AGENTS_TRIED)) {
    try {
      const extraction = { value: request.replace(PROPOSAL, ""), schema, port, purpose: agent.description };
      const { value } = await ctx.request(dataTransform, extraction, { name: dialogue.nextId() });
      if (isJsonObject(value) && Object.keys(value).length > 0) filled.push({ agent: agent.name, port, value });
    } catch (error) {
      if (!(error instanceof WeirError) || error.code !== "cannot_transform") throw error;
    }
  }
  const [only, ...rivals] = filled;
  if (!only || rivals.length > 0) return undefined;
  const steps = { [nameStep(only.agent, {})]: { agent: only.agent, inputs: { [only.port]: { value: only.value } } } };
  const plan = { steps, outputs: finalOutputs(steps, dialogue.drafting.knowledge.catalog) };
  const outcome = yield* serveTask({ request, plan, input: {} }, dialogue);
  // The next change is read as a record of its own, and not as an edit of this request.
  dialogue.memo.task = undefined;
  return outcome;
}
