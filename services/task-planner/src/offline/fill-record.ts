import { isJsonObject, isOptionalPort, schemaProperties, WeirError } from "@weir/core";
import { DeclineDetailsSchema, dataTransform } from "@weir/messages";
import { finalOutputs, nameStep } from "../draft.ts";
import { serveTask } from "./agent-tasks.ts";
import type { Dialogue, Outcome, Serving } from "./dialogue.ts";

/** The most agents to try, since each costs a request to the data planner. */
const MAX_AGENTS_TRIED = 3;
/** The ways to propose a change, to state a wish, and to ask what is on offer. */
const OPENINGS = [
  "(?:what|how) about|make (?:it|that)|(?:let['’]?s )?(?:try|switch to|look (?:at|in))",
  "i(?:['’]?m| am) (?:after|interested in|seeking|open to|(?:search|hunt)ing for|thinking of(?: \\w+ing(?: to)?)?)",
  "i['’]?m(?= an? )",
  "i(?:['’]d| would)? (?:rather|prefer|love)",
  "(?:(?:have you |you )?got|do you have|(?:is|are) there) (?:any|some)(?:thing)?|(?:any|some)thing",
];
/** Matches the filler words around a proposed change. */
const PROPOSAL = new RegExp(
  `^\\W*(?:(?:no|ok|okay|hmm|well|actually|maybe|now|and)\\b\\W*)*(?:${OPENINGS.join("|")})?\\b|\\b(?:instead|also|too|as well|near)\\b`,
  "gi",
);

/** The session has an agent that takes a record, but the message does not fill it. */
interface Unfilled {
  readonly unplaced: readonly string[];
}

/**
 * Serves a message that only gives fields of a record, such as "flats in Oslo" and then "what about Bergen?". It is for a
 * session's own agent that reads, and whose one input is an optional record. The data planner must place every word.
 */
export async function* fillRecord(request: string, dialogue: Dialogue): Serving<Outcome | Unfilled | undefined> {
  const { ctx, context } = dialogue.turn;
  const takers = [...(context.isRestricted ? context.agents.values() : [])].flatMap((agent) => {
    const [[port, schema] = [], ...others] = Object.entries(agent.inputs);
    const isRecord = schema && isOptionalPort(schema) && Object.keys(schemaProperties(schema)).length > 0;
    return port && isRecord && others.length === 0 && agent.effect === "read" ? { agent, port, schema } : [];
  });
  if (takers.length === 0) return undefined;
  const filled = [];
  let unplaced: readonly string[] = [];
  for (const { agent, port, schema } of takers.slice(0, MAX_AGENTS_TRIED)) {
    try {
      const extraction = { value: request.replace(PROPOSAL, ""), schema, port, purpose: agent.description };
      const { value } = await ctx.request(dataTransform, extraction, { name: dialogue.nextId() });
      if (isJsonObject(value) && Object.keys(value).length > 0) filled.push({ agent: agent.name, port, value });
    } catch (error) {
      if (!(error instanceof WeirError) || error.code !== "cannot_transform") throw error;
      unplaced = DeclineDetailsSchema.partial().safeParse(error.details).data?.unplaced ?? [];
    }
  }
  const [only, ...rivals] = filled;
  if (!only || rivals.length > 0) return { unplaced };
  const steps = { [nameStep(only.agent, {})]: { agent: only.agent, inputs: { [only.port]: { value: only.value } } } };
  const plan = { steps, outputs: finalOutputs(steps, dialogue.drafting.knowledge.catalog) };
  const outcome = yield* serveTask({ request, plan, input: {} }, dialogue);
  // The next change is read as a record of its own, and not as an edit of this request.
  dialogue.memo.task = undefined;
  return outcome;
}
