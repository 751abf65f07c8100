import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { createWeir, defineAgent, z } from "weir";
import { connect } from "../../packages/store/src/sqlite/connection.ts";
import { scratchFolder } from "../support/scratch.ts";
import { all, gate, oneStep, openWeir, sessionOf, take, values } from "./harness.ts";

const greeter = defineAgent({
  name: "greeter",
  description: "Greets a person in their language",
  inputs: { person: z.string(), language: z.string() },
  outputs: { greeting: z.string() },
  listen: { person: { include: ["user"] }, language: { include: ["language"], exclude: ["draft"] } },
  process: ({ person, language }) => ({ greeting: `${language === "fr" ? "Bonjour" : "Hello"}, ${person}` }),
});
const hello = (inputs: object, agent = "greeter") => ({
  steps: { hello: { agent, inputs } },
  outputs: { text: { from: "hello.greeting" } },
});
const ada = { person: { value: "Ada" }, language: { value: "fr" } };

describe("a session", () => {
  it("gives a repeated post its first seq, and reads from any cursor with no gap", async () => {
    const session = await sessionOf([]);
    const first = await session.post({ value: "a", id: "same" });
    await Promise.all(Array.from({ length: 600 }, (_, value) => session.post({ value })));
    expect(await session.post({ value: "b", id: "same" })).toEqual(first);
    const seqs = [];
    for await (const { seq } of session.read({ after: 1, follow: false })) seqs.push(seq);
    expect(seqs).toEqual(Array.from({ length: 600 }, (_, n) => n + 2));
  });

  it("says what a half-filled join waits for", async () => {
    const session = await sessionOf([greeter]);
    await session.post({ value: "Ada", tags: ["user"] });
    await session.post({ value: "fr", tags: ["language", "draft"] });
    expect(await session.waiting()).toMatchObject([
      { agent: "greeter", missing: ["language"], places: [{ holds: [1] }, { holds: [] }] },
    ]);
  });

  it("takes its agents, listen rules and budget from an application", async () => {
    const applications = {
      front: { agents: ["greeter"], listen: { greeter: { person: { include: ["guest"] } } }, budget: { steps: 1 } },
    };
    const weir = await openWeir([greeter], { applications });
    const session = await weir.sessions.create({ application: "front" });
    for (const tag of ["guest", "language", "guest", "language"]) await session.post({ value: "Ada", tags: [tag] });
    expect(await values(session, "greeting")).toEqual(["Hello, Ada"]);
    expect(await values(session, "error")).toMatchObject([{ code: "budget_exceeded" }]);
    await expect(weir.sessions.create({ application: "frnt" })).rejects.toThrow('Did you mean "front"?');
    expect(await weir.sessions.list()).toMatchObject([{ id: session.id, application: "front" }]);
  });

  it("refuses bad input by name", async () => {
    const weir = await openWeir([greeter]);
    const session = await weir.sessions.create();
    await expect(weir.sessions.create({ agents: ["greter"] })).rejects.toThrow('Did you mean "greeter"?');
    await expect(weir.sessions.open("s1-nothing")).rejects.toMatchObject({ code: "not_found" });
    await expect(weir.sessions.open("../etc")).rejects.toMatchObject({ code: "not_found" });
    await expect(session.post({ tags: ["user"] })).rejects.toThrow("value");
    await expect(session.post({ value: {}, tags: ["plan.ready"] })).rejects.toThrow("belongs to Weir's services");
    await expect(session.post({ value: "x".repeat(65 * 2 ** 20) })).rejects.toMatchObject({
      code: "too_large",
      retryable: false,
    });
    expect(await all(session)).toEqual([]);
  });

  it("keeps a large value, in order with the small ones behind it, across a reopening", async () => {
    const options = { dataDir: scratchFolder(), config: false as const };
    const first = await createWeir(options);
    const session = await first.sessions.create();
    const large = "é".repeat(2 ** 20);
    await Promise.all([session.post({ value: large }), session.post({ value: "small" })]);
    await first.close();
    const reopened = await (await openWeir([], options)).sessions.open(session.id);
    expect((await all(reopened)).map(({ value }) => value)).toEqual([large, "small"]);
  });

  it("stops agents that trigger each other for ever, and names the cycle", async () => {
    const player = (name: string, hears: string) =>
      defineAgent({
        name,
        inputs: { n: z.number() },
        outputs: { [name]: z.number() },
        listen: { n: { include: [hears] } },
        process: ({ n }) => ({ [name]: n + 1 }),
      });
    const session = await sessionOf([player("ping", "pong"), player("pong", "ping")]);
    await session.post({ value: 0, tags: ["pong"] });
    expect(await values(session, "error")).toMatchObject([
      { code: "too_deep", message: expect.stringContaining("256 times in a row: ping -> pong -> ping") },
    ]);
  });
});

describe("a run", () => {
  it("is refused before anything runs, with the step and the nearest valid name", async () => {
    const session = await sessionOf([greeter]);
    const refusal = (plan: object) =>
      session.run({ plan }).then(
        () => "ran",
        (error) => `${error.code}: ${error.message}`,
      );
    expect(await refusal(hello(ada, "greter"))).toMatch(/^invalid_plan: .*hello.*"greeter"/s);
    expect(await refusal(hello({ ...ada, persn: { value: "" } }))).toMatch(/^invalid_plan: .*hello.*"person"/s);
    expect(await refusal(hello({ person: ada.person }))).toMatch(/^invalid_plan: .*hello.*language/s);
    expect(await refusal(hello({ ...ada, person: { from: "hello.greeting" } }))).toMatch(/^invalid_plan: .*hello/s);
    expect(await refusal({ steps: 3 })).toMatch(/^invalid_plan: .*steps/);
    expect(await all(session, { include: ["greeting"] })).toEqual([]);
  });

  it("with a known id is awaited and not repeated, and its messages fill no places", async () => {
    const overhear = vi.fn();
    const listener = defineAgent({
      name: "listener",
      inputs: { x: z.string() },
      listen: { x: { include: ["greeting"] } },
      process: overhear,
    });
    const session = await sessionOf([greeter, listener]);
    const [run, twin] = await Promise.all([1, 2].map(() => session.run({ id: "r", plan: hello(ada) })));
    expect(run).toMatchObject({ id: "r", status: "done", outputs: { text: "Bonjour, Ada" } });
    expect([twin, await session.run({ id: "r", plan: hello(ada) })]).toEqual([run, run]);
    expect(await all(session, { include: ["greeting"] })).toHaveLength(1);
    expect(overhear).not.toHaveBeenCalled();
  });

  it("is cancelled by its signal, and aborted at its time limit, down to the calls in flight", async () => {
    const [started, stopped] = [gate(), [gate(), gate()]];
    let runs = 0;
    const stuck = defineAgent({
      name: "stuck",
      process: (_, { signal }) => {
        signal.addEventListener("abort", stopped[runs++].open);
        started.open();
        return new Promise(() => {});
      },
    });
    const outer = defineAgent({ name: "outer", process: async (_, ctx) => void (await ctx.call("stuck", {})) });
    const session = await sessionOf([stuck, outer]);
    const stop = new AbortController();
    const running = session.run({ plan: oneStep("outer"), signal: stop.signal });
    await started.opened;
    stop.abort();
    expect(await running).toMatchObject({ status: "cancelled" });
    expect(await session.run({ plan: oneStep("outer"), budget: { latencyMs: 1_500 } })).toMatchObject({
      status: "aborted",
      error: { code: "budget_exceeded" },
    });
    await Promise.all(stopped.map(({ opened }) => opened));
  });

  it("fails in a stated time where no factory hosts its agent", async () => {
    const weir = await openWeir([], { unservedMs: 100 });
    await weir.agents.register([{ name: "absent", description: "Is hosted nowhere" }]);
    expect(await (await weir.sessions.create()).run({ plan: oneStep("absent") })).toMatchObject({
      status: "failed",
      error: { code: "no_factory" },
    });
  });

  it("is not failed by a process that opens the folder without its agent, only to look", async () => {
    const options = { dataDir: scratchFolder(), config: false as const, unservedMs: 1 };
    const started = gate();
    const worker = (process: () => unknown) => defineAgent({ name: "worker", process });
    const first = await createWeir({ ...options, agents: [worker(() => new Promise(() => started.open()))] });
    const session = await first.sessions.create();
    session.run({ id: "r", plan: oneStep("worker") }).catch(() => {});
    await started.opened;
    await first.close();

    const looker = await createWeir(options);
    await looker.agents.register([{ name: "absent" }]);
    expect(await (await looker.sessions.create()).run({ plan: oneStep("absent") })).toMatchObject({ status: "failed" });
    await looker.close();

    const resumed = await (await openWeir([worker(() => {})], options)).sessions.open(session.id);
    expect(await resumed.run({ id: "r", plan: oneStep("worker") })).toMatchObject({ status: "done" });
  });

  it("comes from a request in plain language, and a request that no agent serves says so", async () => {
    const session = await (await openWeir([greeter])).sessions.create();
    expect(Object.values((await session.ask({ request: "Greet Ada in French" })).outputs)).toEqual([
      expect.stringContaining("Ada"),
    ]);
    await expect(session.ask({ request: "Book a flight to Lisbon" })).rejects.toMatchObject({ code: "no_plan" });
  });
});

describe("forks and replays", () => {
  async function ranOnce(suffix = () => "") {
    const calls: string[] = [];
    const step = (name: string, effect: "read" | "once" = "read") =>
      defineAgent({
        name,
        effect,
        inputs: { x: z.string() },
        outputs: { [name]: z.string() },
        process({ x }) {
          calls.push(name);
          return { [name]: `${name}(${x})${name === "second" ? suffix() : ""}` };
        },
      });
    const plan = {
      steps: {
        a: { agent: "first", inputs: { x: { value: "x" } } },
        b: { agent: "second", inputs: { x: { from: "a.first" } } },
        c: { agent: "beside", inputs: { x: { value: "y" } } },
        d: { agent: "pay", inputs: { x: { from: "c.beside" } } },
      },
      outputs: { b: { from: "b.second" }, d: { from: "d.pay" } },
    };
    const session = await sessionOf([step("first"), step("second"), step("beside"), step("pay", "once")]);
    await session.run({ plan });
    calls.length = 0;
    return { session, calls, plan, seqOf: async (tag: string) => (await take(session, tag))[0].seq };
  }

  it("a fork with an edited value reruns only what depends on it", async () => {
    const { session, calls, seqOf } = await ranOnce();
    const fork = await session.fork({ at: await seqOf("first"), value: "edited" });
    expect(await values(fork, "run.finished")).toMatchObject([
      { outputs: { b: "second(edited)", d: "pay(beside(y))" } },
    ]);
    expect(calls).toEqual(["second"]);
    const again = await fork.fork({ at: await seqOf("first"), value: "twice" });
    expect(await values(again, "run.finished")).toMatchObject([
      { outputs: { b: "second(twice)", d: "pay(beside(y))" } },
    ]);
    expect(calls).toEqual(["second", "second"]);
  });

  it("a fork with an edited plan asks before a once action runs again", async () => {
    const { session, calls, plan, seqOf } = await ranOnce();
    plan.steps.c.inputs.x.value = "z";
    const fork = await session.fork({ at: await seqOf("run.finished"), plan });
    await take(fork, "form");
    expect(calls).toEqual(["beside"]);
    await fork.answer({ question: (await fork.questions())[0].id, value: { action: "retry" } });
    expect(await values(fork, "run.finished")).toMatchObject([
      { outputs: { b: "second(first(x))", d: "pay(beside(z))" } },
    ]);
    expect(calls).toEqual(["beside", "pay"]);
  });

  it("a replay calls nothing, and a live one reports what new code does differently without repeating a write", async () => {
    let suffix = "";
    const { session, calls } = await ranOnce(() => suffix);
    expect((await session.replay()).messages).toEqual(await all(session));
    expect(calls).toEqual([]);
    expect((await session.replay({ live: true })).differences).toEqual([]);
    suffix = "!";
    expect((await session.replay({ live: true })).differences).toMatchObject([
      { agent: "second", recorded: "second(first(x))", live: "second(first(x))!" },
      { output: "run.finished" },
    ]);
    expect(calls).not.toContain("pay");
  });
});

it("leaves no lookup in the log once it has closed", async () => {
  const dataDir = scratchFolder();
  const weir = await createWeir({ dataDir, config: false, embedding: false, agents: [greeter] });
  await weir.agents.search({ query: "a private question" });
  await weir.close();
  const log = connect(join(dataDir, "log.sqlite"));
  const sessions = log.prepare("SELECT DISTINCT session FROM entries").all();
  log.close();
  expect(sessions).toEqual([{ session: "s0-system.default" }]);
});
