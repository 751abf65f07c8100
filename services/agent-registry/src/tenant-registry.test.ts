import { join } from "node:path";
import { AgentRegistrationSchema, agentDerive, agentResolve, agentSearch } from "@weir/messages";
import { openSqliteStore, storedVectors } from "@weir/store";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { closedAfterTest, scratchFolder } from "../../../test/support/scratch.ts";
import { TenantRegistry } from "./tenant-registry.ts";
import { MAX_USES_PER_AGENT, withObserved } from "./use-store.ts";

const TRANSLATOR = {
  name: "translator",
  description: "Translates a text",
  inputs: { text: { type: "string" }, language: { type: "string", enum: ["fr", "de"] } },
  listen: { text: { include: ["user"] }, language: { include: ["language"] } },
  properties: { tone: "plain", glossary: "none" },
  capability: "translate",
};
const CHANGED = { ...TRANSLATOR, description: "Translates a poem" };

async function setUp() {
  const store = closedAfterTest(await openSqliteStore({ path: join(scratchFolder(), "store.db") }));
  const loads = { count: 0 };
  const embedder = async () => void loads.count++;
  const liveAgents = async () => new Set(["translator"]);
  function replica(tenant = "acme") {
    const registry = new TenantRegistry({ store, vectors: storedVectors(store), embedder, liveAgents }, tenant);
    const register = (agents, hold = false) =>
      registry.agents.register(
        agents.map((agent) => AgentRegistrationSchema.parse(agent)),
        hold,
      );
    const resolve = (wanted) => registry.resolve(agentResolve.request.parse(wanted));
    const derive = (derivation) => registry.derive(agentDerive.request.parse(derivation));
    const search = async (query, filter = {}) =>
      (await registry.search(agentSearch.request.parse({ query, ...filter }))).map(({ name }) => name);
    return { registry, register, resolve, derive, search };
  }
  return { ...replica(), replica, loads, store };
}

describe("versions", () => {
  it("makes a version for a change, and none for the same agent in another order", async () => {
    const { register, resolve } = await setUp();
    const reordered = Object.fromEntries(Object.entries(TRANSLATOR).reverse());
    expect(await register([TRANSLATOR])).toEqual([{ name: "translator", version: 1, status: "created" }]);
    expect(await register([reordered])).toMatchObject([{ version: 1, status: "unchanged" }]);
    expect(await register([CHANGED])).toMatchObject([{ version: 2, status: "updated" }]);
    const { agents } = await resolve({ agents: [{ name: "translator", version: 1 }, { name: "translator" }] });
    expect(agents.map(({ description }) => description)).toEqual([TRANSLATOR.description, CHANGED.description]);
  });

  it("rolls back, and never gives a number twice, even after a removal", async () => {
    const { register, registry, resolve } = await setUp();
    await register([TRANSLATOR]);
    await expect(registry.rollbackTarget("translator")).rejects.toThrow("no version before 1");
    await register([CHANGED]);
    await registry.agents.makeCurrent("translator", await registry.rollbackTarget("translator"));
    expect(await registry.show("translator")).toMatchObject({ ...TRANSLATOR, version: 1, versions: [1, 2] });
    await registry.remove("translator");
    expect(await register([TRANSLATOR])).toMatchObject([{ version: 3, status: "created" }]);
    const { unknown } = await resolve({ agents: [{ name: "translator", version: 1 }] });
    expect(unknown).toEqual([{ kind: "version", name: "translator", version: 1 }]);
  });

  it("holds a change out of force and out of search until it is accepted", async () => {
    const { register, registry, search } = await setUp();
    await register([TRANSLATOR], true);
    expect(await register([CHANGED], true)).toMatchObject([{ version: 1, status: "held" }]);
    expect(await registry.show("translator")).toMatchObject({ ...TRANSLATOR, held: true, pending: CHANGED });
    expect(await search("poem")).toEqual([]);
    expect(await registry.agents.accept("translator")).toMatchObject({ version: 2, status: "updated" });
    expect(await registry.agents.accept("translator")).toMatchObject({ version: 2, status: "unchanged" });
    expect(await search("poem")).toEqual(["translator"]);
  });

  it.each([
    [[TRANSLATOR, CHANGED], "defined twice"],
    [[{ ...TRANSLATOR, listen: { txt: { include: ["user"] } } }], 'Did you mean "text"?'],
    [[{ name: "saved", adapter: { kind: "plan" } }], "plan:"],
  ])("writes nothing of a batch with a fault", async (agents, message) => {
    const { register, registry } = await setUp();
    await expect(register([{ name: "sound" }, ...agents])).rejects.toThrow(message);
    expect(await registry.list({})).toEqual([]);
  });
});

describe("resolving", () => {
  it("names the nearest agent and capability", async () => {
    const { register, resolve } = await setUp();
    await register([TRANSLATOR, { name: "speller" }]);
    expect((await resolve({ agents: [{ name: "translater" }], capabilities: ["translat"] })).unknown).toEqual([
      { kind: "agent", name: "translater", nearest: "translator" },
      { kind: "capability", name: "translat", nearest: "translate" },
    ]);
  });

  it("keeps a disabled agent out of capabilities and search, through a new version", async () => {
    const { register, registry, resolve, search } = await setUp();
    await register([TRANSLATOR]);
    await registry.agents.setDisabled("translator", true);
    await register([CHANGED]);
    const { agents, capabilities } = await resolve({ agents: [{ name: "translator" }], capabilities: ["translate"] });
    expect([agents[0].disabled, capabilities, await search("translate")]).toEqual([true, {}, []]);
    await registry.agents.setDisabled("translator", false);
    expect(await search("translate")).toEqual(["translator"]);
  });

  it("says which agents are live", async () => {
    const { register, registry } = await setUp();
    await register([TRANSLATOR, { name: "absent" }]);
    expect((await registry.list({})).map(({ name, live }) => [name, live])).toEqual([
      ["absent", false],
      ["translator", true],
    ]);
  });
});

describe("deriving and removing", () => {
  const french = { name: "french", base: "translator", inputs: { language: "fr" }, properties: { tone: "warm" } };

  it("pins the base, and takes the fixed input away", async () => {
    const { register, registry, derive } = await setUp();
    await register([TRANSLATOR]);
    await derive(french);
    await register([CHANGED]);
    const { inputs, listen, properties, adapter } = await registry.show("french");
    expect([Object.keys(inputs), Object.keys(listen)]).toEqual([["text"], ["text"]]);
    expect(properties).toEqual({ tone: "warm", glossary: "none" });
    expect(adapter).toMatchObject({ kind: "derived", base: "translator", version: 1, inputs: { language: "fr" } });
  });

  it.each([
    [{ inputs: { langauge: "fr" } }, 'Did you mean "language"?'],
    [{ inputs: { language: "xx" } }, 'The value for "language" is not valid'],
    [{ name: "translator" }, "needs another name"],
    [{ version: 7 }, "has no version 7"],
  ])("refuses %j", async (fault, message) => {
    const { register, derive } = await setUp();
    await register([TRANSLATOR]);
    await expect(derive({ ...french, ...fault })).rejects.toThrow(message);
  });

  it("says which plans and agents use an agent before it goes", async () => {
    const { register, registry, derive } = await setUp();
    const plan = { steps: { one: { agent: "translator" } } };
    await register([TRANSLATOR, { name: "weekly", adapter: { kind: "plan", plan } }]);
    await derive(french);
    await expect(registry.checkRemoval("translator", false)).rejects.toThrow("is used by french, weekly");
    expect(await registry.checkRemoval("translator", true)).toEqual(["french", "weekly"]);
  });
});

describe("search", () => {
  it("loads the embedding model for a search, and for nothing else", async () => {
    const { register, registry, resolve, search, loads } = await setUp();
    await register([TRANSLATOR]);
    await registry.observe([{ agent: "translator", request: "Say it in French" }], { strict: true });
    await resolve({ agents: [{ name: "translator" }] });
    expect(loads.count).toBe(0);
    await search("French");
    expect(loads.count).toBeGreaterThan(0);
  });

  it("filters, and reads the fields inside a port", async () => {
    const { register, search } = await setUp();
    const inputs = { body: { type: "object", properties: { vin: { description: "A chassis number" } } } };
    await register([
      { name: "cheap", inputs, owner: "ops" },
      { name: "dear", inputs, maxCostUsd: 2, effect: "once" },
    ]);
    expect(await search("chassis", { maxCostUsd: 1 })).toEqual(["cheap"]);
    expect(await search("chassis", { effect: "once" })).toEqual(["dear"]);
    expect(await search("chassis", { owner: "sales" })).toEqual([]);
  });

  it("learns a request, withdraws it when it is judged bad, and forgets it with the agent", async () => {
    const { register, registry, search } = await setUp();
    const observe = (quality) => registry.observe([{ agent: "translator", request: "Klingon", quality }], {});
    await register([TRANSLATOR]);
    expect(await search("Klingon")).toEqual([]);
    await observe();
    expect(await search("Klingon")).toEqual(["translator"]);
    await observe(0);
    expect(await search("Klingon")).toEqual([]);
    await observe(1);
    await registry.remove("translator");
    await register([TRANSLATOR]);
    expect(await search("Klingon")).toEqual([]);
  });

  it("keeps the newest requests", () => {
    const observations = Array.from({ length: MAX_USES_PER_AGENT }, (_, i) => ({ agent: "a", request: `new ${i}` }));
    expect(withObserved(["old"], observations)).toEqual(observations.map(({ request }) => request));
  });
});

describe("replicas and tenants", () => {
  it("keeps tenants apart, whatever their names hold", async () => {
    const { replica } = await setUp();
    await replica("a").register([{ name: "b/c" }]);
    await replica("a/b").register([{ name: "d" }]);
    expect((await replica("a").registry.list({})).map(({ name }) => name)).toEqual(["b/c"]);
    expect((await replica("a/b").registry.list({})).map(({ name }) => name)).toEqual(["d"]);
  });

  it("loses no request that replicas learn at once", async () => {
    const { register, registry, replica } = await setUp();
    await register([TRANSLATOR]);
    const observe = (_, i) => replica().registry.observe([{ agent: "translator", request: `request ${i}` }], {});
    await Promise.all(Array.from({ length: 12 }, observe));
    expect((await registry.show("translator")).uses).toBe(12);
  });

  it("shows a replica a write whose first attempt died before announcing it", async () => {
    const { registry, replica, store } = await setUp();
    await registry.list({});
    const dying = (name) => ({ ...store.collection(name), putIf: () => Promise.reject(new Error("killed")) });
    const first = new TenantRegistry({ store: { collection: dying } }, "acme");
    await expect(first.agents.register([AgentRegistrationSchema.parse(TRANSLATOR)], false)).rejects.toThrow("killed");
    await replica().register([TRANSLATOR]);
    expect(await registry.list({})).toMatchObject([{ name: "translator", version: 1 }]);
  });

  it("brings a replica up to date however far behind it is", async () => {
    const { replica } = await setUp();
    const step = fc.record({ count: fc.integer({ min: 1, max: 40 }), remove: fc.boolean(), look: fc.boolean() });
    let run = 0;
    const property = fc.asyncProperty(fc.array(step, { maxLength: 6 }), async (steps) => {
      const tenant = `t${run++}`;
      const [writer, reader] = [replica(tenant), replica(tenant)];
      for (const [i, { count, remove, look }] of steps.entries()) {
        await writer.register(Array.from({ length: count }, (_, n) => ({ name: `a${n}`, description: `${i}` })));
        if (remove) await writer.registry.remove("a0");
        if (look) await reader.registry.list({});
      }
      expect(await reader.registry.list({})).toEqual(await replica(tenant).registry.list({}));
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});
