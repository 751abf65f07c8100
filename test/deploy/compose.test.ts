import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "weir";
import { parse } from "yaml";
import { Deployment } from "../support/deployment.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";
import { BUILT_CLI, ownAddress } from "./pod-process.ts";
import { ROOT, weirCommand } from "./programs.ts";

const [broker, mongodb, qdrant] = await Promise.all((["kafka", "mongodb", "qdrant"] as const).map(testServer));
const TOKEN = "the-operators-token";

it.skipIf(!broker || !mongodb || !qdrant)("the Compose file's commands, as processes, answer a request", async () => {
  const data = closedAfterTest(new Deployment({ broker, mongodb }));
  const { services } = parse(readFileSync(join(ROOT, "deploy/compose.yaml"), "utf8"), { merge: true });
  const servers = {
    WEIR_KAFKA_BROKERS: broker,
    WEIR_KAFKA_PREFIX: data.name,
    WEIR_KAFKA_PARTITIONS: "2",
    WEIR_MONGODB_URL: data.settings.mongodb.url,
    WEIR_QDRANT_URL: qdrant,
    WEIR_QDRANT_PREFIX: data.name,
  };

  async function start({ command, environment }) {
    const own = Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== null));
    const env = { ...own, ...servers, WEIR_HOST: ownAddress(), WEIR_TOKEN: own.WEIR_TOKEN && TOKEN };
    const args = command.map((arg) => arg.replace("/opt/weir/", ROOT));
    const child = spawn(process.execPath, [BUILT_CLI, ...args], {
      cwd: data.dir,
      env: { ...env, WEIR_EMBEDDING: "off", WEIR_SECRET_KEY: own.WEIR_SECRET_KEY && "k".repeat(32) },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child.stdout, "data");
    return `http://${env.WEIR_HOST}:7411`;
  }

  const [url] = await Promise.all([services.gateway, services.services, services["agent-factory"]].map(start));
  const session = await closedAfterTest(connect({ url, token: TOKEN })).sessions.create();
  expect(Object.values((await session.ask({ request: "Greet Ada in French" })).outputs)).toEqual(["Bonjour, Ada"]);

  const { findings } = JSON.parse(await weirCommand(["doctor", "--json"], servers));
  expect(findings.filter(({ check }) => /Kafka|MongoDB|Qdrant/.test(check))).toMatchObject([
    { status: "warning", message: expect.stringContaining("3 replicas") },
    { status: "ok", message: expect.stringContaining("are up") },
    { status: "ok" },
  ]);
  expect(await weirCommand(["doctor", "--url", url], { WEIR_TOKEN: TOKEN })).toMatch(/ok +gateway/);
  await expect(weirCommand(["doctor", "--url", url], { WEIR_TOKEN: "another" })).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/problem +gateway +The key or token is unknown/),
  });
});
