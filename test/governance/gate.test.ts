import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { dataDisable, planPrice } from "@weir/messages";
import { createChatModels, scriptedModel } from "@weir/models";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { all, gate, oneStep, openWeir, take, values } from "../spine/harness.ts";
import { scratchFolder } from "../support/scratch.ts";
import { approvalsIn, payer, payment, rejectingAll } from "./support.ts";

const giver = (name, value, labels) =>
  defineAgent({ name, outputs: { value: z.any() }, labels, process: () => ({ value }) });
const web = giver("web", 5, { trusted: false });
const runner = (name, work, more = {}) =>
  defineAgent({ name, outputs: { value: z.any() }, process: async (_, ctx) => ({ value: await work(ctx) }), ...more });
const run = async (weir, plan, owner = {}) => (await weir.sessions.create(owner)).run({ plan });
const paying = (from, steps) => ({ steps: { ...steps, pay: { agent: "pay", inputs: { amount: { from } } } } });

function tables(...names: string[]) {
  const folder = scratchFolder();
  for (const name of names) writeFileSync(join(folder, `${name}.csv`), "n\n1\n");
  return names.map((name) => ({ name, url: join(folder, `${name}.csv`) }));
}

describe("the gate", () => {
  it("leaves no record of work that no rule speaks of", async () => {
    const weir = await openWeir([payer().agent]);
    const session = await weir.sessions.create();
    expect((await session.run({ plan: payment(1) })).status).toBe("done");
    expect(await all(session, { include: ["verdict", "progress"] })).toEqual([]);
  });

  it("flags an untrusted flow before the plan runs, and holds it as it runs", async () => {
    const weir = await openWeir([web, payer().agent]);
    const plan = paying("web.value", { web: { agent: "web" } });
    expect((await weir.request(planPrice, { plan })).flows).toMatchObject([{ step: "pay", rule: "untrusted-write" }]);
    const session = await weir.sessions.create();
    session.run({ plan }).catch(() => undefined);
    const [{ origins }] = await approvalsIn(weir, session);
    expect(origins.amount).toEqual({ from: "web.value", labels: { trusted: false } });
    const order = await all(session, { include: ["plan.flagged", "execute"] });
    expect(order[0].value).toMatchObject({ step: "pay" });
  });

  it.each([
    [
      "a condition",
      { steps: { web: { agent: "web" }, pay: { ...payment(1).steps.pay, when: { from: "web.value" } } } },
    ],
    [
      "a sub-plan's condition",
      { steps: { web: { agent: "web" }, sub: { plan: "p", when: { from: "web.value" } } }, plans: { p: payment(1) } },
    ],
  ])("counts %s on untrusted data as steering", async (_what, plan) => {
    const { agent, paid } = payer();
    const weir = await openWeir([web, agent]);
    expect((await weir.request(planPrice, { plan })).flows).toHaveLength(1);
    const session = await weir.sessions.create();
    expect((await rejectingAll(weir, session, session.run({ plan }))).error.code).toBe("denied");
    expect(paid).toEqual([]);
  });

  it("tries no fallback for a step that was denied", async () => {
    const other = payer({ name: "other" });
    const weir = await openWeir([payer().agent, other.agent], {
      policy: { rules: [{ name: "no", agent: "pay", decision: "deny" }] },
    });
    const plan = { steps: { pay: { ...payment(1).steps.pay, fallback: ["other"] } } };
    expect([(await run(weir, plan)).error.code, other.paid]).toEqual(["denied", []]);
  });

  it("lifts a label only for a validator that the policy names", async () => {
    const checker = (name) =>
      defineAgent({ name, inputs: { n: z.number() }, outputs: { n: z.number() }, process: ({ n }) => ({ n }) });
    const { agent, paid } = payer();
    const weir = await openWeir([web, checker("named"), checker("unnamed"), agent], {
      policy: { validators: { named: { trusted: true } } },
    });
    const through = (name) =>
      paying("check.n", { web: { agent: "web" }, check: { agent: name, inputs: { n: { from: "web.value" } } } });
    const session = await weir.sessions.create();
    expect((await session.run({ plan: through("named") })).status).toBe("done");
    expect(await all(session, { include: ["label.lifted", "plan.flagged"] })).toMatchObject([
      { value: { validator: "named" } },
    ]);
    expect((await rejectingAll(weir, session, session.run({ plan: through("unnamed") }))).status).toBe("failed");
    expect(paid).toEqual([5]);
  });

  it("keeps restricted data from an agent outside its audience, whether it is sent or fetched", async () => {
    const salary = giver("salary", 9, { audience: ["hr"] });
    const plan = paying("s.value", { s: { agent: "salary" } });
    const fetcher = runner("fetcher", (ctx) => ctx.call("salary", {}), { effect: "idempotent" });
    for (const [audience, status] of [
      [undefined, "failed"],
      [["sales"], "failed"],
      [["hr"], "done"],
    ]) {
      const weir = await openWeir([salary, fetcher, payer({ audience }).agent]);
      expect((await weir.request(planPrice, { plan })).flows?.[0].rule).toBe(
        status === "done" ? undefined : "audience",
      );
      expect((await run(weir, plan)).status).toBe(status);
      expect((await run(weir, oneStep("fetcher"))).error).toMatchObject({
        code: "denied",
        details: { rules: ["audience"] },
      });
    }
  });

  it("keeps it from a model outside its audience, and from one whose fallback is", async () => {
    const [cloud, local] = [
      scriptedModel({ name: "cloud", replies: ["a"] }),
      scriptedModel({ name: "local", audience: ["hr"], replies: ["b"] }),
    ];
    const asker = (model) =>
      runner(model, async (ctx) => (await ctx.model.chat({ model, messages: [{ role: "user", content: "9" }] })).text, {
        labels: { audience: ["hr"] },
      });
    const weir = await openWeir([asker("cloud"), asker("local")], { models: [cloud, local] });
    expect([(await run(weir, oneStep("cloud"))).error.code, cloud.requests]).toEqual(["denied", []]);
    expect((await run(weir, oneStep("local"))).status).toBe("done");
    const settings = { a: { audience: ["hr", "it"], fallbacks: ["b"], cache: true }, b: { audience: ["it"] } };
    expect(createChatModels({ settings, env: {}, secrets: {} }).get("a").audience).toEqual(["it"]);
  });

  it("holds an agent to its declared calls, and all that it calls to its declared sources", async () => {
    const reader = runner(
      "reader",
      async (ctx) => (await ctx.query({ sql: `SELECT n FROM ${ctx.properties.table}` })).rows,
    );
    const boss = runner("boss", (ctx) => ctx.call(ctx.properties.call, {}, { properties: ctx.properties }), {
      calls: ["read*"],
      sources: ["a"],
    });
    const weir = await openWeir([reader, boss, web], { sources: tables("a", "b") });
    const as = (agent, properties) => run(weir, { steps: { only: { agent, properties } } });
    expect((await as("boss", { call: "reader", table: "a" })).status).toBe("done");
    expect((await as("boss", { call: "reader", table: "b" })).status).toBe("failed");
    expect((await as("reader", { table: "b" })).status).toBe("done");
    expect((await as("boss", { call: "web" })).error.details.rules).toEqual(["declared-calls"]);
  });

  it("gives an agent that declares nothing no calls, where the policy says so", async () => {
    const weir = await openWeir([web, runner("caller", (ctx) => ctx.call("web", {}))], {
      policy: { requireDeclarations: true },
    });
    expect((await run(weir, oneStep("caller"))).error.details.rules).toEqual(["declared-calls"]);
  });

  it("gives an agent no more rights over the services than its user has", async () => {
    const remover = runner("remover", (ctx) => ctx.call("agent.remove", { request: { name: "web" } }));
    const weir = await openWeir([web, remover]);
    const as = (role) => run(weir, oneStep("remover"), { principal: { user: "ada", roles: [role] } });
    expect((await as("member")).error.details.rules).toEqual(["role"]);
    expect((await as("developer")).status).toBe("done");
  });

  it("takes the highest risk tier of the application, the agent and its callers", async () => {
    const policy = { rules: [{ name: "risky", agent: "web", when: "risk == 'high'", decision: "deny" }] };
    const weir = await openWeir([web, runner("caller", (ctx) => ctx.call("web", {}), { riskTier: "high" })], {
      policy,
    });
    const runs = [
      run(weir, oneStep("web")),
      run(weir, oneStep("web"), { riskTier: "high" }),
      run(weir, oneStep("caller"), { riskTier: "low" }),
    ];
    expect((await Promise.all(runs)).map(({ status }) => status)).toEqual(["done", "failed", "failed"]);
  });
});

describe("the operator's switches", () => {
  it("disable an agent that fires by tags, and enable it again", async () => {
    const { agent, paid } = payer();
    const weir = await openWeir([agent]);
    const session = await weir.sessions.create({ agents: ["pay"] });
    await weir.agents.disable({ name: "pay" });
    await session.post({ value: 1, tags: ["bill"] });
    expect(await values(session, "error")).toMatchObject([{ code: "disabled" }]);
    await weir.agents.enable({ name: "pay" });
    await session.post({ value: 2, tags: ["bill"] });
    await take(session, "receipt");
    expect(paid).toEqual([2]);
  });

  it("disable a source", async () => {
    const weir = await openWeir([], { sources: tables("a", "b") });
    await weir.request(dataDisable, { name: "a" });
    await expect(weir.query({ sql: "SELECT n FROM a" })).rejects.toThrow();
    expect((await weir.query({ sql: "SELECT n FROM b" })).rows).toEqual([[1]]);
    await weir.request(dataDisable, { name: "a", disabled: false });
    expect((await weir.query({ sql: "SELECT n FROM a" })).rows).toEqual([[1]]);
  });

  it("stop one tenant's runs, those under way too, across a restart", async () => {
    const started = gate();
    const agents = [web, runner("slow", () => new Promise(() => started.open()))];
    const dataDir = scratchFolder();
    const before = await openWeir(agents, { dataDir });
    const running = run(before, oneStep("slow"));
    await started.opened;
    await before.stopRuns();
    expect((await running).error.code).toBe("stopped");
    await before.close();
    const weir = await openWeir(agents, { dataDir });
    expect((await run(weir, oneStep("web"))).error.code).toBe("stopped");
    expect((await run(weir, oneStep("web"), { tenant: "other" })).status).toBe("done");
    await weir.stopRuns({ stopped: false });
    expect((await run(weir, oneStep("web"))).status).toBe("done");
  });
});
