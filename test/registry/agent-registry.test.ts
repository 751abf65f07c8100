import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createWeir, defineAgent, z } from "weir";
import { agentsInFile } from "../../packages/adapters/src/agent-file.ts";
import { evaluateSearch } from "../../packages/eval/src/search/evaluate-search.ts";
import { readSearchSet } from "../../packages/eval/src/search/search-set.ts";
import { folderOfJsonLines } from "../support/json-lines.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

const greeter = defineAgent({
  name: "greeter",
  description: "Greets a person",
  inputs: { person: z.string(), language: z.string() },
  outputs: { greeting: z.string() },
  process: ({ person, language }) => ({ greeting: `${language === "fr" ? "Bonjour" : "Hello"}, ${person}` }),
});

const start = (dataDir) => createWeir({ dataDir, agents: [greeter], embedding: false, config: false });
const open = async (dataDir = scratchFolder()) => closedAfterTest(await start(dataDir));

async function runAlone(weir, agent, inputs) {
  const session = await weir.sessions.create({});
  return session.run({ plan: { steps: { one: { agent, inputs } }, outputs: { text: { from: "one.greeting" } } } });
}

describe("the agent registry", () => {
  it("keeps versions and what it learned across a restart", async () => {
    const dataDir = scratchFolder();
    const first = await start(dataDir);
    await first.agents.observe([{ agent: "greeter", request: "Welcome the newcomer", costUsd: 0.01, quality: 1 }]);
    await first.close();
    const weir = await open(dataDir);
    expect(await weir.agents.show({ name: "greeter" })).toMatchObject({ versions: [1], live: true, uses: 1 });
    expect(await weir.agents.search({ query: "newcomer" })).toMatchObject([{ name: "greeter" }]);
  });

  it("refuses observations of an unknown agent, and learns none of them", async () => {
    const weir = await open();
    const observing = weir.agents.observe([{ agent: "greeter", request: "Say hi" }, { agent: "greter" }]);
    await expect(observing).rejects.toMatchObject({
      code: "not_found",
      message: expect.stringContaining('"greeter"?'),
    });
    expect((await weir.agents.show({ name: "greeter" })).uses).toBe(0);
  });

  it("learns a request from a run that ended well", async () => {
    const weir = await open();
    const session = await weir.sessions.create({});
    expect(await session.ask({ request: 'Greet the person "Ada" in the language "fr"' })).toMatchObject({
      status: "done",
    });
    await expect.poll(async () => (await weir.agents.show({ name: "greeter" })).uses, { timeout: 20_000 }).toBe(1);
  });

  it("runs a derived agent until it is disabled, and guards its base", async () => {
    const weir = await open();
    await weir.agents.derive({ name: "french", base: "greeter", inputs: { language: "fr" } });
    const run = () => runAlone(weir, "french", { person: { value: "Ada" } });
    expect(await run()).toMatchObject({ status: "done", outputs: { text: "Bonjour, Ada" } });
    await expect(weir.agents.remove({ name: "greeter" })).rejects.toMatchObject({ code: "in_use" });
    await weir.agents.disable({ name: "french" });
    await expect(run()).rejects.toThrow(/disabled/);
    expect(await weir.agents.remove({ name: "french" })).toEqual({ name: "french", usedBy: [] });
  });

  it("refuses a secret in an adapter before it reaches the disk", async () => {
    const dataDir = scratchFolder();
    const weir = await start(dataDir);
    const adapter = (secret) => ({
      kind: "http",
      method: "POST",
      url: "http://127.0.0.1/",
      auth: [{ kind: "bearer", secret }],
    });
    const register = (secret) => weir.agents.register([{ name: "billing", adapter: adapter(secret) }]);
    await expect(register("hunter2")).rejects.toMatchObject({ code: "invalid_agent" });
    await register("env:BILLING_TOKEN");
    await weir.close();
    const files = readdirSync(dataDir, { withFileTypes: true }).filter((entry) => entry.isFile());
    const disk = files.map(({ name }) => readFileSync(join(dataDir, name), "latin1")).join("");
    expect([disk.includes("env:BILLING_TOKEN"), disk.includes("hunter2")]).toEqual([true, false]);
  });

  it("takes what it shows as a file of agents, and changes nothing", async () => {
    const weir = await open();
    const shown = JSON.parse(JSON.stringify(await weir.agents.list()));
    const changes = await weir.agents.register(agentsInFile(shown, "agents.json"));
    expect(changes).toContainEqual({ name: "greeter", version: 1, status: "unchanged" });
  });

  it("is measured by its hits and its misses", async () => {
    const catalog = [{ name: "tides" }, { name: "stars" }];
    const cases = ["tides", "stars"].map((query) => ({ query, relevant: ["tides"] }));
    const set = await readSearchSet(folderOfJsonLines({ catalog, dev: cases }));
    const report = await evaluateSearch(await open(), set, { uses: 0, heldOut: 1, seed: "1" });
    expect(report).toMatchObject({ queries: 2, recallAt5: 0.5, ndcgAt5: 0.5 });
  });
});

it.each([
  [null, "agents.yaml holds no agents"],
  [
    [{ name: "a" }, { name: "b", descripton: "x" }],
    'agent 2 ("b") has the unknown field "descripton". Did you mean "description"?',
  ],
  [{ agents: [{ name: "a", retries: -1 }] }, 'agents.yaml: agent 1 ("a") is not valid. retries:'],
])("names the fault in the file of agents %j", (data, message) => {
  expect(() => agentsInFile(data, "agents.yaml")).toThrow(message);
});
