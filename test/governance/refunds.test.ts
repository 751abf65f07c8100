import { expect, it } from "vitest";
import { approvalsIn, openRefunds, person } from "./support.ts";

it("the refunds example allows, asks and denies, and the audit says so", { timeout: 120_000 }, async () => {
  const { weir, plan, paid } = await openRefunds();
  const session = await weir.sessions.create(person("ada", ["member"]));
  const refund = (ticket) => session.run({ plan, input: { ticket } });

  expect((await refund("T-1")).outputs).toEqual({ receipt: "Refunded $18 of order A-1001" });
  expect((await refund("T-3")).error.details.rules).toEqual(["refund-ceiling"]);
  expect((await refund("T-4")).error.code).toBe("not_refundable");
  for (const direct of [
    { ticket: "T-1", order: "A-1003", amount: 90 },
    { ticket: "T-1", order: "A-1001", amount: 99 },
  ]) {
    const inputs = Object.fromEntries(Object.entries(direct).map(([port, value]) => [port, { value }]));
    const tried = await session.run({ plan: { steps: { pay: { agent: "issue-refund", inputs } } } });
    expect(tried.error.code).toBe("not_refundable");
  }
  const large = refund("T-2");
  const [approval] = await approvalsIn(weir, session);
  expect(approval).toMatchObject({
    rules: ["large-refund"],
    origins: { amount: { from: "check.amount", labels: { trusted: true } } },
    dryRun: { result: { wouldPay: 240, paidBefore: 0 } },
  });
  await weir.approvals.decide(
    { approval: approval.id, decision: "edit", arguments: { amount: 120 } },
    person("ben", ["approver"]),
  );
  expect((await large).status).toBe("done");
  expect(await paid()).toEqual([
    { order: "A-1001", amount: 18 },
    { order: "A-1002", amount: 120 },
  ]);

  await weir.query({ sql: "SELECT card FROM orders WHERE id = 'A-1001'" }, person("fay", ["member"], ["finance"]));
  const audit = async (query = {}, who = {}) => {
    const entries = [];
    for await (const entry of weir.audit(query, who)) entries.push(entry);
    return entries;
  };
  expect((await audit({ agent: "issue-refund" })).filter(({ kind }) => kind === "action")).toMatchObject([
    { user: "ada", arguments: { amount: 18 }, decision: "allow", rule: "small-refund", outcome: "done" },
    { arguments: { amount: 1890 }, decision: "deny", rule: "refund-ceiling", outcome: "denied" },
    { arguments: { amount: 90 }, outcome: "not_refundable" },
    { arguments: { amount: 99 }, outcome: "not_refundable" },
    { arguments: { amount: 120 }, decision: "allow", rule: "large-refund", by: "ben", outcome: "done" },
  ]);
  const entries = await audit();
  expect(entries).toContainEqual(expect.objectContaining({ caller: "order-checker", sources: ["orders"] }));
  expect(entries).toContainEqual(expect.objectContaining({ kind: "lift", by: "order-checker" }));
  expect(await audit({ user: "fay" })).toMatchObject([{ sources: ["orders"], labels: { audience: ["finance"] } }]);
  expect(await audit({ from: "2999-01-01" })).toEqual([]);
  expect(await audit({}, { tenant: "other" })).toEqual([]);
  await expect(audit({}, person("dev", ["developer"]))).rejects.toMatchObject({ code: "forbidden" });
});
