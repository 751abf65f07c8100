import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { version } from "../../package.json";
import { SERVICE_NAMES } from "../../packages/weir/src/node/services.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { eventually } from "../support/logs.ts";
import { scratchFolder } from "../support/scratch.ts";
import { testServer, testTool } from "../support/servers.ts";
import { Namespace } from "./namespace.ts";
import { ROOT, run } from "./programs.ts";

const helm = testTool("helm");
const kubeconfig = await testServer("kubernetes");
const EVERY_VALUE = "test/deploy/every-value.yaml";

const readYaml = (path: string) => parse(readFileSync(join(ROOT, path), "utf8"));

async function render(...flags: string[]) {
  const text = await run(helm, ["template", "weir", "helm/weir", "--values", EVERY_VALUE, ...flags]);
  const objects = parseAllDocuments(text).map((document) => document.toJS());
  return (kind: string, name: string) => objects.find((it) => it?.kind === kind && it.metadata.name === name);
}

it("the chart has Weir's version", () => {
  expect(readYaml("helm/weir/Chart.yaml").appVersion).toBe(version);
});

describe.skipIf(!helm)("the chart", () => {
  it("gives a service settings that Weir takes, with every secret by reference", async () => {
    const find = await render();
    const config = join(scratchFolder(), "weir.yaml");
    writeFileSync(config, find("ConfigMap", "weir").data["weir.yaml"]);
    const variables = find("Deployment", "weir-optimizer").spec.template.spec.containers[0].env;
    const env = Object.fromEntries(
      variables.map(({ name, value, valueFrom }) => [name, value ?? `mongodb://${valueFrom.secretKeyRef.key}`]),
    );
    expect(env).toMatchObject({ WEIR_LOG_FORMAT: "text" });
    expect(env).not.toHaveProperty("WEIR_TOKEN");
    expect(env).not.toHaveProperty("WEIR_SECRET_KEY");
    expect(find("Deployment", "weir-data-planner").spec.template.spec.containers[0].env).toContainEqual({
      name: "WEIR_SECRET_KEY",
      valueFrom: { secretKeyRef: { name: "weir-key", key: "key" } },
    });
    expect(await loadSettings({ config, env, given: { origin: "", values: {} } })).toMatchObject({
      kafka: {
        brokers: ["kafka-1:9093", "kafka-2:9093"],
        ssl: { ca: "/etc/kafka-tls/ca.crt", cert: "/etc/kafka-tls/tls.crt", key: "/etc/kafka-tls/tls.key" },
        sasl: { mechanism: "scram-sha-512", username: "weir", password: "env:WEIR_KAFKA_SASL_PASSWORD" },
      },
      mongodb: { url: "mongodb://optimizer" },
      qdrant: { url: "http://qdrant:6333", apiKey: "env:WEIR_QDRANT_API_KEY" },
      unservedMs: 2_000_000,
    });
  });

  it("runs each service once: in the shared Deployment, unless the values name it or give it a login of its own", async () => {
    const names = [...SERVICE_NAMES, "gateway"];
    const servedBy = (find) =>
      Object.fromEntries(
        [...names, "shared"].flatMap((name) => {
          const args = find("Deployment", `weir-${name}`)?.spec.template.spec.containers[0].args;
          return args ? [[name, args.filter((arg) => names.includes(arg)).sort()]] : [];
        }),
      );
    const alone = (some: string[]) => Object.fromEntries(some.map((name) => [name, [name]]));
    expect(servedBy(await render())).toEqual(alone(names));
    const named = ["gateway", "agent-factory", "optimizer"];
    expect(servedBy(await render("--set", "mongodb.keyPerService=false"))).toEqual({
      ...alone(named),
      shared: names.filter((name) => !named.includes(name)).sort(),
    });
  });

  it("gives GPUs to the model's container where there is one, and otherwise to the factory", async () => {
    const find = await render();
    const gpusOf = ({ resources }) => resources.limits["nvidia.com/gpu"];
    const support = find("Deployment", "weir-factory-support").spec.template.spec;
    const sentiment = find("Deployment", "weir-factory-sentiment").spec.template.spec;
    expect([support.containers[0], sentiment.containers[0], sentiment.initContainers[0]].map(gpusOf)).toEqual([
      2,
      undefined,
      1,
    ]);
    expect([support.nodeSelector, sentiment.nodeSelector]).toEqual([{ pool: "gpu" }, undefined]);
  });

  it("leaves the replicas to an autoscaler, and has KEDA count the backlog of that Deployment's Pods alone", async () => {
    const find = await render();
    const replicasOf = (name: string) => find("Deployment", `weir-${name}`).spec.replicas;
    expect(["gateway", "factory-support", "optimizer", "archiver"].map(replicasOf)).toEqual([
      undefined,
      undefined,
      0,
      2,
    ]);
    const { query } = find("ScaledObject", "weir-factory-support").spec.triggers[0].metadata;
    const pods = new RegExp(`^${/^sum\(weir_firings_backlog\{.*pod=~"(.*)"\}\)$/.exec(query)[1]}$`);
    expect("weir-factory-support-7c9d8b6f5d-x2x9z").toMatch(pods);
    expect("weir-factory-support-two-7c9d8b6f5d-x2x9z").not.toMatch(pods);
  });

  it("lets callers in to the gateway alone, and a factory out by its own rules", async () => {
    const find = await render();
    const policyOf = (name: string) => find("NetworkPolicy", `weir-${name}`).spec;
    const portsOf = (name: string) => policyOf(name).ingress.flatMap(({ ports }) => ports.map(({ port }) => port));
    expect(["gateway", "coordinator", "agent"].map(portsOf)).toEqual([
      ["http", "grpc", "health"],
      ["health"],
      ["health"],
    ]);
    expect(["factory-sentiment", "coordinator"].map((name) => policyOf(name).egress.length)).toEqual([3, 2]);
  });

  it.each([
    ["kafka.brokerz={a:1}", /brokerz/],
    ["services.optimiser.replicas=1", /optimiser/],
    ["services.gateway.replica=1", /replica/],
    ["factories[0].gpus=1", /gpus/],
    ["kafka.brokers={kafka://a:1}", /kafka\/brokers/],
    ["image=", /Set image/],
    ["mongodb.existingSecret=,mongodb.url=mongodb://a:b@c", /Put it in a Secret/],
    ["factories[1].name=support", /Two factories are named support/],
    ["factories[0].image=", /would host nothing/],
    ["metrics.prometheusUrl=", /needs metrics.enabled and metrics.prometheusUrl/],
    ["services.coordinator.replicas=25", /beyond kafka.partitions/],
  ])("refuses %s", async (setting, why) => {
    await expect(render("--set", setting)).rejects.toMatchObject({ stderr: expect.stringMatching(why) });
  });

  it.skipIf(!kubeconfig)(
    "installs with all but other projects' kinds switched on, and its Pods are admitted",
    async () => {
      const namespace = new Namespace({ kubeconfig, helm, dir: scratchFolder() });
      await namespace.create();
      onTestFinished(() => namespace.remove());
      const builtInKinds = "factories[0].autoscaling.kind=hpa,metrics.podMonitor=false";
      const name = "a-release-whose-name-is-as-long-as-helm-will-let-it-b";
      await namespace.helm(["install", name, "helm/weir", "--values", EVERY_VALUE, "--set", builtInKinds]);
      const wanted = (await namespace.list("deployments")).reduce((sum, { spec }) => sum + spec.replicas, 0);
      expect(wanted).toBe(19);
      await eventually(async () => expect(await namespace.list("pods")).toHaveLength(wanted));
      expect(await namespace.list("horizontalpodautoscalers")).toHaveLength(2);
      expect(await namespace.list("ingresses")).toHaveLength(1);
    },
  );
});
