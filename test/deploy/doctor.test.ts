import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { judgeSpace } from "../../packages/cli/src/doctor/disk-checks.ts";
import { examine } from "../../packages/cli/src/doctor/examine.ts";
import { judgeTopic } from "../../packages/cli/src/doctor/judge-topic.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { Deployment } from "../support/deployment.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";
import { weirCommand } from "./programs.ts";

const [broker, mongodb] = await Promise.all((["kafka", "mongodb"] as const).map(testServer));

const settingsOf = (values: object, env = {}) =>
  loadSettings({ config: false, env, given: { origin: "the test", values: { embedding: false, ...values } } });

/** One line for each finding. */
async function doctor(values: object, env = {}) {
  const findings = await examine(settingsOf({ dataDir: scratchFolder(), ...values }, env), env);
  return findings.map(({ status, check, message }) => `${status} ${check}: ${message}`).join("\n");
}

/** Answers each request with what `answer` gives, or hangs up. */
async function serve(answer?: (url: string) => [number, object]) {
  const server = createServer((request, response) => {
    const [status, body] = answer(request.url);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  if (!answer) server.on("connection", (socket) => socket.destroy());
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${server.address().port}`;
}

describe("weir doctor", () => {
  it("exits with 0 on warnings and with 1 on a problem, and makes no data folder", async () => {
    const folder = scratchFolder();
    expect(await weirCommand(["doctor", "--data-dir", join(folder, "data")])).toMatch(/warning +chat model +None/);
    expect(readdirSync(folder)).toEqual([]);
    await expect(weirCommand(["doctor"], { WEIR_STRATEGY: "modle" })).rejects.toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/problem +settings[\s\S]+strategy \(from WEIR_STRATEGY\).+"model"/),
    });
  });

  it("reports every problem of a project at once", async () => {
    const folder = scratchFolder();
    const file = join(folder, "people.csv");
    writeFileSync(file, "name\nAda\n");
    const report = await doctor({
      dataDir: join(file, "data"),
      agents: [join(folder, "agents.ts")],
      sources: [
        { name: "people", url: file },
        { name: "gone", url: join(folder, "gone.csv") },
      ],
      policy: join(folder, "policy.yaml"),
      embedding: join(folder, "model"),
      model: join(folder, "chat.gguf"),
    });
    expect(report.match(/^problem [^:]+/gm)).toEqual(
      ["data folder", "agents", "source gone", "policy", "embedding model", "chat model"].map((it) => `problem ${it}`),
    );
    expect(report).toContain("ok source people");
  });

  it("names each server that does not answer, and shows no password", async () => {
    const host = await serve();
    const report = await doctor({
      kafka: { brokers: [host] },
      mongodb: { url: `mongodb://ada:open-sesame@${host}/weir?serverSelectionTimeoutMS=200` },
      qdrant: { url: `http://${host}` },
      sources: [{ name: "hr", url: `postgres://ada:open-sesame@${host}/hr` }],
    });
    expect(report.match(/^problem [^:]+/gm)).toEqual(
      ["Kafka", "MongoDB", "Qdrant", "source hr"].map((it) => `problem ${it}`),
    );
    expect(report).not.toContain("sesame");
  });

  it("calls each chat model itself, and not its fallback", async () => {
    const host = await serve(() => [401, { error: { message: "The key open-sesame is wrong" } }]);
    const models = {
      main: { baseUrl: `http://${host}/v1`, apiKey: "env:KEY", fallbacks: ["spare"] },
      spare: { baseUrl: `http://${host}/v1`, apiKey: "env:OTHER_KEY" },
    };
    const report = await doctor({ models, qdrant: { url: `http://${host}` } }, { KEY: "open-sesame" });
    expect(report).toMatch(/problem chat model: .*"main".*\nproblem chat model: .*OTHER_KEY is not set/);
    expect(report).toContain("Check WEIR_QDRANT_API_KEY");
    expect(report).not.toContain("sesame");
  });

  it.skipIf(!broker || !mongodb)("creates no topic, and finds what is wrong with a real one", async () => {
    const data = closedAfterTest(new Deployment({ broker, mongodb }));
    const { config: _config, ...settings } = data.settings;
    expect(await doctor(settings)).toMatch(/ok Kafka: .*first service.*\nwarning MongoDB: .*not up: agent-registry/);
    expect(await data.admin((admin) => admin.listTopics())).not.toContain(data.topic);
    const configEntries = Object.entries({
      "cleanup.policy": "compact",
      "compression.type": "zstd",
      "retention.ms": "60000",
    }).map(([name, value]) => ({ name, value }));
    await data.admin((admin) =>
      admin.createTopics({ topics: [{ topic: data.topic, configEntries }], waitForLeaders: false }),
    );
    await expect
      .poll(() => doctor(settings), { timeout: 30_000 })
      .toMatch(/compacted.*\n.*zstd.*\n.*3 replicas.*\n.*retention\.ms/);
  });

  it("judges replicas that are out of sync, and a disk that is nearly full", () => {
    const topic = (inSync: number) =>
      judgeTopic({
        topic: "t",
        brokers: 3,
        partitions: [{ replicas: 3, inSync }],
        config: { "min.insync.replicas": "2" },
      });
    expect([...topic(2), ...topic(1)].map(({ status }) => status)).toEqual(["ok", "problem"]);
    expect([2e9, 5e8, 1e6].map((bytes) => judgeSpace("/data", bytes, "").status)).toEqual(["ok", "warning", "problem"]);
  });
});

describe("a variable", () => {
  it.each([
    ["WEIR_KAFKA_BROKER", "WEIR_KAFKA_BROKERS"],
    ["WEIR_MONGO_URL", "WEIR_MONGODB_URL"],
    ["WEIR_MONGODB_URI", "WEIR_MONGODB_URL"],
    ["WEIR_DATADIR", "WEIR_DATA_DIR"],
    ["WEIR_TOKN", "WEIR_TOKEN"],
  ])("that is misspelt stops start-up: %s", async (name, nearest) => {
    const message = `${name} (from the environment) is not a setting. Did you mean "${nearest}"?`;
    await expect(settingsOf({}, { [name]: "x" })).rejects.toThrow(message);
  });

  it("of the user's own, or of Kubernetes, is let be", async () => {
    const names = ["WEIR_KEY", "WEIR_HOME", "WEIR_ROOT", "WEIR_GATEWAY_PORT", "WEIR_TEST_KAFKA_BROKERS"];
    expect(await settingsOf({}, Object.fromEntries(names.map((name) => [name, "x"])))).toMatchObject({ port: 7411 });
  });
});
