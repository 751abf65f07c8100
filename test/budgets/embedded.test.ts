import { describe, expect, it } from "vitest";
import { createWeir, defineAgent, z } from "weir";
import { SETTINGS } from "../optimizer/harness.ts";
import { eventually } from "../support/logs.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import {
  AFFORDABLE,
  BUDGET_USD,
  CALLS,
  expectOneRunToHold,
  expectTenantToHold,
  paidAgent,
  spend,
  spender,
} from "./spree.ts";

async function open(options = {}, more = []) {
  const begun = [];
  const agents = [paidAgent(begun), spender, ...more];
  return {
    begun,
    weir: closedAfterTest(await createWeir({ dataDir: scratchFolder(), ...SETTINGS, agents, ...options })),
  };
}

const callOnce = (session, agent, budget) => session.run({ plan: { steps: { only: { agent } } }, budget });

describe("200 parallel calls against a budget for 50", () => {
  it("spend that budget and no more in one run", async () => {
    const { weir, begun } = await open();
    await expectOneRunToHold(weir, begun);
  });

  it("spend no more as the steps of a plan, which is refused outright once their price is known", async () => {
    const { weir, begun } = await open();
    const steps = Object.fromEntries(
      Array.from({ length: CALLS }, (_, at) => [`s${at}`, { agent: "paid", inputs: { item: { value: at } } }]),
    );
    const session = await weir.sessions.create({});
    const run = () => session.run({ plan: { steps }, budget: { costUsd: BUDGET_USD } });
    const first = await run();
    expect(first).toMatchObject({ status: "aborted", error: { code: "budget_exceeded" } });
    expect(first.usage.costUsd).toBeLessThanOrEqual(BUDGET_USD);
    expect(begun.length).toBeLessThanOrEqual(AFFORDABLE);

    await weir.agents.observe([{ agent: "paid", costUsd: 0.01 }]);
    expect(await run()).toMatchObject({ status: "aborted", usage: { costUsd: 0 } });
  });

  it("spend that budget and no more across 20 sessions of a tenant", async () => {
    const { weir, begun } = await open({ budgets: { tenant: { costUsd: BUDGET_USD, per: "month" } } });
    await expectTenantToHold(weir, begun);
  });
});

describe("a budget", () => {
  it("of a session holds over its runs", async () => {
    const { weir } = await open();
    const session = await weir.sessions.create({ budget: { costUsd: 0.05 } });
    expect([(await spend(session, 3)).outputs.made, (await spend(session, 3)).outputs.made]).toEqual([3, 2]);
  });

  it("of a user outlasts a restart, and leaves other users theirs", async () => {
    const options = { dataDir: scratchFolder(), budgets: { user: { costUsd: 0.05, per: "month" } } };
    const made = async (weir, user) => (await spend(await weir.sessions.create({ user }), 3)).outputs.made;
    const before = await createWeir({ ...options, ...SETTINGS, agents: [paidAgent([]), spender] });
    expect(await made(before, "ada")).toBe(3);
    await before.close();
    const { weir } = await open(options);
    expect([await made(weir, "ada"), await made(weir, "grace")]).toEqual([2, 3]);
  });
});

describe("spend", () => {
  const modelAt = (name, costUsd) => ({
    name,
    worstCase: () => ({ tokens: 100, costUsd }),
    chat: async () => ({ text: "", toolCalls: [], model: name, usage: { tokens: 40, costUsd } }),
  });
  const talker = defineAgent({
    name: "talker",
    outputs: { text: z.string() },
    process: (_, ctx) =>
      ctx.model.chat({ messages: [{ role: "user", content: "Hello" }] }).then(({ text }) => ({ text })),
  });

  it("is reported by tenant, user, agent and model", async () => {
    const { weir } = await open({ models: [modelAt("priced", 0.002)] }, [talker]);
    await callOnce(await weir.sessions.create({ user: "ada" }), "talker");
    await spend(await weir.sessions.create({ tenant: "default" }), 2);
    await eventually(async () =>
      expect(await weir.usage({ allTenants: true })).toMatchObject({
        costUsd: 0.022,
        tenants: [{ name: "default", calls: 3 }],
        users: [{ name: "ada", costUsd: 0.002 }],
        agents: [
          { name: "paid", costUsd: 0.02 },
          { name: "talker", tokens: 40 },
        ],
        models: [{ name: "priced", costUsd: 0.002 }],
      }),
    );
    expect((await weir.usage({ tenant: "other" })).calls).toBe(0);
    await expect(weir.usage({ tenant: "other", allTenants: true })).rejects.toMatchObject({ code: "forbidden" });
  });

  it("beyond what an agent declared is recorded in full and flagged", async () => {
    const greedy = defineAgent({ name: "greedy", maxCostUsd: 0.01, process: (_, ctx) => ctx.charge({ costUsd: 0.3 }) });
    const { weir } = await open({}, [greedy]);
    expect((await callOnce(await weir.sessions.create({}), "greedy", { costUsd: 0.05 })).usage.costUsd).toBe(0.3);
    await eventually(async () =>
      expect((await weir.usage()).agents).toMatchObject([{ name: "greedy", costUsd: 0.3, overcharged: 1 }]),
    );
  });

  it("of unknown size does not start under a limit on cost", async () => {
    const { weir } = await open({ models: [modelAt("unpriced", undefined)] }, [talker]);
    const session = await weir.sessions.create({});
    expect((await callOnce(session, "talker", { costUsd: 1 })).error.message).toMatch(/"unpriced".*price/);
    expect((await callOnce(session, "talker")).status).toBe("done");
  });
});
