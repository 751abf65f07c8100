import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { connect, type Weir } from "weir";
import { parse } from "yaml";
import { copyExample } from "../../packages/cli/src/copy-example.ts";
import { ORDER_PLAN } from "../chaos/customers.ts";
import { Deployment } from "../support/deployment.ts";
import { testServer, testTool } from "../support/servers.ts";
import { Namespace } from "./namespace.ts";
import { BUILT_CLI } from "./pod-process.ts";
import { ProcessNode } from "./process-node.ts";
import { ROOT, run } from "./programs.ts";

const [kubeconfig, broker, mongodb] = await Promise.all((["kubernetes", "kafka", "mongodb"] as const).map(testServer));
const helm = testTool("helm");

const TIMEOUT_MS = 400_000;
const TOKEN = "the-operators-token";
const REQUEST = "I am looking for a data scientist position in SF bay area.";
const AGENTS = "registry.example.com/agents";
const CUSTOMERS = 4;

const eventually = <T>(assert: () => T | Promise<T>) => vi.waitFor(assert, { timeout: 120_000, interval: 250 });

describe.skipIf(!kubeconfig || !helm || !broker || !mongodb)("a release of the chart", { timeout: TIMEOUT_MS }, () => {
  let data: Deployment;
  let namespace: Namespace;
  let node: ProcessNode;
  let url: string;
  let weir: Weir;

  const payments = () => join(data.dir, "payments");
  const cli = (...args: string[]) => run(process.execPath, [BUILT_CLI, "--url", url, ...args], { WEIR_TOKEN: TOKEN });
  const counter = () => namespace.call("GET", "deployments/weir-agent-word-counter");
  const podOf = (component: string) =>
    node.running.find(({ pod }) => pod.metadata.labels["app.kubernetes.io/component"] === component);

  function variablesOf(image: string) {
    const modules = { orders: "test/chaos/agents.ts", counter: "deploy/agent-factory/agents.ts" };
    const module = modules[/agents\/(\w+)/.exec(image)?.[1]];
    return { CHAOS_PAYMENTS: payments(), ...(module && { WEIR_AGENTS: join(ROOT, module) }) };
  }

  function valuesAt(version: number) {
    const example = join(data.dir, "example");
    const { agents, sources, applications } = parse(readFileSync(join(example, "weir.yaml"), "utf8"));
    return {
      image: `registry.example.com/weir:${version}`,
      kafka: { brokers: [broker], prefix: data.name, partitions: 6 },
      mongodb: { existingSecret: "mongodb" },
      operatorToken: { existingSecret: "operator" },
      config: {
        embedding: false,
        kafka: { sessionTimeoutMs: 30_000 },
        gateway: { requestsPerSecond: 100 * version },
        sources: sources.map((source) => ({ ...source, url: join(example, source.url) })),
        applications,
      },
      defaults: { replicas: 1, env: [{ name: "POD", valueFrom: { fieldRef: { fieldPath: "metadata.name" } } }] },
      services: { gateway: { preStopSeconds: 1 } },
      factories: [
        { name: "journey", agents: agents.map((path) => join(example, path)) },
        { name: "orders", image: `${AGENTS}/orders:${version}` },
        { name: "scorer", only: ["scorer"] },
      ],
      reconciler: { enabled: true, imagePrefixes: [AGENTS], intervalMs: 500 },
    };
  }

  const secretKey = async () => atob((await namespace.call("GET", "secrets/weir-secret-key")).data.key);

  async function askForJobs() {
    const session = await weir.sessions.create({ application: "job-search" });
    return session.ask({ request: REQUEST, onMissing: "fail" });
  }

  async function runAlone(agent: string, output: string, text: string) {
    const steps = { only: { agent, inputs: { text: { value: text } } } };
    return (await weir.sessions.create()).run({ plan: { steps, outputs: { it: { from: `only.${output}` } } } });
  }

  beforeAll(async () => {
    data = new Deployment({ broker, mongodb });
    namespace = new Namespace({ kubeconfig, helm, dir: data.dir });
    await Promise.all([namespace.create(), copyExample("yourjourney", join(data.dir, "example"))]);
    const secrets = { mongodb: { url: data.settings.mongodb.url }, operator: { token: TOKEN } };
    for (const [name, stringData] of Object.entries(secrets))
      await namespace.call("POST", "secrets", { metadata: { name }, stringData });
    node = new ProcessNode(namespace, data.dir, variablesOf);
    await namespace.helm(["install", "weir", "helm/weir", "--wait"], valuesAt(1)).catch((cause) => {
      throw new Error(`The chart did not install. ${node.failures.join("\n")}`, { cause });
    });
    url = await node.expose("weir-gateway");
    weir = connect({ url, token: TOKEN });
  }, TIMEOUT_MS);

  afterEach(() => expect(node.failures).toEqual([]));

  afterAll(async () => {
    await weir?.close();
    await node?.close();
    await namespace?.remove();
    await data?.close();
  });

  it("answers the running example, to a caller with a credential and to no other", async () => {
    expect(await askForJobs()).toMatchObject({
      status: "done",
      outputs: { text: expect.stringMatching(/Data Scientist.*Mountain View/) },
    });
    expect((await fetch(`${url}/v1/sessions`)).status).toBe(401);
    const { secret } = JSON.parse(
      await podOf("gateway").exec("keys", "create", "--user", "ada", "--roles", "admin", "--json"),
    );
    expect((await fetch(`${url}/v1/sessions`, { headers: { authorization: `Bearer ${secret}` } })).status).toBe(200);
  });

  it("calls a model's container only from the factory that is listed for it", async () => {
    const callers = [];
    const model = createServer((request, response) => {
      callers.push(request.headers["x-pod"]);
      response.setHeader("content-type", "application/json").end('{ "score": 1 }');
    });
    onTestFinished(() => void model.close());
    await once(model.listen(0, "127.0.0.1"), "listening");
    const adapter = { kind: "http", url: `http://127.0.0.1:${model.address().port}`, headers: { "x-pod": "env:POD" } };
    const ports = { inputs: { text: { type: "string" } }, outputs: { score: { type: "number" } } };
    await weir.agents.register(["scorer", "other"].map((name) => ({ name, ...ports, adapter })));
    for (const agent of ["scorer", "other", "scorer"])
      expect(await runAlone(agent, "score", "good")).toMatchObject({ outputs: { it: 1 } });
    expect(callers.map((pod) => pod.replace(/-\w+-\w+$/, ""))).toEqual([
      "weir-factory-scorer",
      "weir-agent-factory",
      "weir-factory-scorer",
    ]);
  });

  it("gives an agent with an image its Deployment, whose factory registers the ports and keeps the image", async () => {
    await cli("agents", "deploy", "word-counter", "--image", `${AGENTS}/counter:1`);
    await eventually(async () => expect((await counter()).status.readyReplicas).toBe(1));
    await eventually(async () =>
      expect(await weir.agents.show({ name: "word-counter" })).toMatchObject({
        inputs: { text: { type: "string" } },
        deployment: { image: `${AGENTS}/counter:1` },
      }),
    );
    expect(await runAlone("word-counter", "words", "one two three")).toMatchObject({ outputs: { it: 3 } });
  });

  it("updates it, and leaves it running when an image from elsewhere is asked for", async () => {
    await cli("agents", "deploy", "word-counter", "--image", `${AGENTS}/counter:2`, "--resource", "memory=0.5Gi");
    const updated = { image: `${AGENTS}/counter:2`, resources: { limits: { memory: "512Mi" } } };
    await eventually(async () => expect((await counter()).spec.template.spec.containers[0]).toMatchObject(updated));
    await eventually(async () => {
      expect(await counter()).toMatchObject({ status: { observedGeneration: 2, replicas: 1, readyReplicas: 1 } });
    });
    const agent = await weir.agents.show({ name: "word-counter" });
    await weir.agents.register([{ ...agent, deployment: { image: `${AGENTS}-of-others/counter:3` } }]);
    await eventually(() => expect(podOf("reconciler").log).toContain("agents-of-others/counter:3 is not under"));
    expect((await counter()).spec.template.spec.containers[0]).toMatchObject(updated);
    await weir.agents.rollback({ name: "word-counter" });
    expect(podOf("reconciler").log.match(/Updated the Deployment/g)).toHaveLength(1);
  });

  it("prints a manifest that the API server accepts, and changes nothing", async () => {
    const manifest = parse(
      await podOf("reconciler").exec("agents", "deploy", "No: $(HOME)", "--image", `${AGENTS}/x:1`, "--dry-run"),
    );
    const accepted = await namespace.call("POST", "deployments?dryRun=All&fieldValidation=Strict", manifest);
    expect(accepted.spec.template.spec.containers[0].args).toContain("--only=No: $$(HOME)");
    const plain = parse(
      await cli("agents", "deploy", "--dry-run").then((text) => text.replaceAll("weir-agent", "plain")),
    );
    await namespace.call("POST", "deployments?dryRun=All&fieldValidation=Strict", plain);
    expect(await weir.agents.list({ names: ["No: $(HOME)"] })).toEqual([]);
  });

  it("lets the reconciler change Deployments, and touch nothing else", async () => {
    async function may(account: string, verb: string, resource: string, group = "") {
      const user = `system:serviceaccount:${namespace.name}:${account}`;
      const spec = { user, resourceAttributes: { namespace: namespace.name, verb, resource, group } };
      return (await namespace.call("POST", "localsubjectaccessreviews", { spec })).status.allowed;
    }
    expect(await may("weir-reconciler", "patch", "deployments", "apps")).toBe(true);
    expect(await may("weir-reconciler", "get", "secrets")).toBe(false);
    expect(await may("weir-reconciler", "create", "pods")).toBe(false);
    expect(await may("weir", "list", "deployments", "apps")).toBe(false);
  });

  it("fails no run and pays nothing twice, while an upgrade replaces every Pod under load", async () => {
    const before = node.running;
    const [orders, others] = [[], []];
    let isUpgrading = true;
    async function keep(runs: object[], running: () => Promise<object>) {
      while (isUpgrading) runs.push(await running().catch((error) => ({ status: "threw", error })));
    }
    const order = async () => (await weir.sessions.create()).run({ plan: ORDER_PLAN, input: { order: "tea" } });
    const load = Promise.all([
      ...Array.from({ length: CUSTOMERS }, () => keep(orders, order)),
      keep(others, askForJobs),
      keep(others, () => runAlone("word-counter", "words", "a b")),
    ]);
    try {
      await eventually(() => expect(orders.length).toBeGreaterThan(CUSTOMERS));
      const key = await secretKey();
      await namespace.helm(["upgrade", "weir", "helm/weir", "--wait"], valuesAt(2));
      expect(await secretKey()).toBe(key);
      await eventually(() => expect(before.filter((process) => node.running.includes(process))).toHaveLength(0));
      const during = orders.length;
      await eventually(() => expect(orders.length).toBeGreaterThan(during + CUSTOMERS));
    } finally {
      isUpgrading = false;
      await load;
    }
    expect([...orders, ...others].filter(({ status }) => status !== "done")).toEqual([]);
    const paid = readFileSync(payments(), "utf8").trim().split("\n");
    expect(paid.sort()).toEqual(orders.map(({ outputs }) => outputs.confirmation).sort());
    expect(node.running).toHaveLength(8);
  });

  it("removes the Deployment of an agent that no longer has an image", async () => {
    await weir.agents.register([{ name: "idle", deployment: { image: `${AGENTS}/x:1`, replicas: 0 } }]);
    await cli("agents", "deploy", "word-counter", "--remove");
    await eventually(async () => {
      const made = await namespace.names("deployments?labelSelector=weir/made-from");
      expect(made).toEqual(["weir-agent-idle"]);
    });
  });

  it("leaves nothing but its key behind when it is uninstalled, the reconciler's Deployments included", async () => {
    await namespace.helm(["uninstall", "weir", "--wait"]);
    const kinds = ["deployments", "pods", "services", "poddisruptionbudgets", "networkpolicies", "roles"];
    await eventually(async () =>
      expect((await Promise.all(kinds.map((it) => namespace.names(it)))).flat()).toEqual([]),
    );
    expect(node.running).toHaveLength(0);
    expect(await secretKey()).toHaveLength(48);
  });
});
