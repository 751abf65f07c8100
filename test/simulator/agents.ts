import { type Agent, type Context, defineAgent, type Environment, streaming } from "@weir/agent";
import { toNanos, WeirError } from "@weir/core";
import type { ChatModel } from "@weir/models";
import { z } from "zod";
import type { Process } from "./world.ts";

export const WORST_CALL_USD = 0.01;

/** What really happened outside Weir, whatever its log says. */
export class Outside {
  /** By its input: how often the action that must never repeat was issued. */
  readonly issued = new Map<string, number>();
  /** The orders whose payment was undone. */
  readonly refunded = new Set<string>();
  /** By session. */
  readonly billedNanos = new Map<string, number>();
  modelCalls = 0;
}

export interface Site {
  readonly process: Process;
  readonly outside: Outside;
}

/** What the simulated processes host. */
export interface Workload {
  agents(role: "factory" | "coordinator", env: Environment): readonly Agent[];
  model(site: Site): ChatModel;
}

const sites = new WeakMap<Context, Site>();

export const siteOf = (ctx: Context): Site => sites.get(ctx) as Site;

/** The code of a killed process runs on to its next wait, but can no longer touch the world. */
export function act({ process, outside }: Site, action: (outside: Outside) => void): void {
  if (!process.dead) action(outside);
}

export function work(ctx: Context): Promise<void> {
  const { process } = siteOf(ctx);
  return process.sleep(process.world.random.pick([1, 20, 200, 1_500]));
}

export function bill(site: Site, session: string): number {
  const costUsd = site.process.world.random.between(1, 10) * (WORST_CALL_USD / 10);
  act(site, ({ billedNanos }) => billedNanos.set(session, (billedNanos.get(session) ?? 0) + toNanos(costUsd)));
  return costUsd;
}

const pairer = defineAgent({
  name: "pairer",
  inputs: { left: z.string(), right: z.string() },
  outputs: { pair: z.array(z.string()) },
  listen: { left: { include: ["left"] }, right: { include: ["right"] } },
  async process({ left, right }, ctx) {
    await work(ctx);
    return { pair: [left, right] };
  },
});

const writer = defineAgent({
  name: "writer",
  inputs: { pair: z.array(z.string()) },
  outputs: { text: z.string() },
  listen: { pair: { include: ["pair"] } },
  async process(_, ctx) {
    const { text } = await ctx.model.chat({ messages: [{ role: "user", content: ctx.session.id }], emit: "text" });
    await work(ctx);
    return { text };
  },
});

const echoer = defineAgent({
  name: "echoer",
  inputs: { words: streaming(z.string()) },
  outputs: { echo: z.string() },
  listen: { words: { include: ["text"] } },
  async process({ words }) {
    let echo = "";
    for await (const word of words) echo += word;
    return { echo };
  },
});

export const payer = defineAgent({
  name: "payer",
  effect: "once",
  inputs: { pair: z.array(z.string()) },
  outputs: { paid: z.boolean() },
  listen: { pair: { include: ["pair"] } },
  async process({ pair }, ctx) {
    const key = `${pair}`;
    act(siteOf(ctx), ({ issued }) => issued.set(key, (issued.get(key) ?? 0) + 1));
    await work(ctx);
    return { paid: true };
  },
});

export const helper = defineAgent({
  name: "helper",
  maxCostUsd: WORST_CALL_USD,
  retries: 100,
  inputs: { ticket: z.string() },
  outputs: { stamped: z.string() },
  async process({ ticket }, ctx) {
    const site = siteOf(ctx);
    ctx.charge({ costUsd: bill(site, ctx.session.id) });
    await work(ctx);
    if (site.process.world.random.chance(0.2)) throw new WeirError("flaky", "Try again.", { retryable: true });
    return { stamped: ticket };
  },
});

/** Its ticket differs on each attempt, so its report agrees with its call only if the recorded step was reused. */
const boss = defineAgent({
  name: "boss",
  inputs: { job: z.object({ id: z.string(), sleepMs: z.number(), asks: z.boolean(), reportTo: z.string() }) },
  outputs: { report: z.object({ job: z.string(), ticket: z.string(), stamped: z.string() }) },
  listen: { job: { include: ["job"] } },
  async process({ job }, ctx) {
    const { process } = siteOf(ctx);
    const ticket = await ctx.step("ticket", () => `${process.world.random.fraction()}`);
    const { stamped } = await ctx.call("helper", { ticket }, { name: "stamp" });
    await ctx.sleep(job.sleepMs);
    if (job.asks) await ctx.ask({ prompt: "Go on?" });
    ctx.send(job.reportTo, { value: job.id, tags: ["letter"] });
    return { report: { job: job.id, ticket, stamped: `${stamped}` } };
  },
});

const spender = defineAgent({
  name: "plan.ready",
  inputs: { calls: z.number() },
  outputs: { "run.finished": z.unknown() },
  listen: { calls: { include: ["plan.ready"] } },
  async process({ calls }, ctx) {
    await Promise.all(Array.from({ length: calls }, (_, call) => ctx.tryCall("helper", { ticket: `${call}` })));
    return { "run.finished": { status: "done" } };
  },
});

export const bookkeeper = defineAgent({
  name: "usage.record",
  inputs: { usage: z.unknown() },
  listen: { usage: { include: ["usage.record"] } },
  process() {},
});

export const FACTORY_AGENTS = [pairer, writer, echoer, payer, helper];
export const COORDINATOR_AGENTS = [boss, spender, bookkeeper];

/** The agents as one process hosts them. */
export function hostedAt(site: Site, agents: readonly Agent[]): Agent[] {
  return agents.map((agent) => ({
    ...agent,
    process(inputs, ctx) {
      sites.set(ctx, site);
      return agent.process(inputs, ctx);
    },
  }));
}

/** A model that answers differently each time: every word is the number of the call. The prompt names who pays. */
function fickleModel(site: Site): ChatModel {
  const { process, outside } = site;
  const { random } = process.world;
  return {
    name: "fickle",
    worstCase: () => ({ costUsd: WORST_CALL_USD, tokens: 0 }),
    async chat({ messages, onText }) {
      const costUsd = bill(site, messages[0].content);
      const words = Array(random.between(2, 5)).fill(`${++outside.modelCalls} `);
      for (const word of words) {
        await process.sleep(random.pick([1, 30, 600]));
        onText?.(word);
      }
      return { text: words.join(""), toolCalls: [], model: "fickle", usage: { costUsd, tokens: 0 } };
    },
  };
}

/** Agents that trigger each other by tags. */
export const LISTENERS: Workload = {
  agents: (role) => (role === "factory" ? FACTORY_AGENTS : COORDINATOR_AGENTS),
  model: fickleModel,
};
