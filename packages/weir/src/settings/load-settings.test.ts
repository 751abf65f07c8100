import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { loadSettings } from "./load-settings.ts";

it("resolves a file's paths against its folder, and leaves URLs and names of models alone", async () => {
  const folder = mkdtempSync(join(tmpdir(), "weir-settings-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const values = {
    agents: ["agents.ts"],
    policy: "policy.yaml",
    sources: [
      { name: "sales", url: "data/sales.csv" },
      { name: "shop", url: "postgres://db/shop" },
    ],
    model: "openai/gpt-5",
    reranker: "./reranker",
    models: { "my/local": { model: "small.gguf" } },
    kafka: { brokers: ["kafka:9092"], prefix: "weir", ssl: { ca: "ca.pem" } },
  };
  const config = join(folder, "weir.yaml");
  writeFileSync(config, JSON.stringify(values));
  expect(await loadSettings({ config, env: {}, given: { origin: "flags", values: {} } })).toMatchObject({
    dataDir: join(folder, ".weir"),
    agents: [join(folder, "agents.ts")],
    policy: join(folder, "policy.yaml"),
    sources: [{ url: join(folder, "data/sales.csv") }, { url: "postgres://db/shop" }],
    model: "openai/gpt-5",
    reranker: join(folder, "reranker"),
    models: { "my/local": { model: join(folder, "small.gguf") } },
    kafka: { brokers: ["kafka:9092"], prefix: "weir", ssl: { ca: join(folder, "ca.pem") } },
  });
});
