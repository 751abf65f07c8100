import { Slots, type Spend, toNanos, toUsd, WeirError } from "@weir/core";
import type { ChatModel, ChatRequest, ChatUsage, UsageLimit } from "@weir/models";
import type { Meter, Reservation } from "./meter.ts";

export interface ReservedCall {
  readonly reservation: Reservation;
  readonly max: Spend;
  /** The limit that the model must keep within, if less than its worst case was reserved. */
  readonly limit: UsageLimit | undefined;
  /** Call it once the reservation is settled. */
  release(): void;
}

/** This process's model calls under one budget. They reserve one at a time, and `open` has those not yet settled. */
interface CallQueue {
  readonly reserving: Slots;
  readonly open: Set<Promise<void>>;
}

const queues = new WeakMap<object, CallQueue>();

export const spendOf = ({ costUsd = 0, tokens }: ChatUsage): Spend => ({
  costNanos: toNanos(costUsd),
  tokens: Math.ceil(tokens),
});

const each = (pick: (a: number, b: number) => number, a: Spend, b: Spend): Spend => ({
  costNanos: pick(a.costNanos, b.costNanos),
  tokens: pick(a.tokens, b.tokens),
});

const fits = (spend: Spend, room: Spend): boolean => spend.costNanos <= room.costNanos && spend.tokens <= room.tokens;

/**
 * Reserves a model call's worst-case cost. If the budget has less left and the model can keep within a limit, the call
 * waits for the other calls under that budget, which usually release most of what they reserved. It then reserves what
 * is left.
 */
export async function reserveCall(
  meter: Meter,
  model: ChatModel,
  request: ChatRequest,
  worstCase: ChatUsage,
): Promise<ReservedCall> {
  const worst = spendOf(worstCase);
  const leastCase = model.leastCase?.bind(model);
  if (!leastCase)
    return { reservation: await meter.reserve(worst, model.name), max: worst, limit: undefined, release() {} };
  const reserve = (): Promise<Omit<ReservedCall, "release">> =>
    reserveUpTo(meter, model.name, worstCase, () => leastCase(request));
  const owner = meter.limitedAccount;
  if (!owner) return { ...(await reserve()), release() {} };

  const queue = queues.get(owner) ?? { reserving: new Slots(1), open: new Set() };
  queues.set(owner, queue);
  return queue.reserving.run(async () => {
    while (queue.open.size > 0 && !fits(worst, meter.available)) await Promise.race(queue.open);
    const reserved = await reserve();
    let resolve = (): void => {};
    const settled = new Promise<void>((done) => {
      resolve = done;
    });
    queue.open.add(settled);
    const release = (): void => {
      queue.open.delete(settled);
      resolve();
    };
    return { ...reserved, release };
  });
}

/**
 * Reserves the worst case, or as much as is available. Only the ledger knows what a user or a tenant has left, so each
 * refusal halves the request.
 */
async function reserveUpTo(
  meter: Meter,
  model: string,
  worstCase: ChatUsage,
  leastCase: () => Promise<ChatUsage>,
): Promise<Omit<ReservedCall, "release">> {
  const worst = spendOf(worstCase);
  let least: Spend | undefined;
  for (let ceiling = worst; ; ) {
    if (!least && !fits(worst, each(Math.min, ceiling, meter.available))) {
      const { costNanos, tokens } = spendOf(await leastCase());
      // Add one nanodollar, so that rounding never leaves the model less than it needs.
      least = { costNanos: costNanos && costNanos + 1, tokens };
    }
    const offer = each(Math.min, ceiling, meter.available);
    // If the budget cannot cover the minimum, the minimum is requested, so that the refusal names what is needed.
    const max = !least ? worst : fits(least, meter.available) ? each(Math.max, offer, least) : least;
    const costUsd = worstCase.costUsd === undefined ? undefined : toUsd(max.costNanos);
    const limit = least && { costUsd, tokens: max.tokens };
    try {
      return { reservation: await meter.reserve(max, model), max, limit };
    } catch (error) {
      const isShort = error instanceof WeirError && error.code === "budget_exceeded";
      if (!isShort || (least && fits(max, least))) throw error;
      ceiling = { costNanos: Math.floor(max.costNanos / 2), tokens: Math.floor(max.tokens / 2) };
    }
  }
}
