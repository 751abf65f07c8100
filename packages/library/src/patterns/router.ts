import { type Agent, type Context, defineAgent } from "@weir/agent";
import { type JsonObject, WeirError } from "@weir/core";
import { z } from "zod";
import { checkPorts, definitionError } from "../definition-checks.ts";
import {
  type AgentOptions,
  calling,
  callMember,
  inputsOf,
  type Member,
  namesOf,
  outputsOf,
  tryMember,
} from "../member.ts";
import { type CalibrationSample, calibrate } from "./calibrate.ts";
import { outcomeOf } from "./outcome.ts";

export interface RouterOptions extends AgentOptions {
  /** Each gives `intent` and `confidence`. One that is unsure, or fails, escalates to the next. */
  readonly classifiers: readonly Member[];
  /** By a classifier's name. Without samples, its stated confidence is used as it is. */
  readonly calibration?: Readonly<Record<string, readonly CalibrationSample[]>>;
  /** 0.7 by default. */
  readonly minConfidence?: number;
  readonly routes: Readonly<Record<string, Member>>;
  /** After the last classifier, a person chooses the route, if they do so in time. */
  readonly askPerson?: { readonly timeoutMs: number };
  /** The safe default. It gets the inputs for which no route was chosen. */
  readonly otherwise: Member;
}

interface Choice {
  readonly status: "routed" | "escalated" | "default";
  readonly intent?: string;
  readonly confidence?: number;
}

/** Sends its inputs to the route that a classifier is sure enough of. */
export function router(definition: RouterOptions): Agent {
  const { classifiers, calibration = {}, minConfidence = 0.7, routes, askPerson, otherwise, ...options } = definition;
  const { name } = options;
  if (classifiers.length === 0) throw definitionError(name, "needs at least one classifier.");
  if (Object.keys(routes).length === 0) throw definitionError(name, "needs at least one route.");
  if (!(minConfidence >= 0 && minConfidence <= 1)) throw definitionError(name, "needs a minConfidence from 0 to 1.");
  for (const classifier of classifiers) checkPorts(name, classifier, "outputs", "intent", "confidence");
  const unlisted = Object.keys(calibration).find((one) => !namesOf(classifiers).includes(one));
  if (unlisted !== undefined)
    throw definitionError(name, `calibrates "${unlisted}", which is not among its classifiers.`);
  const calibrators = new Map(Object.entries(calibration).map(([one, samples]) => [one, calibrate(samples)]));
  const handlers = [...Object.values(routes), otherwise];

  async function choose(ctx: Context, inputs: JsonObject): Promise<Choice> {
    for (const [at, classifier] of classifiers.entries()) {
      const result = await tryMember(ctx, classifier, inputs);
      const { intent, confidence: stated } = result.ok ? result.outputs : {};
      if (typeof intent !== "string" || typeof stated !== "number" || !Object.hasOwn(routes, intent)) continue;
      const confidence = calibrators.get(classifier.name)?.(stated) ?? stated;
      if (confidence >= minConfidence) return { status: at === 0 ? "routed" : "escalated", intent, confidence };
    }
    const intent = askPerson && (await personsChoice(ctx, Object.keys(routes), inputs, askPerson.timeoutMs));
    return intent === undefined ? { status: "default" } : { status: "escalated", intent };
  }

  const shared = (port: string): boolean => handlers.every(({ outputs }) => Object.hasOwn(outputs, port));
  const outputs = Object.entries(outputsOf(handlers)).map(([port, type]) => [
    port,
    shared(port) ? type : type.optional(),
  ]);
  return defineAgent({
    description: `Routes a request to one of: ${Object.keys(routes).join(", ")}`,
    ...calling([...classifiers, ...handlers]),
    ...options,
    inputs: inputsOf([...classifiers, ...handlers]),
    outputs: {
      ...Object.fromEntries(outputs),
      outcome: outcomeOf(["routed", "escalated", "default"], {
        intent: z.string().optional(),
        confidence: z.number().optional(),
      }),
    },
    async process(inputs, ctx) {
      const outcome = await choose(ctx, inputs as JsonObject);
      const handler = outcome.intent === undefined ? otherwise : (routes[outcome.intent] as Member);
      return { ...(await callMember(ctx, handler, inputs)), outcome };
    },
  });
}

async function personsChoice(
  ctx: Context,
  intents: string[],
  value: JsonObject,
  timeoutMs: number,
): Promise<string | undefined> {
  try {
    return await ctx.ask({ prompt: "Where should this go?", schema: z.enum(intents), value, timeoutMs });
  } catch (error) {
    if (error instanceof WeirError && error.code === "timeout") return undefined;
    throw error;
  }
}
