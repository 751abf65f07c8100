import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { approvalHistory, auditRead } from "@weir/messages";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { scratchFolder } from "../support/scratch.ts";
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
    expect(await listed(root.audit({ user: "root", newest: 2 }))).toMatchObject([
      { agent: "plan.stop", user: "root", arguments: { stopped: true } },
      { agent: "key.revoke", arguments: { id, user: "bo" } },
      { agent: "key.create", arguments: { id, roles: ["member"] } },
    ]);
    expect(await listed(root.audit({ user: "dev" }))).toMatchObject([
      { agent: "agent.derive", detail: "one: created, version 1" },
      { agent: "agent.disable", arguments: { name: "one", disabled: true } },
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
  const { operator, as } = await openGateway([echo], { policy: { rules } });
  const [ben, cy] = [await as("ben", { roles: ["approver"] }), await as("cy", { roles: ["approver"] })];
  const running = (await operator.sessions.create({ user: "ada" })).run({ plan: calling("echo", 7) });
  await expect.poll(() => ben.approvals.list(), { timeout: 30_000 }).toMatchObject([{ request: "Call with 7" }]);
  const [{ id, firing }] = await ben.approvals.list();
  const allow = () => ben.approvals.decide({ approval: id, decision: "allow" });
  await operator.agents.disable({ name: "echo" });
  await expect(allow()).rejects.toMatchObject({ code: "disabled" });
  await operator.agents.enable({ name: "echo" });
  await operator.stopRuns();
  await expect(allow()).rejects.toMatchObject({ code: "stopped" });
  await operator.stopRuns({ stopped: false });
  await allow();
  expect((await running).status).toBe("done");
  expect((await ben.request(approvalHistory, {})).decisions).toMatchObject([
    { firing, user: "ada", by: "ben", decision: "allow", arguments: { n: 7 }, outcome: "done" },
  ]);
  expect((await cy.request(approvalHistory, {})).decisions).toEqual([]);
});

it("an agent that is derived from a disabled one is disabled with it", async () => {
  const { operator } = await openGateway([echo]);
  await operator.agents.derive({ base: "echo", name: "child" });
  await operator.agents.derive({ base: "child", name: "grandchild" });
  await operator.agents.disable({ name: "echo" });
  expect(await operator.agents.show({ name: "grandchild" })).toMatchObject({ disabled: true, disabledWith: "echo" });
  expect(await operator.agents.search({ query: "repeats a number" })).toEqual([]);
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
