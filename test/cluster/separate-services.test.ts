import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { MongoClient } from "mongodb";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { connect, type Weir } from "weir";
import { copyExample } from "../../packages/cli/src/copy-example.ts";
import { mongodbRole } from "../../packages/weir/src/node/mongodb-role.ts";
import { SERVICE_NAMES } from "../../packages/weir/src/node/services.ts";
import { CLI, Deployment, type Served } from "../support/deployment.ts";
import { mayOwn, type OwnServer, ownServer } from "../support/own-server.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";

const broker = await testServer("kafka");
const REQUEST = "I am looking for a data scientist position in SF bay area.";
const SERVICES = [...SERVICE_NAMES, "gateway"] as const;
const PASSWORD = "weir-test";

async function weirCommand(...args: string[]) {
  const env = { ...process.env, WEIR_EMBEDDING: "false" };
  return (await promisify(execFile)(process.execPath, [...CLI, ...args], { env })).stdout;
}

async function ask(weir: Weir) {
  const session = await weir.sessions.create({ application: "job-search" });
  return session.ask({ request: REQUEST, onMissing: "fail" });
}

describe.skipIf(!broker || !mayOwn("mongodb"))("each service in a process of its own", { timeout: 300_000 }, () => {
  let mongodb: OwnServer;
  let deployment: Deployment;
  const served = new Map<string, Served>();

  const config = () => join(deployment.dir, "example/weir.yaml");
  const login = (user: string, path: string) => `${mongodb.address.replace("//", `//${user}:${PASSWORD}@`)}/${path}`;
  const serve = (service: string, ...more: string[]) =>
    deployment.serve([service, "--config", config(), ...more], { WEIR_MONGODB_URL: login(service, deployment.name) });
  const throughGateway = async () => closedAfterTest(await connect({ url: await served.get("gateway").ready }));

  async function as<T>(url: string, use: (client: MongoClient) => Promise<T>) {
    const client = new MongoClient(url);
    return use(client).finally(() => client.close());
  }

  beforeAll(async () => {
    mongodb = await ownServer("mongodb", { args: ["--auth"] });
    await as(mongodb.address, (client) =>
      client.db("admin").command({ createUser: "root", pwd: PASSWORD, roles: ["root"] }),
    );
    deployment = new Deployment({ broker, mongodb: login("root", "?authSource=admin"), sessionTimeoutMs: 20_000 });
    await as(deployment.settings.mongodb.url, async (client) => {
      for (const service of SERVICES) {
        const role = mongodbRole([service], deployment.name);
        await client.db().command(role);
        await client.db().command({ createUser: service, pwd: PASSWORD, roles: [role.createRole] });
      }
    });
    await copyExample("yourjourney", join(deployment.dir, "example"));
    // The others register their agents with it as they start.
    served.set("agent-registry", serve("agent-registry"));
    await served.get("agent-registry").ready;
    for (const service of SERVICES) if (!served.has(service)) served.set(service, serve(service));
    await Promise.all([...served.values()].map(({ ready }) => ready));
  }, 300_000);

  afterAll(async () => {
    await deployment?.close();
    await mongodb?.remove();
  });

  it("gives the running example the same matches as one process does", async () => {
    const alone = JSON.parse(await weirCommand("demo", "--json"));
    expect(alone.outputs.text).toMatch(/open jobs match/);
    const spread = await ask(await throughGateway());
    expect([spread.status, spread.outputs]).toEqual(["done", alone.outputs]);
    for (const [service, { stderr }] of served) expect(stderr, service).not.toMatch(/does not allow/);
    expect(await Promise.all([...served.values()].map((process) => process.health()))).toEqual(SERVICES.map(() => 200));
  });

  it("shows a change of a registry to the very next request, although the planners hold leases", async () => {
    const weir = await throughGateway();
    const url = join(deployment.dir, "depots.csv");
    writeFileSync(url, "id,city\n1,Lille\n");
    const count = () =>
      weir.query({ sql: "SELECT count(*) FROM depots" }).then(
        ({ rows }) => rows[0][0],
        ({ code }) => code,
      );
    expect(await count()).toBe("not_found");
    await weir.sources.add({ name: "depots", url });
    expect(await count()).toBe(1);
    await weir.sources.remove("depots");
    expect(await count()).toBe("not_found");

    const planned = () =>
      weir.plan({ request: "Water the ferns" }).then(
        ({ plan }) => Object.keys(plan.steps),
        ({ code }) => code,
      );
    expect(await planned()).not.toEqual(["water-ferns"]);
    await weir.agents.register([
      { name: "water-ferns", description: "Waters the ferns", outputs: { litres: { type: "number" } } },
    ]);
    expect(await planned()).toEqual(["water-ferns"]);
  });

  it("lets no service touch another's collections", async () => {
    for (const service of SERVICES) {
      await as(login(service, deployment.name), async (client) => {
        for (const other of SERVICE_NAMES.filter((name) => name !== service)) {
          const theirs = client.db().collection(other);
          await expect(theirs.insertOne({})).rejects.toMatchObject({ codeName: "Unauthorized" });
          // Every process reads sessions from the archive.
          if (other !== "archiver") await expect(theirs.findOne()).rejects.toMatchObject({ codeName: "Unauthorized" });
        }
      });
    }
  });

  it("runs a user's agent in the optimizer's place", async () => {
    const builtIn = served.get("optimizer");
    builtIn.signal("SIGTERM");
    expect(await builtIn.exited).toBe(0);
    await serve("optimizer", "--agents", "test/cluster/own-optimizer.ts").ready;
    const run = await ask(await throughGateway());
    expect(run).toMatchObject({ status: "done", projection: { latencyMs: 4242 } });
    expect(run.outputs.text).toMatch(/open jobs match/);
  });
});

it("prints a service's role, and says what is wrong with a service's name or the settings", async () => {
  const role = JSON.parse(await weirCommand("serve", "optimizer", "--mongodb-role", "weir"));
  expect(role).toEqual(mongodbRole(["optimizer"], "weir"));
  await expect(weirCommand("serve", "optimiser")).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "optimizer"'),
  });
  await expect(weirCommand("serve", "optimizer")).rejects.toThrow(/Set WEIR_KAFKA_BROKERS and WEIR_MONGODB_URL/);
});
