import { statsShow } from "@weir/messages";
import { describe, expect, it } from "vitest";
import { z } from "weir";
import {
  citationFaults,
  citationValidator,
  commandValidator,
  defineValidator,
  judgeValidator,
  ruleValidator,
  schemaValidator,
  validated,
} from "weir/library";
import { scriptedModel } from "weir/testing";
import { callAlone, fail, fake, open } from "./harness.ts";

const isEven = defineValidator({
  name: "is-even",
  inputs: { n: z.int() },
  check: ({ n }) => ({ ok: n % 2 === 0, reason: `${n} is odd.` }),
});
const gives = (name, n, options) => fake(name, "", "n", () => ({ n }), options);

describe("validators", () => {
  it("a schema names the field, also one that is missing", async () => {
    const fits = schemaValidator({ name: "fits", shape: { title: z.string().max(3), year: z.int() } });
    const { call } = await open({ agents: [fits] });
    expect(await call(fits, { title: "Emma" })).toEqual({
      ok: false,
      reason: expect.stringMatching(/^title: .*; year: /),
    });
    expect(await call(fits, { title: "Kim", year: 1901 })).toEqual({ ok: true, reason: "" });
  });

  it("a rule refuses what it cannot work out, and one that is not valid fails", async () => {
    const rule = (name, text) => ruleValidator({ name, inputs: { order: z.unknown() }, rule: text });
    const [fair, misspelt] = [rule("fair", "order.refund <= order.paid"), rule("misspelt", "oder.paid > 0")];
    const { call } = await open({ agents: [fair, misspelt] });
    const verdicts = await Promise.all(
      [{ refund: 1, paid: 1.5 }, { refund: 2, paid: 1 }, { refund: 1 }].map((order) => call(fair, { order })),
    );
    expect(verdicts.map(({ ok }) => ok)).toEqual([true, false, false]);
    await expect(call(misspelt, { order: {} })).rejects.toMatchObject({ code: "invalid_agent" });
  });

  it("a command is judged by its status, sees none of our variables, and is killed if it hangs", async () => {
    const runs = commandValidator({ name: "runs", command: [process.execPath, "it.js"], input: "code", file: "it.js" });
    const hasty = commandValidator({ name: "hasty", command: [process.execPath], input: "code", killAfterMs: 200 });
    const absent = commandValidator({ name: "absent", command: ["no-such-program-here"], input: "code" });
    const { call } = await open({ agents: [runs, hasty, absent] });
    expect(await call(runs, { code: "process.exit(process.env.VITEST ? 1 : 0)" })).toMatchObject({ ok: true });
    expect(await call(runs, { code: "console.error('2 tests failed'); process.exit(3)" })).toEqual({
      ok: false,
      reason: expect.stringContaining("exited with 3.\n2 tests failed"),
    });
    expect(await call(hasty, { code: "for (;;);" })).toEqual({
      ok: false,
      reason: expect.stringContaining("did not end within 200 ms"),
    });
    await expect(call(absent, { code: "" })).rejects.toThrow("could not be started (ENOENT)");
  });

  it.each([
    ["handbook", "it is  UNSAFE to use", undefined],
    ["handbook", 'the firm\'s "plan"', undefined],
    ["handbook", "safe to use", "does not occur"],
    ["handbook", "plan” pays 10", "does not occur"],
    ["handbook", "is", "too short"],
    ["wiki", "It is unsafe to use", "no source"],
  ])("a citation of %s as %j has the fault: %s", (source, quote, fault) => {
    const sources = [{ id: "handbook", text: "It is unsafe\nto use. The firm’s “plan” pays 100." }];
    expect(citationFaults([{ source, quote }], sources)).toEqual(fault ? [expect.stringContaining(fault)] : []);
  });

  it("an answer that cites nothing does not pass", async () => {
    expect(await callAlone(citationValidator({ name: "cited" }), { citations: [], sources: [] })).toMatchObject({
      ok: false,
    });
  });

  it("a judge is asked last, and only about what the others have passed", async () => {
    const model = scriptedModel({ replies: [{ value: { reason: "Too dull.", ok: false } }] });
    const judge = judgeValidator({ name: "judge", inputs: { n: z.int() }, criteria: "It is interesting." });
    const agent = validated({
      name: "checked",
      agent: fake("echo", "n", "n", (values) => values),
      validators: [judge, isEven],
    });
    const { call } = await open({ agents: [agent], models: [model] });
    await expect(call(agent, { n: 1 })).rejects.toThrow("1 is odd.");
    expect(model.requests).toEqual([]);
    await expect(call(agent, { n: 2 })).rejects.toThrow("Too dull.");
  });
});

describe("a step that requires validators", () => {
  it("falls back where they object", async () => {
    const agents = [validated({ name: "checked", agent: gives("odd", 1), validators: [isEven] }), gives("even", 2)];
    const { session } = await open({ agents });
    const plan = { steps: { make: { agent: "checked", fallback: ["even"] } }, outputs: { n: { from: "make.n" } } };
    expect((await session.run({ plan })).outputs).toEqual({ n: 2 });
  });

  it("passes nothing when a validator breaks down, or is shown a value of the wrong type", async () => {
    const broken = fake("broken", "n", "ok", () => fail("Down."));
    await expect(callAlone(validated({ name: "a", agent: gives("even", 2), validators: [broken] }))).rejects.toThrow(
      "Down.",
    );
    await expect(
      callAlone(validated({ name: "b", agent: gives("text", "2"), validators: [isEven] })),
    ).rejects.toMatchObject({ code: "validation_failed" });
  });
});

describe("verdicts", () => {
  const claims = (costUsd) => ({ capability: "numbers", expected: { costUsd, quality: 0.95 } });
  const plan = { steps: { make: { capability: "numbers" } }, outputs: { n: { from: "make.n" } } };

  it("become the agent's quality, and move the optimizer off one that only claims to be good", async () => {
    const [cheap, dear] = [gives("cheap", 1, claims(0.001)), gives("dear", 2, claims(0.01))];
    const checked = validated({ name: "checked", agent: cheap, validators: [isEven] });
    const { weir, session, call } = await open({ agents: [checked, dear] });
    const chosen = async () => (await session.run({ plan, budget: { minQuality: 0.8 } })).outputs.n;
    expect(await chosen()).toBe(1);

    for (let tries = 0; tries < 8; tries++) await expect(call(checked)).rejects.toThrow("1 is odd.");
    const [{ quality }] = await weir.request(statsShow, { subjects: [{ agent: "cheap" }] });
    expect(quality).toMatchObject({ samples: 8, centre: expect.toSatisfy((share) => share < 0.5) });
    expect(await chosen()).toBe(2);
  });
});
