import { type Json, type JsonObject, NO_SPEND, parse, type Spend, WeirError } from "@weir/core";
import type { ChatAnswer, ChatRequest } from "@weir/models";
import type { z } from "zod";
import type { Context, ModelAnswer, ModelCall } from "../context.ts";
import { passModelGate } from "../gate/pass-gate.ts";
import { isZodSchema, toJsonSchema } from "../ports.ts";
import type { Attempt } from "./attempt.ts";
import type { Meter } from "./meter.ts";
import type { RecordedSteps } from "./recorded-steps.ts";
import { reserveCall, spendOf } from "./reserve-call.ts";

interface CallContext extends Pick<Context, "emit" | "properties" | "session" | "signal"> {
  readonly attempt: Attempt;
  readonly meter: Meter;
  readonly steps: RecordedSteps;
}

/** `ctx.model.chat`: a reservation, the call, its settlement, and a recorded step. */
export async function callModel(
  ctx: CallContext,
  call: ModelCall<z.ZodType | JsonObject>,
): Promise<ModelAnswer<unknown>> {
  const { name, emit, onText: watch, model: asked, schema, ...parameters } = call;
  const { model: preferred } = ctx.properties;
  const model = asked ?? (typeof preferred === "string" ? preferred : undefined);
  const request = { ...parameters, schema: isZodSchema(schema) ? toJsonSchema(schema, "input") : schema };
  let streamed = false;
  const onText = (chunk: string): void => {
    streamed = true;
    if (emit !== undefined) ctx.emit(emit, chunk);
    watch?.(chunk);
  };
  const streams = emit !== undefined || watch !== undefined;
  const recorded = await ctx.steps.record(ctx.steps.name("model", name, [model, request]), async () => {
    const value = await meteredChat(ctx, model, { ...request, onText: streams ? onText : undefined });
    const modelCall = JSON.parse(
      ctx.attempt.factory.redact(JSON.stringify({ model: value.model, ...request })),
    ) as Json;
    return { value, modelCall };
  });
  const answer = recorded as unknown as ChatAnswer;
  ctx.meter.accounted = true;
  if (streams && !streamed) onText(answer.text);
  const value = isZodSchema(schema)
    ? parse(schema, answer.value, { what: "The model's answer", code: "invalid_output" })
    : answer.value;
  return { ...answer, value };
}

async function meteredChat(ctx: CallContext, name: string | undefined, given: ChatRequest): Promise<ChatAnswer> {
  const { meter } = ctx;
  const model = ctx.attempt.factory.models.get(name);
  passModelGate(ctx.attempt, model);
  const request = { ...given, tenant: ctx.session.tenant, signal: ctx.signal };
  const worst = model.worstCase(request);
  if (worst.costUsd === undefined && meter.limitsCost) {
    const mend = `Give it a price under models.${model.name}.price in weir.yaml.`;
    throw new WeirError(
      "unknown_price",
      `The model "${model.name}" has no known price, so it cannot run under a cost budget. ${mend}`,
    );
  }
  const { reservation, max, limit, release } = await reserveCall(meter, model, request, worst);
  let answer: ChatAnswer;
  try {
    answer = await model.chat({ ...request, limit });
  } catch (error) {
    await meter.settle(reservation, ctx.signal.aborted ? max : spendOfFailure(error), model.name).finally(release);
    throw error;
  }
  await meter.settle(reservation, spendOf(answer.usage), answer.model).finally(release);
  return answer;
}

function spendOfFailure(error: unknown): Spend {
  const { tokens, costUsd } = (error instanceof WeirError && error.details) || {};
  return typeof tokens === "number"
    ? spendOf({ tokens, costUsd: typeof costUsd === "number" ? costUsd : 0 })
    : NO_SPEND;
}
