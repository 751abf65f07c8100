import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentRegister, approvalHistory, auditRead } from "@weir/messages";
import { describe, expect, it } from "vitest";
import { connect, defineAgent, z } from "weir";
import { openBikeShop } from "../protocols/bike-shop.ts";
import { values } from "../spine/harness.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { openGateway } from "./harness.ts";

const echo = defineAgent({
  name: "echo",
  description: "Repeats a number",
  capability: "repeat",
  inputs: { n: z.number() },
  outputs: { n: z.number() },
  process: ({ n }) => ({ n }),
});
const calling = (agent, n) => ({
  description: `Call with ${n}`,
  steps: { one: { agent, inputs: { n: { value: n } } } },
});

async function listed(entries) {
  const all = [];
  for await (const entry of entries) all.push(entry);
  return all;
}

describe("a key", () => {
  it("is refused where it could never be used or shown", async () => {
    const { operator } = await openGateway([], { applications: { support: {} } });
    const make = (grant) => operator.keys.create({ user: "ada", ...grant });
    await expect(make({ days: 1e8 })).rejects.toThrow("at most 36500");
    await expect(make({ roles: [] })).rejects.toThrow("at least one role");
    await expect(make({ applications: ["suport"] })).rejects.toThrow('Did you mean "support"');
    expect(await operator.keys.list()).toEqual([]);
  });

  it("is not revoked while it is the last with which an admin can make another", async () => {
    const { as } = await openGateway();
    const root = await as("root", { roles: ["admin"], label: "laptop" });
    await root.keys.create({ user: "root", roles: ["admin"], scopes: ["agent.*"] });
    const [own] = await root.keys.list();
    await expect(root.keys.revoke({ id: own.id })).rejects.toThrow("last admin key");
    await root.keys.create({ user: "root", roles: ["admin"], label: "desktop" });
    expect(await root.keys.revoke({ id: own.id })).toMatchObject({ label: "laptop", revokedBy: "root" });
  });
});

describe("the audit", () => {
  it("says who changed a key, a switch or an agent, and what changed", async () => {
    const { as } = await openGateway([echo]);
    const [root, dev] = [await as("root", { roles: ["admin"] }), await as("dev", { roles: ["developer"] })];
    const { id } = await root.keys.create({ user: "bo" });
    await root.keys.revoke({ id });
    await root.stopRuns();
    await dev.agents.derive({ base: "echo", name: "one", inputs: { n: 1 } });
    await dev.agents.disable({ name: "one" });
    const poet = (description, prompt) => ({ name: "poet", description, adapter: { kind: "model", prompt } });
    await dev.request(agentRegister, { agents: [poet("Rhymes", "Rhyme")] });
    await dev.request(agentRegister, { agents: [poet("Rhymes well", "Rhyme well")] });
    await dev.agents.rollback({ name: "poet", version: 1 });
    expect(await listed(root.audit({ user: "root", newest: 2 }))).toMatchObject([
      { agent: "plan.stop", user: "root", arguments: { stopped: true } },
      { agent: "key.revoke", arguments: { id, user: "bo" } },
      { agent: "key.create", arguments: { id, roles: ["member"] } },
    ]);
    expect(await listed(root.audit({ user: "dev" }))).toMatchObject([
      { agent: "agent.derive", detail: "one: created, version 1" },
      { agent: "agent.disable", arguments: { name: "one", disabled: true } },
      { agent: "agent.register", detail: "poet: created, version 1" },
      {
        user: "dev",
        detail:
          'poet: updated, version 2, description from "Rhymes" to "Rhymes well", adapter.prompt from "Rhyme" to "Rhyme well"',
      },
      {
        agent: "agent.rollback",
        detail: expect.stringContaining('version 1, description from "Rhymes well" to "Rhymes"'),
      },
    ]);
  });

  it("pages from the newest entry back, whichever session holds it", async () => {
    const { operator } = await openGateway([echo]);
    const sessions = await Promise.all([0, 1, 2].map(() => operator.sessions.create()));
    for (const [n, at] of [0, 1, 2, 1, 1, 2, 0].entries()) await sessions[at].run({ plan: calling("echo", n) });
    const numbers = (entries) => entries.map((entry) => entry.arguments.n);
    expect(numbers((await operator.request(auditRead, { agent: "echo", newest: 2 })).entries)).toEqual([6, 5]);
    for (const newest of [1, 3, 100])
      expect(numbers(await listed(operator.audit({ agent: "echo", newest })))).toEqual([6, 5, 4, 3, 2, 1, 0]);
  });
});

it("an approval stays open while runs are stopped, and its approver can later see what came of it", async () => {
  const rules = [{ name: "all", agent: "echo", decision: "ask" }];
  const { operator, node, as } = await openGateway([echo], { policy: { rules } });
  const [ben, cy] = [await as("ben", { roles: ["approver"] }), await as("cy", { roles: ["approver"] })];
  const session = await operator.sessions.create({ user: "ada" });
  const running = session.run({ plan: calling("echo", 7) });
  await expect.poll(() => ben.approvals.list(), { timeout: 30_000 }).toHaveLength(1);
  const [{ id, firing }] = await ben.approvals.list();
  const allow = () => ben.approvals.decide({ approval: id, decision: "allow" });
  await operator.agents.disable({ name: "echo" });
  await expect(allow()).rejects.toMatchObject({ code: "disabled" });
  await operator.agents.enable({ name: "echo" });
  await operator.stopRuns();
  // The sweep that stops work must leave the run, whose coordinator has not been parked yet.
  node.runtime.factory.sweep();
  await expect(allow()).rejects.toMatchObject({ code: "stopped" });
  await operator.stopRuns({ stopped: false });
  await allow();
  expect(await running).toMatchObject({ status: "done" });
  expect((await ben.request(approvalHistory, {})).decisions).toMatchObject([
    { firing, user: "ada", by: "ben", decision: "allow", arguments: { n: 7 }, outcome: "done" },
  ]);
  expect((await cy.request(approvalHistory, {})).decisions).toEqual([]);
});

it("each of two refunds is paid only by its own decision, once, and never for an emptied amount", async () => {
  const paid = [];
  const inputs = { amount: z.number().nullish(), iban: z.string().default("NL01") };
  const refund = defineAgent({
    name: "refund",
    inputs,
    effect: "once",
    process: ({ amount }) => void paid.push(amount),
  });
  const { operator, as } = await openGateway([refund], {
    policy: { rules: [{ name: "all", agent: "refund", decision: "ask" }] },
  });
  const ben = await as("ben", { roles: ["approver"] });
  const session = await operator.sessions.create();
  const paying = (amount) => ({ agent: "refund", inputs: { amount: { value: amount } } });
  const running = session.run({ plan: { steps: { small: paying(200), large: paying(300) } } });
  const waiting = () => ben.approvals.list({ session: session.id });
  await expect.poll(waiting, { timeout: 30_000 }).toHaveLength(2);
  const [small, large] = (await waiting()).sort((a, b) => a.arguments.amount - b.arguments.amount);

  const clicks = await Promise.allSettled(
    [1, 2].map(() => ben.approvals.decide({ approval: small.id, decision: "allow" })),
  );
  expect(clicks.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  for (const emptied of [{}, { amount: undefined }, { amount: null }, { amount: "" }, { amount: 5, iban: " " }]) {
    const refusal = { code: "invalid_input", message: expect.stringMatching(/is empty|no argument a value/) };
    await expect(
      ben.approvals.decide({ approval: large.id, decision: "edit", arguments: emptied }),
    ).rejects.toMatchObject(refusal);
    await expect(
      session.answer({ question: large.id.split(":")[1], value: { decision: "edit", arguments: emptied } }),
    ).rejects.toMatchObject(refusal);
  }
  expect(await waiting()).toMatchObject([{ id: large.id }]);
  await ben.approvals.decide({ approval: large.id, decision: "edit", arguments: { amount: 0 } });
  await running;
  expect(paid).toEqual([200, 0]);
});

it("an approver is shown what the requester said before confirming, and nothing said after", async () => {
  const policy = { rules: [{ name: "all", agent: "reserve-bike", decision: "ask" }] };
  const { url, key, operator } = await openBikeShop({ policy });
  const session = await closedAfterTest(connect({ url, token: key })).sessions.create();
  const said = ["Price bike 7", "Reserve bike 7", "yes"];
  for (const message of [...said, "Price bike 8"]) await session.chat({ message });
  expect(await operator.approvals.list({ session: session.id })).toMatchObject([
    { request: "Reserve bike 7", conversation: said },
  ]);
});

it("a post that does not fit an input is refused, and leaves its partner waiting", async () => {
  const listen = { who: { include: ["who"] }, age: { include: ["age"] } };
  const greeter = defineAgent({
    name: "greeter",
    inputs: { who: z.string(), age: z.coerce.number() },
    outputs: { greeting: z.string() },
    listen,
    process: ({ who, age }) => ({ greeting: `${who} is ${age + 1}` }),
  });
  const { operator, as } = await openGateway([greeter]);
  const scores = { type: "array", items: { type: "integer" }, minItems: 9 };
  const pairing = { kind: "collect", count: 9 };
  await operator.request(agentRegister, {
    agents: [{ name: "remote", inputs: { scores }, listen: { scores: { include: ["score"] } }, pairing }],
  });
  const session = await (await as("ada")).sessions.create({ agents: ["greeter", "remote"] });
  await session.post({ value: "Ada", tags: ["who"] });
  await session.post({ value: 3, tags: ["score"] });
  await expect(session.post({ value: "old", tags: ["age"] })).rejects.toThrow(
    '"age" of "greeter", whose type is number',
  );
  await expect(session.post({ value: 2.5, tags: ["score"] })).rejects.toThrow("scores: must be integer");
  await session.post({ value: "40", tags: ["age"] });
  expect(await values(session, "greeting")).toEqual(["Ada is 41"]);
});

it("an agent that is derived from a disabled one is disabled with it", async () => {
  const { operator } = await openGateway([echo]);
  await operator.agents.derive({ base: "echo", name: "child" });
  await operator.agents.derive({ base: "child", name: "grandchild" });
  await operator.agents.disable({ name: "echo" });
  expect(await operator.agents.show({ name: "grandchild" })).toMatchObject({ disabled: true, disabledWith: "echo" });
  expect(await operator.agents.search({ query: "repeats a number" })).toEqual([]);
  const plan = { steps: { one: { capability: "repeat", inputs: { n: { value: 1 } } } } };
  const attempt = (await operator.sessions.create()).run({ plan });
  await expect(attempt).rejects.toThrow('"repeat", which no agent has');
  await operator.agents.enable({ name: "echo" });
  expect(await operator.agents.search({ query: "repeats a number" })).toHaveLength(3);
});

it("a source that must be new does not replace one of the same name", async () => {
  const { operator } = await openGateway();
  const [first, second] = [join(scratchFolder(), "rivers.csv"), join(scratchFolder(), "rivers.csv")];
  writeFileSync(first, "name\nNile\n");
  writeFileSync(second, "name\nPo\nRhine\n");
  await operator.sources.add({ url: first, onlyNew: true });
  await expect(operator.sources.add({ url: second, onlyNew: true })).rejects.toMatchObject({ code: "conflict" });
  expect(await operator.sources.list()).toMatchObject([{ name: "rivers", rows: 1 }]);
});
