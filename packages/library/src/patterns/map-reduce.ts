import { type Agent, type Context, defineAgent } from "@weir/agent";
import { inParallel, type Json, WeirError } from "@weir/core";
import { z } from "zod";
import { checkLimits, checkPorts } from "../definition-checks.ts";
import { type AgentOptions, calling, inputsOf, type Member, tryMember } from "../member.ts";
import { outcomeOf } from "./outcome.ts";

export interface MapReduceOptions extends AgentOptions {
  /** Is given one `item`, and gives a `result`. */
  readonly mapper: Member;
  /** Is given up to `fanIn` `results` in order, and gives one `result` that it could be given again. */
  readonly reducer: Member;
  /** 16 by default. */
  readonly fanIn?: number;
  /** 16 by default. */
  readonly concurrency?: number;
  /** More are refused before any work is done. 100,000 by default. */
  readonly maxItems?: number;
  /** How many items may fail and be left out. The status is then `partial`. None by default. */
  readonly maxFailures?: number;
}

/** Maps `items`, then reduces the results as a tree, so that no one call has to take them all. */
export function mapReduce(definition: MapReduceOptions): Agent {
  const { mapper, reducer, fanIn = 16, concurrency = 16, maxItems = 100_000, maxFailures = 0, ...options } = definition;
  checkLimits(options.name, { concurrency, maxItems });
  checkLimits(options.name, { fanIn }, 2);
  checkLimits(options.name, { maxFailures }, 0);
  checkPorts(options.name, mapper, "inputs", "item");
  checkPorts(options.name, reducer, "inputs", "results");
  for (const member of [mapper, reducer]) checkPorts(options.name, member, "outputs", "result");

  async function reduce(ctx: Context, shared: object, results: readonly Json[], level = 0): Promise<Json> {
    const groups = Array.from({ length: Math.max(1, Math.ceil(results.length / fanIn)) }, (_, at) =>
      results.slice(at * fanIn, (at + 1) * fanIn),
    );
    const reduced = await inParallel(groups, concurrency, async (group, at) => {
      const done = await tryMember(ctx, reducer, { ...shared, results: group }, { name: `reduce ${level}.${at}` });
      if (!done.ok) throw WeirError.from(done.error);
      return done.outputs.result ?? null;
    });
    return reduced.length === 1 ? (reduced[0] as Json) : reduce(ctx, shared, reduced, level + 1);
  }

  return defineAgent({
    description: reducer.spec?.description,
    ...calling([mapper, reducer]),
    ...options,
    inputs: {
      ...inputsOf([mapper, reducer], "item", "results"),
      items: z.array(mapper.inputs.item as z.ZodType).max(maxItems),
    },
    outputs: {
      result: reducer.outputs.result as z.ZodType,
      outcome: outcomeOf(["done", "partial"], { failed: z.array(z.int()) }),
    },
    async process({ items, ...shared }, ctx) {
      const failed: number[] = [];
      const mapped = await inParallel(items, concurrency, async (item, at) => {
        const done = await tryMember(ctx, mapper, { ...shared, item }, { name: `map ${at}` });
        if (done.ok) return [done.outputs.result ?? null];
        if (failed.push(at) <= maxFailures) return [];
        throw WeirError.from({ ...done.error, message: `Item ${at} failed: ${done.error.message}` });
      });
      const result = await reduce(ctx, shared, mapped.flat());
      const status = failed.length > 0 ? "partial" : "done";
      return { result, outcome: { status, failed: failed.sort((a, b) => a - b) } } as const;
    },
  });
}
