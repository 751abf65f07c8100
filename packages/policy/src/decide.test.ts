import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compilePolicy, signWebhook } from "./index.ts";

const action = (more = {}) => ({
  agent: { name: "pay", effect: "once" },
  arguments: { amount: 50 },
  properties: {},
  labels: { trusted: true },
  tenant: "default",
  riskTier: "low",
  spend: { costUsd: 0.5, tokens: 10, runCostUsd: 0 },
  approved: [],
  ...more,
});
const ruling = async (policy, more = {}) => (await compilePolicy(policy)).decide(action(more));

describe("decide", () => {
  it("lets deny beat ask, and ask beat allow, in any order", async () => {
    const decisions = fc.array(fc.constantFrom("allow", "ask", "deny"), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(decisions, async (all) => {
        const { decision } = await ruling({ rules: all.map((decision, i) => ({ name: `r${i}`, decision })) });
        expect(decision).toBe(["deny", "ask", "allow"].find((strongest) => all.includes(strongest)));
      }),
      { seed: 1 },
    );
  });

  it.each([
    "args.amount == 50 && args.amount > 49.5 && args.amount < 51",
    "spend.costUsd < 1 && spend.tokens == 10",
    "principal.user == 'ada' && 'hr' in principal.groups && principal.attributes.employer == 7",
    "agent.effect != 'read' && labels.trusted && !labels.restricted && risk == 'low' && tenant == 'default'",
    "!has(args.note) && args.?note.orValue('') == ''",
  ])("evaluates %s", async (when) => {
    const principal = { user: "ada", roles: ["member"], groups: ["hr"], attributes: { employer: 7 } };
    expect(await ruling({ rules: [{ name: "r", when, decision: "ask" }] }, { principal })).toMatchObject({
      decision: "ask",
    });
  });

  it.each(["args.missing > 1", "args.amount", "args.amount.size() > 1"])(
    "denies where %s fails, even in a rule that allows",
    async (when) => {
      expect(await ruling({ rules: [{ name: "r", when, decision: "allow" }] })).toMatchObject({
        decision: "deny",
        rule: "r",
      });
    },
  );

  it.each([
    [{ rules: [{ name: "r", when: "args.amount >", decision: "deny" }] }, 'the rule "r"'],
    [{ rules: [{ name: "r", when: "labels.trustd", decision: "deny" }] }, "trustd"],
    [{ rules: [{ name: "r", when: "risk", decision: "deny" }] }, "true or false"],
    [{ rules: [{ name: "audience", decision: "allow" }] }, "is taken"],
    [{ rules: [{ name: "r", model: "*", decision: "ask" }] }, "allowed or denied"],
    [{ rules: [{ name: "r", decision: "allow", approvers: "hr" }] }, "only a rule that asks"],
    [{ rule: [] }, "rule"],
  ])("refuses a faulty policy when it is loaded: %j", async (policy, said) => {
    await expect(compilePolicy(policy)).rejects.toMatchObject({
      code: "invalid_policy",
      message: expect.stringContaining(said),
    });
  });

  it("asks about an untrusted write unless a rule waives that in so many words", async () => {
    const labels = { trusted: false };
    const small = { name: "small", when: "args.amount < 100", decision: "allow" };
    expect(await ruling({ rules: [small] }, { labels })).toMatchObject({ decision: "ask", rule: "untrusted-write" });
    const waiving = { rules: [{ ...small, waives: "untrusted-write" }] };
    expect(await ruling(waiving, { labels })).toMatchObject({ decision: "allow", rule: "small" });
    expect(await ruling(waiving, { labels, arguments: { amount: 100 } })).toMatchObject({ decision: "ask" });
  });

  it("joins the terms of all that ask, and counts an approval only for the rules that it named", async () => {
    const policy = {
      approvals: { expiresMs: 900 },
      rules: [
        { name: "a", decision: "ask", approvers: "finance", expiresMs: 500 },
        { name: "b", decision: "ask", approvers: "legal", otherThanRequester: true },
      ],
    };
    expect((await ruling(policy)).terms).toMatchObject({
      groups: ["finance", "legal"],
      otherThanRequester: true,
      expiresMs: 500,
    });
    expect((await ruling(policy, { approved: ["a"] })).terms.rules).toEqual(["b"]);
    expect(await ruling(policy, { approved: ["a", "b"] })).toMatchObject({ decision: "allow" });
  });

  it("keeps rules for firings and for model calls apart, and falls back on `otherwise`", async () => {
    const policy = { otherwise: "deny", rules: [{ name: "no-cloud", model: "cloud-*", decision: "deny" }] };
    expect(await ruling(policy)).toMatchObject({ rule: "otherwise" });
    expect(await ruling(policy, { model: { name: "cloud-1" } })).toMatchObject({ rule: "no-cloud" });
    expect(await ruling(policy, { model: { name: "local" } })).toMatchObject({ decision: "allow" });
  });
});

it("signs the example of the Standard Webhooks libraries as they do", () => {
  const message = { id: "msg_p5jXN8AQM9LWM0D4loKWxJek", atMs: 1614265330_000, body: '{"test": 2432232314}' };
  expect(signWebhook(message, "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw")["webhook-signature"]).toBe(
    "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
  );
});
