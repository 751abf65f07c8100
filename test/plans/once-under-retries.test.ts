import { serve } from "@weir/agent";
import { planRevise } from "@weir/messages";
import { expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { vote } from "weir/library";
import { open } from "../optimizer/harness.ts";
import { eventually } from "../support/logs.ts";

const ports = { inputs: { room: z.string() }, outputs: { room: z.string() } };
const step = (agent: string, more = {}, room = "12") => ({
  agent,
  inputs: { room: { value: room } },
  backoffMs: 0,
  ...more,
});

function inTurn(name: string, members) {
  return defineAgent({
    ...ports,
    name,
    members,
    async process(inputs, ctx) {
      for (const member of members) await ctx.call(member.name, inputs);
    },
  });
}

/** `book` writes, `mail` fails the first time, and `desk` calls one and then the other. */
function hotel(effect: "once" | "idempotent" = "once") {
  const booked: string[] = [];
  let mails = 0;
  const book = defineAgent({
    ...ports,
    name: "book",
    effect,
    process: ({ room }) => ({ room: `${booked.push(room)}` }),
  });
  const mail = defineAgent({
    ...ports,
    name: "mail",
    process: (inputs) => (mails++ === 0 ? Promise.reject(new Error("no connection")) : inputs),
  });
  const desk = inTurn("desk", [book, mail]);
  const caller = (name: string, agent: string, more = {}) =>
    defineAgent({ ...ports, name, ...more, process: (inputs, ctx) => ctx.call(agent, inputs) });
  const agents = [
    desk,
    caller("lobby", "desk"),
    caller("patient", "desk", { retries: 2, backoffMs: 1 }),
    caller("spare", "book"),
  ];
  return { booked, desk, agents };
}

const replanner = (steps: object) => serve(planRevise, () => ({ plan: { steps } }));

it.each([
  ["a step's retries, two calls above it", { steps: { a: step("lobby", { retries: 2 }) } }],
  ["a step's fallback", { steps: { a: step("desk", { fallback: ["spare"] }) } }],
  ["an agent's own retries", { steps: { a: step("patient") } }],
  [
    "a sub-plan's retries",
    { steps: { a: { plan: "inner", retries: 1 } }, plans: { inner: { steps: { b: step("desk") } } } },
  ],
  ["a replan", { onFailure: "replan", steps: { a: step("desk") } }],
])("a write inside another agent is not repeated by %s", async (_, plan) => {
  for (const effect of ["once", "idempotent"] as const) {
    const { booked, agents } = hotel(effect);
    const { session } = await open([...agents, replanner({ a: step("desk") })]);
    const run = await session.run({ plan });
    expect([run.error?.message, booked]).toEqual([expect.stringContaining("no connection"), ["12"]]);
  }
});

it("a step that failed before it wrote is still retried", async () => {
  const { booked, desk } = hotel();
  const { session } = await open([inTurn("careful", desk.members.toReversed())]);
  const run = await session.run({ plan: { steps: { a: step("careful", { retries: 1 }) } } });
  expect([run.status, booked]).toEqual(["done", ["12"]]);
});

it.each([
  [
    "may go on to its next action",
    { b: step("book"), c: step("book", { after: ["b"] }, "14") },
    undefined,
    ["12", "14"],
  ],
  ["may not do an action again with other inputs", { b: step("book", {}, "twelve") }, "not_repeated", ["12"]],
])("a new plan %s", async (_, revised, code, rooms) => {
  const { booked, agents } = hotel();
  const { session } = await open([...agents, replanner(revised)]);
  const run = await session.run({
    plan: { onFailure: "replan", steps: { a: step("book"), m: step("mail", { after: ["a"] }) } },
  });
  expect([run.error?.code, booked]).toEqual([code, rooms]);
});

it("an agent's retry gives an idempotent agent the key that it had before", async () => {
  const keys: string[] = [];
  const put = defineAgent({
    name: "put",
    effect: "idempotent",
    process: (_, ctx) => (keys.push(ctx.idempotencyKey) === 1 ? Promise.reject(new Error("lost reply")) : undefined),
  });
  const outer = defineAgent({ name: "outer", retries: 1, backoffMs: 1, process: (_, ctx) => ctx.call("put", {}) });
  const { session } = await open([put, outer]);
  expect(await session.run({ plan: { steps: { a: { agent: "outer" } } } })).toMatchObject({ status: "done" });
  expect(keys).toEqual([keys[0], keys[0]]);
});

it("a pattern that throws answers away refuses a member whose own member writes", () => {
  expect(() => vote({ name: "poll", voters: [hotel().desk], on: "room" })).toThrow('would repeat "book"');
});

it("asks a person where a retry calls a once agent with other inputs, and not where it goes on to the next", async () => {
  const { booked, agents } = hotel();
  let tries = 0;
  const twice = (name: string, roomOf: () => string) =>
    defineAgent({
      name,
      retries: 1,
      backoffMs: 1,
      async process(_, ctx) {
        await ctx.call("book", { room: roomOf() });
        if (tries++ % 2 === 0) throw new Error("once more");
        await ctx.call("book", { room: "next" });
      },
    });
  const { weir, session } = await open([...agents, twice("steady", () => "7"), twice("fickle", () => `try ${tries}`)]);
  expect(await session.run({ plan: { steps: { a: { agent: "steady" } } } })).toMatchObject({ status: "done" });
  session.run({ plan: { steps: { a: { agent: "fickle" } } } }).catch(() => {});
  await eventually(async () =>
    expect(await weir.approvals.list()).toMatchObject([{ kind: "outcome", arguments: { room: "try 3" } }]),
  );
  expect(booked).toEqual(["7", "next", "try 2"]);
});
