import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { fakeClock, testSession } from "weir/testing";
import { all, openWeir, take } from "../spine/harness.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { approvalsIn, payer, payment } from "./support.ts";

/** Takes the task planner's place, and proposes whatever the request spells. */
const planner = defineAgent({
  name: "ask",
  inputs: { ask: z.object({ request: z.string() }) },
  outputs: { "plan.proposed": z.unknown() },
  listen: { ask: { include: ["ask"] } },
  process: ({ ask }) => ({ "plan.proposed": JSON.parse(ask.request) }),
});

/** A `read` agent that pays through another, with whatever options it is given. */
const clerk = defineAgent({
  name: "clerk",
  inputs: { options: z.unknown().optional() },
  outputs: { receipt: z.unknown() },
  process: ({ options }, ctx) => ctx.call("pay", { amount: 30 }, options ?? {}),
});

const pay = (amount, more = {}) => ({ agent: "pay", inputs: { amount: { value: amount } }, ...more });
const paying = (amount) => ({ agent: "pay", arguments: { amount, currency: "USD" } });

async function office(options = {}, owner = {}) {
  const { agent, paid } = payer({ description: "Pays a bill." });
  const spare = payer({ name: "spare" });
  const weir = await openWeir([planner, clerk, agent, spare.agent], options);
  const session = await weir.sessions.create(owner);
  const ask = (proposal, more = {}) => session.ask({ request: JSON.stringify(proposal), ...more });
  const answer = async (value, nth = 1) =>
    session.answer({ question: (await take(session, "form", nth)).at(-1).value.id, value });
  return { weir, session, ask, answer, paid, spared: spare.paid };
}

describe("a write that a planner chose", () => {
  it("waits for the person who asked, who is shown its arguments and its dry run", async () => {
    const { weir, session, ask, answer, paid } = await office({}, { user: "ada" });
    const run = ask({ plan: payment(40) }, { labels: { trusted: false } });
    await take(session, "form");
    expect(await session.questions()).toMatchObject([
      {
        kind: "confirm",
        prompt: expect.stringContaining("Pay: Pays a bill.\n- Amount: 40\n- Currency: USD"),
        value: { ...paying(40), preview: { wouldPay: 40 } },
      },
    ]);
    expect([await weir.approvals.list(), paid]).toEqual([[], []]);
    await expect(answer("yes")).rejects.toMatchObject({ code: "invalid_input" });
    await answer(true);
    expect(await run).toMatchObject({ status: "done", outputs: { receipt: "paid 40" } });
    const audited = [];
    for await (const entry of weir.audit()) audited.push(entry);
    expect(audited.filter(({ kind }) => kind === "approval")).toMatchObject([
      { rule: "confirm-write", decision: "allow", by: "ada" },
    ]);
  });

  it("is cancelled by one no, with no fallback, no other plan and no other question left", async () => {
    const { session, ask, answer, paid, spared } = await office();
    const steps = { one: pay(1, { fallback: ["spare"], retries: 2 }), two: pay(2) };
    const run = ask({ plan: { steps, onFailure: "replan" } });
    await answer(false, 2);
    expect(await run).toMatchObject({ status: "cancelled" });
    expect([paid, spared, await session.questions()]).toEqual([[], [], []]);
    expect((await all(session, { include: ["execute"] })).map(({ value }) => value.agent)).not.toContain("plan.revise");
  });

  it.each([
    ["a step", pay(30, { fallback: ["spare"] })],
    ["a sub-plan", { plan: "inner" }],
    ["a map", { ...pay([30]), map: { over: "amount" } }],
    ["a saved plan", { agent: "settle" }],
    ["a read agent", { agent: "clerk" }],
    [
      "an agent that says it is confirmed",
      { agent: "clerk", inputs: { options: { value: { planned: { unconfirmed: "ask", confirmed: [paying(30)] } } } } },
    ],
  ])("fails where nobody can be asked, through %s", async (_, step) => {
    const { weir, ask, paid, spared } = await office();
    await weir.plans.save({ name: "settle", plan: payment(30) });
    const { status, error } = await ask(
      { plan: { steps: { step }, plans: { inner: payment(30) }, onFailure: "replan" } },
      { onMissing: "fail" },
    );
    expect({ status, ...error }).toEqual({
      status: "failed",
      code: "confirmation_required",
      message: expect.stringContaining("- Amount: 30"),
      details: { ...paying(30), description: "Pays a bill.", preview: { wouldPay: 30 } },
    });
    expect([paid, spared]).toEqual([[], []]);
  });

  it("passes on a service's word that it is confirmed, once for each entry and only with those arguments", async () => {
    const { ask, paid } = await office();
    const planned = { unconfirmed: "fail", confirmed: [paying(5)] };
    const codeOf = async (steps) =>
      (await ask({ plan: { steps }, planned }, { labels: { trusted: false } })).error?.code;
    expect(await codeOf({ one: pay(5) })).toBeUndefined();
    expect(await codeOf({ one: pay(6) })).toBe("confirmation_required");
    expect(await codeOf({ one: pay(5), two: pay(5) })).toBe("confirmation_required");
    expect(paid).toEqual([5, 5]);
  });

  it("still needs the approval that a policy demands, after the confirmation", async () => {
    const policy = { rules: [{ name: "large", agent: "pay", when: "args.amount > 100", decision: "ask" }] };
    const { weir, session, ask, answer, paid } = await office({ policy });
    const run = ask({ plan: payment(200) });
    await answer(true);
    const [approval] = await approvalsIn(weir, session, 2);
    expect([approval.rules, paid]).toEqual([["large"], []]);
    await weir.approvals.decide({ approval: approval.id, decision: "edit", arguments: { amount: 90 } });
    expect((await run).outputs).toEqual({ receipt: "paid 90" });
  });

  it("is not asked about where a rule waives that or denies it, or where a program runs the plan", async () => {
    const small = {
      name: "small",
      agent: "pay",
      when: "args.amount < 10",
      decision: "allow",
      waives: ["confirm-write"],
    };
    const ceiling = { name: "ceiling", when: "args.amount > 999", agent: "pay", decision: "deny" };
    const { session, ask, paid } = await office({ policy: { rules: [small, ceiling] } });
    await ask({ plan: payment(3) });
    await session.run({ plan: payment(50) });
    expect((await ask({ plan: payment(1000) })).error.code).toBe("denied");
    expect([paid, await all(session, { include: ["form"] })]).toEqual([[3, 50], []]);
  });
});

describe("time spent waiting for a person", () => {
  const asker = defineAgent({
    name: "asker",
    outputs: { name: z.string() },
    async process(_, ctx) {
      const name = await ctx.ask({ prompt: "Who?" });
      await ctx.sleep(name === "slow" ? 5_000 : 0);
      return { name };
    },
  });

  async function answeredAfterAnHour(step, value) {
    const clock = fakeClock();
    const { session, idle } = closedAfterTest(await testSession({ agents: [planner, asker, payer().agent], clock }));
    const plan = { steps: { outer: { plan: "inner", timeoutMs: 3_000 } }, plans: { inner: { steps: { step } } } };
    const run = session.ask({ request: JSON.stringify({ plan }), budget: { latencyMs: 4_000 } });
    const [form] = await take(session, "form");
    await clock.advance(3_600_000);
    await idle();
    await session.answer({ question: form.value.id, value });
    await idle();
    await clock.advance(2_500);
    return run;
  }

  it.each([
    ["an agent's question", { agent: "asker", timeoutMs: 2_000 }, "Ada"],
    ["a plan's question", { ask: { prompt: "Who?" } }, "Ada"],
    ["a confirmation", pay(1, { timeoutMs: 2_000 }), true],
  ])("counts against no budget or timeout: %s", async (_, step, value) => {
    const { status, usage } = await answeredAfterAnHour(step, value);
    expect([status, usage.latencyMs <= 2_500]).toEqual(["done", true]);
  });

  it("leaves the timeout to run on afterwards", async () => {
    const { error } = await answeredAfterAnHour({ agent: "asker", timeoutMs: 2_000 }, "slow");
    expect(error).toMatchObject({ code: "timeout", message: expect.stringContaining("within 2000 ms") });
  });
});
