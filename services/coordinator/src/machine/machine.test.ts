import { TRUSTED } from "@weir/core";
import { PlanReadySchema } from "@weir/messages";
import fc from "fast-check";
import { expect, it } from "vitest";
import { advanceRun, startRun } from "./machine.ts";
import type { CallCommand, Command, RunState } from "./state.ts";

const agents = { write: { effect: "once" } };
const start = (plan: object) =>
  startRun({ ready: PlanReadySchema.parse({ plan, agents }), budget: {}, labels: TRUSTED });

/** Plays the driver. `dice` pick which open command ends next, and whether it fails. */
function play(plan: object, dice: readonly number[], between = (state: RunState) => state) {
  let { state, commands } = start(plan);
  const [log, open]: Command[][] = [[], []];
  const succeeded: string[] = [];
  for (let turn = 0; !commands.some(({ kind }) => kind === "finish"); turn++) {
    for (const command of commands)
      if (log.push(command) && (command.kind === "call" || command.kind === "sleep")) open.push(command);
    const die = dice[turn % dice.length];
    const [{ name }] = open.splice(die % open.length, 1) as CallCommand[];
    const error = { code: "agent_error", message: "down", retryable: true };
    const outcome =
      die < 90 ? { ok: true as const, outputs: { out: name }, labels: TRUSTED } : { ok: false as const, error };
    if (outcome.ok) succeeded.push(name);
    state = between(state);
    commands = advanceRun(state, { kind: "ended", name, outcome });
  }
  const { end } = commands.at(-1) as Extract<Command, { kind: "finish" }>;
  return { calls: log.filter((command) => command.kind === "call"), open, succeeded, end };
}

const shape = fc.record({
  reads: fc.array(fc.nat(), { maxLength: 2 }),
  kind: fc.constantFrom("read", "write", "map", "loop", "sub-plan", "skipped"),
  retries: fc.nat(2),
});
const plans = fc.array(shape, { minLength: 1, maxLength: 8 }).map((shapes) => {
  const write = (name: string) => ({
    agent: "write",
    compensate: { agent: "undo", inputs: { of: { from: `${name}.out` } } },
  });
  const steps = shapes.map(({ reads, kind, retries }, i) => {
    const fed = (i === 0 ? [] : reads).map((read, port) => [`in${port}`, { from: `s${read % i}.out` }]);
    const own = {
      read: { agent: "read", fallback: ["spare"] },
      write: { ...write(`s${i}`), fallback: ["spare"] },
      map: { agent: "read", map: { over: "list", concurrency: 2 } },
      loop: { agent: "read", loop: { max: 2 } },
      "sub-plan": { plan: "inner" },
      skipped: { agent: "read", when: { from: "input.no" } },
    }[kind];
    return [`s${i}`, { ...own, retries, inputs: { ...Object.fromEntries(fed), list: { value: [1, 2, 3] } } }];
  });
  const inner = {
    steps: { a: { agent: "read" }, b: write("b"), c: { agent: "read", after: ["b"] } },
    outputs: { out: { from: "c.out" } },
  };
  return { steps: Object.fromEntries(steps), plans: { inner } };
});
const dice = fc.array(fc.nat(99), { minLength: 1, maxLength: 40 });
const seeded = { seed: 8, numRuns: 300 };

it("ends every run, drops no step, repeats no once action, and undoes each write of a failed run, last first", () => {
  const property = fc.property(plans, dice, (plan, rolls) => {
    const { calls, open, succeeded, end } = play(plan, rolls);
    const writes = calls.filter(({ agent }) => agent === "write").map(({ name }) => name);
    expect(open.filter(({ kind }) => kind === "call")).toEqual([]);
    expect(new Set(calls.map(({ name }) => name)).size).toBe(calls.length);
    expect(new Set(writes.map((name) => name.replaceAll(/~\d+/g, ""))).size).toBe(writes.length);
    const undone = calls.filter(({ agent }) => agent === "undo").map(({ inputs }) => inputs.of);
    expect(undone).toEqual(end.status === "done" ? [] : succeeded.filter((name) => writes.includes(name)).reverse());
    if (end.status !== "done") return;
    const accounted = new Set([...succeeded.map((name) => name.split(/[/#~]/)[0]), ...(end.skipped ?? [])]);
    expect([...accounted].sort()).toEqual(Object.keys(plan.steps));
  });
  fc.assert(property, seeded);
});

it("keeps its state as JSON", () => {
  const property = fc.property(plans, dice, (plan, rolls) => {
    expect(play(plan, rolls, (state) => JSON.parse(JSON.stringify(state)))).toEqual(play(plan, rolls));
  });
  fc.assert(property, { ...seeded, numRuns: 60 });
});

it("skips a chain of 10,000 steps without overflowing the stack", () => {
  const steps = Array.from({ length: 10_000 }, (_, i) => [
    `s${i}`,
    i === 0
      ? { agent: "read", when: { from: "input.no" } }
      : { agent: "read", inputs: { x: { from: `s${i - 1}.out` } } },
  ]);
  const { end } = play({ steps: Object.fromEntries(steps) }, [0]);
  expect(end.skipped).toHaveLength(10_000);
});

it.each([
  [{}, [1, "x", [0], true], [0, "", [], {}, null, false]],
  [{ is: { a: 1, b: 2 } }, [{ b: 2, a: 1 }], [{ a: 1 }, undefined]],
  [{ isNot: null }, [0], [null, undefined]],
  [{ above: 1, below: 3 }, [2], [1, 3, "2"]],
  [{ oneOf: ["a", 1] }, ["a", 1], ["1"]],
  [{ exists: false }, [undefined], [null]],
])("tests %j", (test, passing, failing) => {
  const runs = (x: unknown) => {
    const plan = { steps: { a: { agent: "read", when: { from: "input.x", ...test } } } };
    const ready = PlanReadySchema.parse({ plan, input: x === undefined ? {} : { x } });
    return startRun({ ready, budget: {}, labels: TRUSTED }).commands[0].kind === "call";
  };
  expect([...passing, ...failing].filter(runs)).toEqual(passing);
});
