import { createHmac } from "node:crypto";
import { describe, expect, it, vi } from "vitest";
import { localServer } from "../adapters/support/local-server.ts";
import { all, gate, openWeir, take, values } from "../spine/harness.ts";
import { scratchFolder } from "../support/scratch.ts";
import { approvalsIn, payer, payment, person } from "./support.ts";

const large = { name: "large", agent: "pay", when: "args.amount > 100", decision: "ask" };
const ceiling = { name: "ceiling", agent: "pay", when: "args.amount > 1000", decision: "deny" };
const huge = { name: "huge", agent: "pay", when: "args.amount > 500", decision: "ask" };

async function waiting(policy = { rules: [large, huge, ceiling] }, owner = {}) {
  const { agent, paid } = payer();
  const weir = await openWeir([agent], { policy });
  const session = await weir.sessions.create(owner);
  const run = session.run({ plan: payment(200) });
  run.catch(() => undefined);
  const [approval] = await approvalsIn(weir, session);
  const decide = (decision, more = {}, who = {}) =>
    weir.approvals.decide({ approval: approval.id, decision, ...more }, who);
  return { weir, session, run, approval, paid, decide };
}

describe("an approval", () => {
  it("shows the action, where its arguments came from, the rule and a dry run, with no policy at all", async () => {
    const { agent, paid } = payer();
    const weir = await openWeir([agent]);
    const session = await weir.sessions.create({ agents: ["pay"] });
    const { seq } = await session.post({ value: 7, tags: ["bill"], labels: { trusted: false } });
    await take(session, "form");
    const [approval] = await weir.approvals.list();
    expect(approval).toMatchObject({
      agent: "pay",
      arguments: { amount: 7, currency: "USD" },
      origins: { amount: { from: "user", messages: [seq], labels: { trusted: false } }, currency: { from: "default" } },
      rules: ["untrusted-write"],
      dryRun: { result: { wouldPay: 7 } },
    });
    expect(paid).toEqual([]);
    await weir.approvals.decide({ approval: approval.id, decision: "allow" });
    expect(await take(session, "receipt")).toMatchObject([{ value: "paid 7", labels: { trusted: false } }]);
    expect(await weir.approvals.list()).toEqual([]);
  });

  it("works once, holds no worker, and is separate from those beside it", async () => {
    const { agent, paid } = payer({ concurrency: 1 });
    const weir = await openWeir([agent], { policy: { rules: [large] } });
    const session = await weir.sessions.create({ agents: ["pay"] });
    for (const value of [200, 200, 5]) await session.post({ value, tags: ["bill"] });
    expect(await values(session, "receipt")).toEqual(["paid 5"]);
    const [first, second] = await approvalsIn(weir, session, 2);
    await weir.approvals.decide({ approval: first.id, decision: "allow" });
    await take(session, "receipt", 2);
    await session.post({ value: 200, tags: ["bill"] });
    expect((await approvalsIn(weir, session, 3)).map(({ id }) => id)).toEqual([second.id, expect.any(String)]);
    expect(paid).toEqual([5, 200]);
  });

  it("counts only the first of two decisions, and a retry of that one as the same", async () => {
    const { decide, run, paid } = await waiting();
    const both = await Promise.allSettled([decide("reject", { id: "one", note: "No." }), decide("allow")]);
    expect(both).toMatchObject([{ status: "fulfilled" }, { reason: { code: "not_found" } }]);
    expect(await decide("reject", { id: "one" })).toEqual(both[0].value);
    expect(await run).toMatchObject({ status: "failed", error: { code: "denied", details: { approval: "rejected" } } });
    expect(paid).toEqual([]);
  });

  it("runs an edit, and stays open after one that does not fit", async () => {
    const { decide, run, paid } = await waiting();
    await expect(decide("edit", { arguments: { amount: "lots" } })).rejects.toMatchObject({ code: "invalid_input" });
    await expect(decide("edit", { arguments: { amont: 1 } })).rejects.toThrow('Did you mean "amount"');
    await decide("edit", { arguments: { amount: 150 } });
    expect((await run).status).toBe("done");
    expect(paid).toEqual([150]);
  });

  it("passes an edit through the gate again", async () => {
    const { weir, session, decide, run, paid } = await waiting();
    await decide("edit", { arguments: { amount: 600 } });
    const [again] = await approvalsIn(weir, session, 2);
    expect(again).toMatchObject({ rules: ["huge"], origins: { amount: { from: "an approver's edit" } } });
    const edit = (amount) => weir.approvals.decide({ approval: again.id, decision: "edit", arguments: { amount } });
    await expect(edit(5000)).rejects.toMatchObject({ code: "denied", details: { rules: ["ceiling"] } });
    expect(paid).toEqual([]);
    await edit(50);
    expect([(await run).status, paid]).toEqual(["done", [50]]);
  });

  it("expires", async () => {
    const { agent, paid } = payer();
    const weir = await openWeir([agent], { policy: { rules: [{ ...large, expiresMs: 50 }] } });
    const run = await (await weir.sessions.create()).run({ plan: payment(200) });
    expect(run.error).toMatchObject({ code: "denied", details: { approval: "expired" } });
    expect([paid, await weir.approvals.list()]).toEqual([[], []]);
  });

  it("is for approvers of the right tenant and group, other than the requester", async () => {
    const policy = { rules: [{ ...large, approvers: "finance", otherThanRequester: true }] };
    const requester = person("ada", ["member", "approver"], ["finance"]);
    const { weir, decide, run } = await waiting(policy, requester);
    const ben = person("ben", ["approver"], ["finance"]);
    const outsider = person("cy", ["approver"]);
    for (const who of [requester, outsider, person("dev", ["developer"], ["finance"]), {}])
      await expect(decide("allow", {}, who)).rejects.toMatchObject({ code: "forbidden" });
    await expect(decide("allow", { by: "ben" }, requester)).rejects.toMatchObject({ code: "forbidden" });
    await expect(decide("allow", {}, { ...ben, tenant: "other" })).rejects.toMatchObject({ code: "not_found" });
    expect(await weir.approvals.list({}, outsider)).toEqual([]);
    expect(await weir.approvals.list({}, { ...ben, tenant: "other" })).toEqual([]);
    await decide("allow", {}, ben);
    expect((await run).status).toBe("done");
  });

  it("cannot be given by a member's plain answer, though it can by an approver's", async () => {
    const answer = ({ session, approval }) =>
      session.answer({ question: approval.id.split(":")[1], value: { decision: "allow" } });
    const members = await waiting(undefined, person("ada", ["member"]));
    await expect(answer(members)).rejects.toMatchObject({ code: "forbidden" });
    const approvers = await waiting(undefined, person("ben", ["member", "approver"]));
    await answer(approvers);
    expect((await approvers.run).status).toBe("done");
    expect(members.paid).toEqual([]);
  });

  it("survives a restart", async () => {
    const { agent, paid } = payer();
    const options = { dataDir: scratchFolder(), policy: { rules: [large] } };
    const before = await openWeir([agent], options);
    const session = await before.sessions.create();
    session.run({ id: "r", plan: payment(200) }).catch(() => undefined);
    await take(session, "form");
    await before.close();
    const weir = await openWeir([agent], options);
    const [approval] = await weir.approvals.list();
    await weir.approvals.decide({ approval: approval.id, decision: "allow" });
    expect((await (await weir.sessions.open(session.id)).run({ id: "r", plan: payment(200) })).status).toBe("done");
    expect(paid).toEqual([200]);
  });

  it("is not inherited by a fork", async () => {
    let calls = 0;
    const hang = gate();
    const { agent } = payer({ effect: "idempotent", process: () => (++calls === 1 ? hang.opened : undefined) });
    const weir = await openWeir([agent], { policy: { rules: [large] } });
    const session = await weir.sessions.create({ agents: ["pay"] });
    await session.post({ value: 200, tags: ["bill"] });
    const [approval] = await approvalsIn(weir, session);
    const { seq } = await weir.approvals.decide({ approval: approval.id, decision: "allow" });
    const fork = await session.fork({ at: seq });
    expect(await approvalsIn(weir, fork, 2)).toHaveLength(1);
    await vi.waitFor(() => expect(calls).toBe(1));
    hang.open();
  });

  it("leaves the question of a repeated `once` action to an approver too", async () => {
    const { agent, paid } = payer();
    const weir = await openWeir([agent]);
    const session = await weir.sessions.create({ agents: ["pay"], ...person("ada", ["member"]) });
    const { seq } = await session.post({ value: 1, tags: ["bill"] });
    await take(session, "receipt");
    const fork = await session.fork({ at: seq, value: 2 });
    const [{ value: form }] = await take(fork, "form");
    await expect(fork.answer({ question: form.id, value: { action: "retry" } })).rejects.toMatchObject({
      code: "forbidden",
    });
    const [approval] = await weir.approvals.list();
    expect(approval).toMatchObject({ kind: "outcome", arguments: { amount: 2 } });
    await weir.approvals.decide({ approval: approval.id, decision: "done", outputs: { receipt: "by hand" } });
    expect([await values(fork, "receipt"), paid]).toEqual([["by hand"], [1]]);
  });

  it("lets a person lift a label, on the record", async () => {
    const weir = await openWeir([payer().agent]);
    const session = await weir.sessions.create({ agents: ["pay"] });
    await session.post({ value: 7, tags: ["bill"], labels: { trusted: false } });
    const [{ id }] = await approvalsIn(weir, session);
    await weir.approvals.decide({ approval: id, decision: "allow", lift: { trusted: true }, by: "ben" });
    expect(await take(session, "receipt")).toMatchObject([{ labels: { trusted: true } }]);
    expect(await all(session, { include: ["label.lifted"] })).toMatchObject([
      { value: { person: "ben", from: { trusted: false } } },
    ]);
  });

  it("is announced to a webhook, signed and without its arguments, until that takes it", {
    timeout: 60_000,
  }, async () => {
    vi.stubEnv("TEST_WEBHOOK_SECRET", "a secret for this test");
    const hook = await localServer((_request, response) => {
      response.statusCode = hook.requests.length === 1 ? 503 : 200;
      return {};
    });
    const webhook = { url: hook.url, secret: "env:TEST_WEBHOOK_SECRET" };
    const { approval } = await waiting({ rules: [large], approvals: { webhook } });
    await vi.waitFor(() => expect(hook.requests).toHaveLength(2), { timeout: 50_000 });
    const { headers, body } = hook.requests[1];
    const signed = `${approval.id}.${headers["webhook-timestamp"]}.${body}`;
    expect(headers["webhook-signature"]).toBe(
      `v1,${createHmac("sha256", "a secret for this test").update(signed).digest("base64")}`,
    );
    expect(JSON.parse(body).data).toMatchObject({ id: approval.id, agent: "pay", rules: ["large"] });
    expect(JSON.parse(body).data).not.toHaveProperty("arguments");
  });
});
