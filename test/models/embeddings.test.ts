import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEmbedder } from "@weir/models";
import { openSqliteStore } from "@weir/store";
import { describe, expect, it } from "vitest";
import { localServer } from "../adapters/support/local-server.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { providerOf } from "./providers.ts";
import { checkAwsAuthorization } from "./stand-ins/bedrock.ts";
import { KEY, tokensIn } from "./stand-ins/stand-in.ts";
import { weirWith } from "./support.ts";

const TOPICS = [/rain|weather|umbrella/i, /hotel|room|sleep/i];
/** Not of unit length, as Gemini's shorter vectors are not. */
const vectorOf = (text) => [...TOPICS.map((topic) => (topic.test(text) ? 3 : 0)), 0.1];
const tokensOf = (texts) => texts.reduce((sum, text) => sum + tokensIn(text), 0);

/** OpenAI's, Gemini's and Bedrock's embedding APIs, with their limits on a batch. */
async function embeddingServer() {
  const state = { batches: [], isDown: false };
  const server = await localServer((request, response) => {
    const { input, requests, content, inputText } = JSON.parse(request.body);
    const contents = requests?.map((one) => one.content) ?? (content && [content]);
    const texts = input ?? contents?.map(({ parts }) => parts[0].text) ?? [inputText];
    const isValid = texts.length <= 100 && texts.every((text) => text && tokensIn(text) <= 2048);
    if (state.isDown || !isValid) return void response.writeHead(isValid ? 503 : 400).end("Not now");
    if (inputText) checkAwsAuthorization(request);
    state.batches.push(texts);
    const data = texts.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse();
    if (input) return { data, usage: { prompt_tokens: tokensOf(texts) } };
    if (inputText) return { embedding: vectorOf(inputText), inputTextTokenCount: tokensOf(texts) };
    const embeddings = texts.map((text) => ({ values: vectorOf(text) }));
    return requests ? { embeddings } : { embedding: embeddings[0] };
  });
  return Object.assign(state, server);
}

const agents = [
  { name: "forecast", description: "Gives the weather", inputs: {}, outputs: {} },
  { name: "booking", description: "Reserves a hotel", inputs: {}, outputs: {} },
];
const atOpenAi = ({ url }) => providerOf("gpt-5").env(url, KEY);
const logger = { info() {}, warn() {} };

describe("an embedding server", () => {
  it.each([
    ["openai/text-embedding-3-small", "gpt-5", 2],
    ["google/gemini-embedding-001", "google/gemini-2.5-pro", 2],
    ["bedrock/amazon.titan-embed-text-v2:0", "bedrock/global.anthropic.claude-sonnet-4-5-20250929-v1:0", 120],
  ])("gives %s's vectors in order, of unit length, in batches and at a price", async (model, like, requests) => {
    const server = await embeddingServer();
    const costs = [];
    const onUsage = ({ costUsd }) => costs.push(costUsd);
    const embedder = await createEmbedder({ model, env: providerOf(like).env(server.url, KEY), logger, onUsage })(
      "catalog",
    );
    const texts = ["", "語".repeat(9000), ...Array.from({ length: 118 }, (_, at) => (at % 2 ? "a room" : "rain"))];
    const vectors = await embedder.embed(texts);
    expect(vectors.slice(2).map(([weather]) => weather > 0.99)).toEqual(texts.slice(2).map((text) => text === "rain"));
    expect(Math.hypot(...vectors[3])).toBeCloseTo(1, 5);
    expect(server.batches).toHaveLength(1 + requests);
    expect(costs.filter((cost) => cost > 0)).toHaveLength(1 + requests);
  });

  it("is sent what sources hold only where its audience is everyone", async () => {
    const server = await embeddingServer();
    const model = { baseUrl: server.url, model: "house" };
    const options = { env: { HF_HUB_OFFLINE: "1" }, cacheDir: scratchFolder(), logger };
    expect(await createEmbedder({ ...options, model })()).toBeUndefined();
    expect(server.requests).toEqual([]);
    expect(await createEmbedder({ ...options, model: { ...model, audience: ["*"] } })()).toMatchObject({
      dimensions: 3,
    });
  });

  it("ranks a search, and its use is in the usage report", async () => {
    const server = await embeddingServer();
    const weir = await weirWith(atOpenAi(server), { embedding: "openai/text-embedding-3-small" });
    await weir.agents.register(agents);
    expect((await weir.agents.search({ query: "somewhere to sleep" }))[0].name).toBe("booking");
    const tokens = tokensOf(server.batches.flat());
    await expect
      .poll(async () => (await weir.usage()).models, { timeout: 20_000 })
      .toMatchObject([{ name: "text-embedding-3-small", tokens, costUsd: expect.closeTo(tokens * 0.02e-6, 9) }]);
  });

  it("fails a search with its cause while it is down, and serves the next", async () => {
    const server = await embeddingServer();
    const weir = await weirWith({}, { embedding: { baseUrl: server.url, model: "house", retries: 0 } });
    await weir.agents.register(agents);
    server.isDown = true;
    await expect(weir.agents.search({ query: "umbrella" })).rejects.toThrow("did not answer: Not now");
    server.isDown = false;
    expect((await weir.agents.search({ query: "umbrella" }))[0].name).toBe("forecast");
  });

  it("replaces the stored vectors of the model before it, of agents and of documents", async () => {
    const [server, dataDir, folder] = [await embeddingServer(), scratchFolder(), scratchFolder()];
    writeFileSync(join(folder, "travel.md"), "# Travel\n\nBook your hotel early.\n");
    const indexes = [];
    for (const model of ["first", "second"]) {
      const weir = await weirWith({}, { dataDir, embedding: { baseUrl: server.url, model, audience: ["*"] } });
      await weir.agents.register(agents);
      await weir.agents.search({ query: "umbrella" });
      await (model === "first" ? weir.sources.add({ name: "guide", url: folder }) : weir.sources.sync());
      await weir.close();
      const store = closedAfterTest(await openSqliteStore({ path: join(dataDir, "store.sqlite") }));
      const names = await store.collections();
      indexes.push(names.filter((name) => /^(agent-registry|data-planner).*vectors-3$/.test(name)));
      expect(await store.collection("data-planner.passages").list()).toHaveLength(1);
    }
    expect(indexes.map(({ length }) => length)).toEqual([2, 2]);
    expect(new Set(indexes.flat()).size).toBe(4);
  });
});
