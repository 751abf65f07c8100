import { TRUSTED } from "@weir/core";
import { PlanReadySchema } from "@weir/messages";
import { expect, it } from "vitest";
import { advanceRun, startRun } from "./machine.ts";

/** Runs a plan in which `web` is untrusted, and says which calls were trusted. A call's outputs carry its labels. */
function trustOfCalls(steps: object, plans?: object) {
  const ready = PlanReadySchema.parse({ plan: { steps: { web: { agent: "web" }, ...steps }, plans }, agents: {} });
  const { state, commands } = startRun({ ready, budget: {}, labels: TRUSTED });
  const trust: Record<string, boolean> = {};
  // The list grows while it is read.
  for (const command of commands) {
    if (command.kind !== "call") continue;
    const { name, agent } = command;
    trust[name] = command.labels.trusted;
    const labels = agent === "web" ? { trusted: false } : command.labels;
    const outputs = { no: false, yes: true, n: Number(name.split("#")[1] ?? 0) };
    commands.push(...advanceRun(state, { kind: "ended", name, outcome: { ok: true, outputs, labels } }));
  }
  return trust;
}

const agent = "any";
const reading = (binding: object) => ({ agent, inputs: { value: binding } });
const skippedByWeb = { skipped: { agent, when: { from: "web.no" } }, sure: { agent } };

it.each([
  ["or, past a step that it ruled out", { ...skippedByWeb, last: reading({ from: "skipped.n", or: ["sure.n"] }) }],
  ["default, past that step", { ...skippedByWeb, last: reading({ from: "skipped.n", default: 9 }) }],
  ["or, past an output that it left out", { sure: { agent }, last: reading({ from: "web.gone", or: ["sure.n"] }) }],
  [
    "a chain of skipped steps",
    { ...skippedByWeb, next: reading({ from: "skipped.n" }), last: reading({ from: "next.n", or: ["sure.n"] }) },
  ],
  ["a test that a step was skipped", { ...skippedByWeb, last: { agent, when: { from: "skipped.n", exists: false } } }],
  [
    "the round at which a loop stops",
    { loop: { agent, loop: { max: 3, until: { from: "web.yes" } } }, last: reading({ from: "loop.n" }) },
  ],
])("untrusted data taints what it chooses by %s", (_, steps) => {
  expect(trustOfCalls(steps).last).toBe(false);
});

it("a round that runs because of untrusted data is untrusted, in a sub-plan too", () => {
  const loop = { max: 2, until: { from: "web.no" }, onMax: "continue" };
  const trust = trustOfCalls(
    { own: { agent, loop }, sub: { plan: "inner", loop } },
    { inner: { steps: { a: { agent } } } },
  );
  expect(trust).toMatchObject({ "own#0": true, "own#1": false, "sub#0/a": true, "sub#1/a": false });
});

it("a sub-plan that ran on untrusted data's word taints even its constants", () => {
  const steps = { sub: { plan: "inner", when: { from: "web.yes" } }, last: reading({ from: "sub.n", default: 1 }) };
  expect(trustOfCalls(steps, { inner: { steps: { a: { agent } }, outputs: { n: { value: 5 } } } }).last).toBe(false);
});

it("a choice that untrusted data had no part in stays trusted", () => {
  const trust = trustOfCalls({
    sure: { agent },
    skipped: { agent, when: { from: "sure.no" }, inputs: { value: { from: "web.n" } } },
    first: reading({ from: "sure.n", or: ["web.n"] }),
    second: reading({ from: "skipped.n", or: ["sure.n"] }),
  });
  expect(trust).toMatchObject({ first: true, second: true });
});
