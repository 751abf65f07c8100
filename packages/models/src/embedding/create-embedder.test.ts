import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { realEmbedder } from "../../../../test/support/embedder.ts";
import { scratchFolder } from "../../../../test/support/scratch.ts";
import { createEmbedder, DEFAULT_EMBEDDING_MODEL } from "./create-embedder.ts";
import { modelFiles } from "./model-files.ts";
import { pool } from "./pooling.ts";

const model = await realEmbedder();
const { folder } = modelFiles({ model: DEFAULT_EMBEDDING_MODEL });

async function hub(answer) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    answer(request.url.replace("/acme/mini/resolve/main/", ""), response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { asked, env: { HF_HUB_DOWNLOAD_TIMEOUT: "60", HF_ENDPOINT: `http://127.0.0.1:${server.address().port}/` } };
}

function open(options) {
  const warnings = [];
  const cacheDir = options.cacheDir ?? scratchFolder();
  const logger = { info() {}, warn: (message) => warnings.push(message) };
  return { warnings, cacheDir, load: createEmbedder({ model: "acme/mini", ...options, cacheDir, logger }) };
}

const filesIn = (dir) => readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());

describe("where the model cannot be had", () => {
  it.each([
    ["refuses", /answered 403/, (_, response) => response.writeHead(403).end()],
    ["lacks the model", /has no tokenizer\.json/, (_, response) => response.writeHead(404).end()],
    ["is a sign-in page", /web page/, (_, response) => response.setHeader("content-type", "text/html").end("<p>")],
    ["sends rubbish", /could not be loaded/, (_, response) => response.end("rubbish")],
    [
      "hangs up midway",
      /could not be downloaded/,
      (_, response) => response.writeHead(200, { "content-length": 999 }).write("{", () => response.destroy()),
    ],
  ])("warns once and keeps nothing when the hub %s", async (_, cause, answer) => {
    const { env, asked } = await hub(answer);
    const { load, warnings, cacheDir } = open({ env });
    expect(asked).toEqual([]);
    expect([await load(), await load()]).toEqual([undefined, undefined]);
    expect(warnings).toEqual([expect.stringMatching(cause)]);
    expect(warnings[0]).toMatch(/^Search goes by words alone/);
    expect(asked).toHaveLength(1);
    expect(filesIn(cacheDir)).toEqual([]);
  });

  it("gives up on a silent hub", async () => {
    const { env } = await hub(() => {});
    const { load, warnings } = open({ env: { ...env, HF_HUB_DOWNLOAD_TIMEOUT: "0.2" } });
    expect(await load()).toBeUndefined();
    expect(warnings[0]).toContain("no answer for 0.2 s");
  });

  it("asks nothing under HF_HUB_OFFLINE", async () => {
    const { env, asked } = await hub(() => {});
    expect(await open({ env: { ...env, HF_HUB_OFFLINE: "1" } }).load()).toBeUndefined();
    expect(asked).toEqual([]);
  });

  it("leaves a user's own folder as it is", async () => {
    const own = scratchFolder();
    const { load, warnings } = open({ model: own });
    expect(await load()).toBeUndefined();
    expect(warnings[0]).toContain("has no tokenizer.json");
    expect(existsSync(own)).toBe(true);
  });
});

describe.skipIf(!model)("the default model", () => {
  it("downloads once, and is the same model from the cache or a folder", async () => {
    const { env, asked } = await hub((file, response) =>
      existsSync(join(folder, file)) ? response.end(readFileSync(join(folder, file))) : response.writeHead(404).end(),
    );
    const { load, cacheDir } = open({ env });
    expect((await load()).id).toBe(model.id);
    expect((await open({ env, cacheDir }).load()).id).toBe(model.id);
    expect((await open({ env, model: folder }).load()).id).toBe(model.id);
    expect(asked).toHaveLength(4);
  });

  it("is pooled as its config asks, under an id of its own, or refused", async () => {
    const pooledBy = async (mode) => {
      const config = JSON.stringify({ pooling_mode_mean_tokens: false, [`pooling_mode_${mode}`]: true });
      const { env } = await hub((file, response) =>
        response.end(file.startsWith("1_Pooling") ? config : readFileSync(join(folder, file))),
      );
      return open({ env });
    };
    const cls = await (await pooledBy("cls_token")).load();
    expect(cls.id).not.toBe(model.id);
    expect(await cls.embed(["a red door"])).not.toEqual(await model.embed(["a red door"]));
    const { load, warnings } = await pooledBy("max_tokens");
    expect(await load()).toBeUndefined();
    expect(warnings[0]).toContain("asks for max pooling");
  });

  it("gives a text the same unit vector whatever is embedded with it", async () => {
    const [alone] = await model.embed(["a red door"]);
    const batch = await model.embed(["", "a very long text ".repeat(5000), "a red door"]);
    expect(batch[2]).toEqual(alone);
    for (const vector of batch) expect(Math.hypot(...vector)).toBeCloseTo(1);
  });
});

it.each([
  ["cls", [1, 0]],
  ["lasttoken", [0, 1]],
  ["mean", [0.6, 0.8]],
])("pools two tokens by %s", (pooling, vector) => {
  expect(pool(Float32Array.of(3, 0, 0, 4), 2, pooling)).toEqual(Float32Array.from(vector));
});
