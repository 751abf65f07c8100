import { describe, expect, it } from "vitest";
import { defineAgent, WeirError, z } from "weir";
import { openGateway } from "../gateway/harness.ts";
import { gate, oneStep, values } from "../spine/harness.ts";
import { eventually } from "../support/logs.ts";
import { scratchFolder } from "../support/scratch.ts";
import { cli, hasCluster, listed, newCluster, open } from "./support.ts";

function outage() {
  const world = { state: "down", paid: 0 };
  const agents = [
    defineAgent({
      name: "lookup",
      inputs: { key: z.string().default("k") },
      outputs: { found: z.string() },
      async process({ key }) {
        if (world.state === "hanging") await gate().opened;
        if (world.state === "down") throw new WeirError("api_down", `Nothing on ${key}.`);
        return { found: key };
      },
    }),
    defineAgent({
      name: "pay",
      effect: "once",
      outputs: { receipt: z.string() },
      process: () => ({ receipt: `r${++world.paid}` }),
    }),
    defineAgent({ name: "confirm", process: async (_, ctx) => void (await ctx.ask({ prompt: "Go?" })) }),
  ];
  return { world, agents };
}

const lookUp = (key: string) => ({
  ...oneStep("lookup", { key: { value: key } }),
  outputs: { found: { from: "only.found" } },
});

describe("failed runs", () => {
  it("are listed across sessions, and retried in bulk, each once", async () => {
    const { world, agents } = outage();
    const { weir } = await open({}, { agents });
    const sessions = await Promise.all(Array.from({ length: 210 }, () => weir.sessions.create()));
    await Promise.all(sessions.map((session) => session.run({ plan: lookUp(session.id) })));
    const runs = await listed(weir.runs.list());
    expect(runs.map(({ session }) => session).sort()).toEqual(sessions.map(({ id }) => id).sort());
    expect(runs[0]).toMatchObject({ status: "failed", agents: ["lookup"], error: { code: "api_down" } });
    for (const filter of [{ code: "timeout" }, { agent: "pay" }, { since: "2999-01-01" }, { status: "stuck" }])
      expect(await listed(weir.runs.list(filter))).toEqual([]);

    world.state = "up";
    const [first, second] = await Promise.all([weir.runs.retry({ runs }), weir.runs.retry({ runs })]);
    expect(second).toEqual(first);
    for (const session of sessions) {
      const [, again] = await values(session, "run.finished", 2);
      expect(again).toMatchObject({ status: "done", outputs: { found: session.id } });
      expect((await session.status()).usage.steps).toBe(2);
    }
    expect(await listed(weir.runs.list())).toEqual([]);
  });

  it("in which an agent has written are retried only when that is asked for", async () => {
    const { world, agents } = outage();
    const { weir } = await open({}, { agents });
    const session = await weir.sessions.create();
    await session.run({
      plan: { steps: { a: { agent: "pay" }, b: { agent: "lookup", inputs: { key: { from: "a.receipt" } } } } },
    });
    const runs = await listed(weir.runs.list());
    expect(runs).toMatchObject([{ writers: ["pay"] }]);
    expect(await weir.runs.retry({ runs })).toMatchObject([{ skipped: expect.stringContaining("--repeat-writes") }]);
    expect(world.paid).toBe(1);
    const [{ retry }] = await weir.runs.retry({ runs, repeatWrites: true });
    await eventually(async () =>
      expect(await weir.approvals.list()).toMatchObject([{ agent: "pay", kind: "outcome" }]),
    );
    expect(world.paid).toBe(1);
    await weir.approvals.decide({ approval: (await weir.approvals.list())[0].id, decision: "allow" });
    await values(session, "run.finished", 2);
    expect([world.paid, await listed(weir.runs.list())]).toMatchObject([2, [{ run: retry }]]);
  });

  it("of another tenant are out of reach, a restricted error is not shown, and a fork repeats none", async () => {
    const { operator, as } = await openGateway(outage().agents);
    const session = await operator.sessions.create();
    await session.run({ id: "r", plan: lookUp("salary"), labels: { audience: ["hr"] } });
    await session.fork({ at: (await session.status()).seq });
    const [admin, stranger] = [
      await as("ada", { roles: ["admin"] }),
      await as("bo", { roles: ["admin"], tenant: "b" }),
    ];
    const runs = await listed(admin.runs.list());
    expect(runs).toMatchObject([{ session: session.id, error: { code: "api_down" } }]);
    expect(JSON.stringify(runs)).not.toContain("salary");
    expect(await listed(stranger.runs.list())).toEqual([]);
    await expect(listed(stranger.runs.list({ session: session.id }))).rejects.toMatchObject({ code: "not_found" });
    const results = await stranger.runs.retry({ runs: [...runs, { session: "nonsense", run: "r" }] });
    expect(results.map(({ skipped }) => skipped)).toEqual(Array(2).fill(expect.stringContaining("no session")));
  });
});

describe("stuck runs", () => {
  it("are those that wait for an agent, not for a person, and a retry replaces them", async () => {
    const { world, agents } = outage();
    const { weir } = await open({}, { agents });
    const [asking, hanging] = [await weir.sessions.create(), await weir.sessions.create()];
    world.state = "hanging";
    asking.run({ plan: oneStep("confirm") }).catch(() => {});
    const stuck = hanging.run({ plan: lookUp("k") });
    const query = { status: "stuck", idleMinutes: 0 } as const;
    await eventually(async () => expect(await listed(weir.runs.list(query))).toMatchObject([{ agents: ["lookup"] }]));
    expect(await listed(weir.runs.list({ status: "stuck" }))).toEqual([]);
    const runs = await listed(weir.runs.list(query));
    expect(await weir.runs.retry({ runs })).toMatchObject([{ skipped: expect.any(String) }]);
    world.state = "up";
    await weir.runs.retry({ runs, idleMinutes: 0 });
    expect(await stuck).toMatchObject({ error: { code: "stuck" } });
    expect((await values(hanging, "run.finished", 2))[1]).toMatchObject({ status: "done" });
  });

  it.skipIf(!hasCluster)("are found on a cluster whose services are all down", async () => {
    const { weir } = await open(newCluster().settings, { services: [] });
    const session = await weir.sessions.create();
    session.run({ id: "r", plan: lookUp("k") }).catch(() => {});
    await eventually(async () =>
      expect(await listed(weir.runs.list({ status: "stuck", idleMinutes: 0 }))).toMatchObject([
        { session: session.id, run: "r", agents: ["plan.proposed"] },
      ]),
    );
  });
});

it("the CLI lists and retries runs, shows set-aside records, and erases", async () => {
  const { world, agents } = outage();
  const dataDir = scratchFolder();
  const { weir, node } = await open({ dataDir }, { agents });
  const session = await weir.sessions.create({ user: "ada" });
  await session.run({ plan: lookUp("k") });
  const partition = Number(session.id.match(/\d+/));
  await node.runtime.env.log.append({ partition, session: session.id, body: "{torn\u001b[2J" });
  const run = (...args: string[]) => cli([...args, "--data-dir", dataDir]);
  const [list, aside] = await Promise.all([run("runs", "list"), run("sessions", "set-aside")]);
  expect(list.out).toMatch(/failed .* lookup +api_down: /);
  expect(aside.out).toContain("It is not JSON.  {torn\\u001b[2J");
  world.state = "up";
  expect((await run("runs", "retry", "--code", "api_down")).out).toBe("Retried 1 of 1 runs.\n");
  expect((await run("sessions", "erase", "--user", "ada")).out).toBe("Erased 1 session.\n");
  expect(await node.runtime.env.store.collection("runtime.set-aside").list()).toEqual([]);
});
