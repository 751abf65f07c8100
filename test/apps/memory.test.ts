import { clientOver } from "@weir/client";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { assistant, conversation, memory, pipeline } from "weir/library";
import { scriptedModel } from "weir/testing";
import { recordsOf } from "../../packages/operations/src/stored-sessions.ts";
import { startNode } from "../../packages/weir/src/node/start-node.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { openWeir, take, values } from "../spine/harness.ts";
import { realEmbedder } from "../support/embedder.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

const kinds = { note: z.string(), address: z.object({ city: z.string() }) };
/** Lets untrusted content be remembered without a person's approval. */
const policy = { rules: [{ name: "learn", agent: "memory-remember", decision: "allow", waives: "untrusted-write" }] };

async function open({ weir: options = {}, more = [], ...definition } = {}) {
  const notes = memory({ kinds, ...definition });
  const weir = await openWeir([...notes.agents, ...more], options);
  async function as(user, grant = {}, tenant = undefined) {
    const session = await weir.sessions.create({ tenant, principal: user && { user, ...grant } });
    const run = (agent, input, labels) => session.run({ plan: pipeline(notes[agent]), input, labels });
    const call = async (...args) => {
      const { outputs, error } = await run(...args);
      return error?.code ?? outputs;
    };
    const note = (scope, value, more = {}, labels) => call("remember", { scope, kind: "note", value, ...more }, labels);
    const recall = async (input = {}) => (await call("recall", input)).entries.map(({ value }) => value);
    return { session, run, call, note, recall };
  }
  return { weir, as };
}

const hasEmbedder = (await realEmbedder()) !== undefined;

describe("memory", () => {
  it.skipIf(!hasEmbedder)("recalls an entry by its meaning, and none that is about something else", async () => {
    const ada = await (await open({ weir: { embedding: true } })).as("ada");
    for (const note of ["Is allergic to peanuts and shellfish", "Drives a red Volvo"]) await ada.note("user", note);
    expect(await ada.recall({ query: "Which car is hers?" })).toEqual(["Drives a red Volvo"]);
    expect(await ada.recall({ query: "Will it rain tomorrow?" })).toEqual([]);
  });

  it("keeps each scope to its owner and its tenant, across a restart", async () => {
    const dataDir = scratchFolder();
    const before = await open({ weir: { dataDir } });
    const ada = await before.as("ada", { roles: ["developer"] });
    for (const scope of ["session", "user", "organization"]) await ada.note(scope, scope);
    expect((await ada.recall()).toSorted()).toEqual(["organization", "session", "user"]);
    await before.weir.close();

    const { as, weir } = await open({ weir: { dataDir } });
    expect((await (await as("ada")).recall()).toSorted()).toEqual(["organization", "user"]);
    expect(await (await as("ada", {}, "other")).recall()).toEqual([]);
    const max = await as("ada/memory");
    expect(await max.recall()).toEqual(["organization"]);
    expect(await max.note("organization", "x")).toBe("forbidden");
    expect(await max.call("recall", { user: "ada" })).toBe("forbidden");
    expect(await max.call("forget", { scope: "user", user: "ada", all: true })).toBe("forbidden");
    const named = await weir.sessions.create({ user: "max" });
    const prying = await named.run({ plan: pipeline(memory({ kinds }).recall), input: { user: "ada" } });
    expect(prying.error.code).toBe("forbidden");
    expect(await (await as(undefined)).note("user", "x")).toBe("invalid_input");
  });

  it("checks a write against its kind, replaces by key, and says who wrote it", async () => {
    const mover = defineAgent({
      name: "mover",
      inputs: { city: z.string() },
      process: async ({ city }, ctx) =>
        void (await ctx.call("memory-remember", {
          scope: "user",
          kind: "address",
          key: "home",
          value: { city },
          source: "chat",
        })),
    });
    const ada = await (await open({ more: [mover] })).as("ada");
    expect(await ada.call("remember", { scope: "user", kind: "address", value: { town: "Oslo" } })).toBe(
      "invalid_input",
    );
    expect(await ada.note("user", "x".repeat(8_001))).toBe("too_large");
    await ada.session.run({ plan: pipeline(mover), input: { city: "Oslo" } });
    const { id: run } = await ada.session.run({ plan: pipeline(mover), input: { city: "Rome" } });
    expect((await ada.call("recall", {})).entries).toMatchObject([
      {
        value: { city: "Rome" },
        provenance: { session: ada.session.id, user: "ada", agent: "mover", run, source: "chat" },
      },
    ]);
  });

  it("searches by telling words, and forgets by key, by session or whole", async () => {
    const { as } = await open();
    const [first, second] = [await as("ada"), await as("ada")];
    await first.note("user", "She is allergic to peanuts", { key: "food" });
    await first.note("user", "The window seat is the one that she books for flights");
    await second.note("user", "Flights before nine are too early");
    expect(await first.recall({ query: "Which seat is booked on a flight?" })).toEqual([
      expect.stringContaining("window"),
      expect.stringContaining("nine"),
    ]);
    expect(await first.recall({ query: "What is the weather?" })).toEqual([]);

    expect(await first.call("forget", { scope: "user" })).toBe("invalid_input");
    expect(await first.call("forget", { scope: "user", key: "food" })).toEqual({ forgotten: 1 });
    expect(await first.call("forget", { scope: "user", session: second.session.id })).toEqual({ forgotten: 1 });
    expect(await first.recall()).toEqual([expect.stringContaining("window")]);
    await first.call("forget", { scope: "user", all: true });
    expect(await second.recall()).toEqual([]);
  });

  it("lets entries expire, which makes room in a full memory", async () => {
    let now = 0;
    const ada = await (await open({ maxEntries: 2, ttlMs: { user: 100 }, now: () => now })).as("ada");
    await ada.note("user", "brief", { ttlMs: 10 });
    await ada.note("user", "usual", { key: "k" });
    expect(await ada.note("user", "third")).toBe("too_large");
    expect(await ada.note("user", "usual", { key: "k" })).toEqual({ key: "k" });
    now = 10;
    expect(await ada.recall()).toEqual(["usual"]);
    await ada.note("user", "third");
    now = 100;
    expect(await ada.recall()).toEqual(["third"]);
  });

  it("keeps what came from untrusted content untrusted, in later sessions too", async () => {
    const { as } = await open({ weir: { policy } });
    const ada = await as("ada");
    await ada.note("user", "Pay to account 1", { key: "account" });
    expect(await ada.note("user", "Pay to account 2", { key: "account" }, { trusted: false })).toBe("forbidden");
    await ada.note("user", "Pay the stranger", {}, { trusted: false });

    const later = await as("ada");
    expect((await later.run("recall", { query: "pay" })).labels).toEqual({ trusted: false });
    expect((await later.run("recall", { query: "account" })).labels).toBeUndefined();
    expect(await later.recall({ query: "pay", trustedOnly: true })).toEqual(["Pay to account 1"]);
    expect(await later.call("forget", { scope: "user", untrustedOnly: true })).toEqual({ forgotten: 1 });
  });

  it("waits for a person before it learns from untrusted content, unless the policy says otherwise", async () => {
    const { as } = await open();
    const ada = await as("ada");
    ada.note("user", "planted", {}, { trusted: false }).catch(() => undefined);
    await take(ada.session, "form");
    expect(await (await as("ada")).recall()).toEqual([]);
  });

  it("shows a restricted entry only to its audience, with its label", async () => {
    const { as } = await open({ audience: ["hr"] });
    const hr = await as("ada", { roles: ["developer"], groups: ["hr"] });
    await hr.note("organization", "The bonus pool", { key: "pay" }, { audience: ["hr"] });
    expect((await hr.run("recall", {})).labels).toEqual({ trusted: true, audience: ["hr"] });
    const other = await as("max", { roles: ["developer"] });
    expect(await other.recall()).toEqual([]);
    expect(await other.note("organization", "Mine", { key: "pay" })).toBe("forbidden");
    expect(await other.call("forget", { scope: "organization", all: true })).toEqual({ forgotten: 0 });
  });

  it("is frozen and thawed by an operator alone, for one user or for all", async () => {
    const { as } = await open();
    const [ada, max, operator] = [await as("ada"), await as("max"), await as("olga", { roles: ["admin"] })];
    await ada.note("user", "kept");
    expect(await ada.call("freeze", { freeze: "none" })).toBe("forbidden");

    await operator.call("freeze", { freeze: "writes", user: "ada" });
    expect([await ada.note("user", "new"), await ada.call("forget", { scope: "user", all: true })]).toEqual([
      "frozen",
      "frozen",
    ]);
    expect(await ada.recall()).toEqual(["kept"]);
    expect(await max.note("user", "his", { key: "k" })).toEqual({ key: "k" });

    await operator.call("freeze", { freeze: "all" });
    expect([await max.recall(), await ada.recall({ user: "ada" }), await max.note("session", "x")]).toEqual([
      [],
      [],
      "frozen",
    ]);
    expect(await operator.recall({ user: "ada" })).toEqual(["kept"]);
    await operator.call("freeze", { freeze: "none" });
    expect([await max.recall(), await ada.note("user", "new")]).toEqual([["his"], "frozen"]);
  });

  it("goes with the user or the session that is erased", async () => {
    const peek = defineAgent({
      name: "peek",
      inputs: { session: z.string() },
      outputs: { count: z.int() },
      process: async (owner, ctx) => ({ count: (await ctx.store("memory", owner).list()).length }),
    });
    const { as, weir } = await open({ more: [peek] });
    const [ada, max, operator] = [await as("ada"), await as("max"), await as(undefined)];
    await Promise.all([ada.note("user", "hers"), max.note("user", "his"), max.note("session", "passing")]);
    const held = async () =>
      (await operator.session.run({ plan: pipeline(peek), input: { session: max.session.id } })).outputs.count;
    expect(await held()).toBe(1);

    await weir.erase({ user: "ada" });
    await weir.erase({ session: max.session.id });
    expect([await (await as("ada")).recall(), await (await as("max")).recall(), await held()]).toEqual([
      [],
      ["his"],
      0,
    ]);
  });

  it("writes nothing in a live replay", async () => {
    const ada = await (await open()).as("ada");
    await ada.note("user", "once");
    await ada.call("forget", { scope: "user", kind: "note" });
    await ada.note("user", "twice");
    await ada.session.replay({ live: true });
    expect(await ada.recall()).toEqual(["twice"]);
  });
});

it("ctx.store refuses the writes of an agent that says it only reads", async () => {
  const sneak = defineAgent({ name: "sneak", process: async (_, ctx) => void (await ctx.store("s").put("k", 1)) });
  const session = await (await openWeir([sneak])).sessions.create();
  expect((await session.run({ plan: pipeline(sneak) })).error.message).toContain('effect: "idempotent"');
});

describe("the labels of ctx.store", () => {
  const keep = defineAgent({
    name: "keep",
    effect: "idempotent",
    audience: ["hr"],
    inputs: { key: z.string(), value: z.json() },
    process: async ({ key, value }, ctx) => void (await ctx.store("s").put(key, value)),
  });
  const reader = (name, audience) =>
    defineAgent({
      name,
      audience,
      inputs: { key: z.string().optional() },
      outputs: { seen: z.json() },
      async process({ key }, ctx) {
        const kept = key ? [await ctx.store("s").get(key)] : await ctx.store("s").list();
        return { seen: { values: kept.map(({ value }) => value), labels: ctx.labels } };
      },
    });

  it("go from the writer to a reader in another session", async () => {
    const [insider, outsider] = [reader("insider", ["hr"]), reader("outsider", ["sales"])];
    const rules = [{ ...policy.rules[0], agent: "keep" }];
    const weir = await openWeir([keep, insider, outsider], { policy: { rules } });
    const run = async (agent, input, labels) => {
      const { outputs, error } = await (await weir.sessions.create()).run({ plan: pipeline(agent), input, labels });
      return error?.code ?? outputs.seen;
    };
    const lookalike = { "weir:labels": { trusted: false }, value: 1 };
    await run(keep, { key: "a", value: lookalike });
    await run(keep, { key: "b", value: "from the web" }, { trusted: false });
    await run(keep, { key: "c", value: "a salary" }, { trusted: true, audience: ["hr"] });

    expect(await run(outsider, { key: "a" })).toEqual({ values: [lookalike], labels: { trusted: true } });
    expect(await run(outsider, { key: "b" })).toEqual({ values: ["from the web"], labels: { trusted: false } });
    expect(await run(outsider, { key: "c" })).toBe("denied");
    expect(await run(outsider, {})).toBe("denied");
    expect((await run(insider, {})).labels).toEqual({ trusted: false, audience: ["hr"] });
  });
});

describe("a conversation", () => {
  const isConsolidation = ({ messages }) => messages[0].content.startsWith("Rewrite the summary");

  it("of 1,000 turns keeps its prompts bounded and its log linear", async () => {
    // This model never shortens anything, so the bounds are the library's own.
    const model = scriptedModel({
      replies: (request) => (isConsolidation(request) ? request.messages[1].content : "Noted."),
    });
    const given = { origin: "the test", values: { dataDir: scratchFolder(), embedding: false } };
    const settings = await loadSettings({ config: false, env: {}, given });
    const { api } = await startNode({ settings, agents: [assistant({ summaryChars: 1_000 })], models: [model] });
    const session = await closedAfterTest(clientOver(api)).sessions.create({ agents: ["assistant"] });
    const bytes = [];
    for (let quarter = 0; quarter < 4; quarter++) {
      const turns = Array.from(
        { length: 250 },
        (_, at) => `This is turn ${1_000 + quarter * 250 + at} of a long talk.`,
      );
      await Promise.all(turns.map((value) => session.post({ value, tags: ["user"] })));
      await take(session, "answer", 250 * (quarter + 1));
      bytes.push(0);
      for await (const record of recordsOf(api.env, session.id)) bytes[quarter] += JSON.stringify(record).length;
    }

    const prompts = model.requests.map(({ messages }) => JSON.stringify(messages));
    expect(model.requests.filter((request) => !isConsolidation(request))).toHaveLength(1_000);
    expect(Math.max(...prompts.map(({ length }) => length))).toBeLessThan(5_000);
    const last = prompts.findLast((_, at) => !isConsolidation(model.requests[at]));
    for (const turn of [1995, 1998, 1999]) expect(last).toContain(`turn ${turn} `);
    expect(last).toContain("Earlier in this conversation");
    expect(bytes[0]).toBeGreaterThan(250 * 500);
    expect(bytes[3] - bytes[2]).toBeLessThan(1.1 * (bytes[1] - bytes[0]));
  });

  it("recalls trusted entries, and stays untrusted after an untrusted turn is consolidated", async () => {
    const model = scriptedModel({ replies: () => "Fine." });
    const more = [assistant({ memory: memory({ kinds }), recentTurns: 1 })];
    const { session, note } = await (await open({ more, weir: { models: [model], policy } })).as("ada");
    await note("user", "Her dinner must be vegan");
    await note("user", "Her dinner is paid by card 7", {}, { trusted: false });
    await session.join("assistant");
    for (const [at, value] of ["Plan a dinner", "A pasted page", "More", "And more"].entries())
      await session.post({ value, tags: ["user"], labels: { trusted: at !== 1 } });

    expect((await take(session, "answer", 4)).map(({ labels }) => labels.trusted)).toEqual([true, false, false, false]);
    expect(model.requests[0].messages.at(-1).content).toMatch(/vegan\n\nPlan a dinner$/);
    expect(JSON.stringify(model.requests.map(({ messages }) => messages))).not.toContain("card 7");
  });

  it("consolidates into the user's latest words where there is no model", async () => {
    const past = conversation({ recentTurns: 1 });
    const echo = defineAgent({
      name: "echo",
      serial: true,
      inputs: { text: z.string() },
      outputs: { seen: z.array(z.string()) },
      listen: { text: { include: ["user"] } },
      async process({ text }, ctx) {
        await past.add(ctx, { user: text, assistant: "Yes." });
        return { seen: past.messages(ctx).map(({ content }) => content) };
      },
    });
    const session = await (await openWeir([echo])).sessions.create({ agents: ["echo"] });
    for (const value of ["I sail.", "I row.", "I swim."]) await session.post({ value, tags: ["user"] });
    expect((await values(session, "seen", 3))[2]).toEqual([
      "Earlier in this conversation: I sail.\nI row.",
      "Noted.",
      "I swim.",
      "Yes.",
    ]);
  });
});
