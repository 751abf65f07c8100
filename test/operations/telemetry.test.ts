import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { completeAgent } from "@weir/adapters";
import { scriptedModel } from "@weir/models";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { connect, defineAgent, WeirError, z } from "weir";
import { localServer } from "../adapters/support/local-server.ts";
import { gate, oneStep, values } from "../spine/harness.ts";
import { eventually } from "../support/logs.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { startCollector } from "./collector.ts";
import { hasCluster, newCluster, open, ROOT } from "./support.ts";

const TRACE = "0af7651916cd43dd8448eb211c80319c";
const CALLER = "b7ad6b7169203331";
const price = { inputPerMillionUsd: 1_000, outputPerMillionUsd: 2_000 };
const models = () => [scriptedModel({ name: "tiny", price, replies: () => sleep(30, "A private answer") })];

const summarize = defineAgent({
  name: "summarize",
  inputs: { text: z.string() },
  outputs: { summary: z.string() },
  listen: { text: { include: ["shout"] } },
  process: async ({ text }, ctx) => ({
    summary: (await ctx.model.chat({ messages: [{ role: "user", content: text }], maxTokens: 50 })).text,
  }),
});
const shout = defineAgent({
  name: "shout",
  inputs: { text: z.string() },
  outputs: { shout: z.string() },
  listen: { text: { include: ["user"] } },
  process: ({ text }) => ({ shout: text.toUpperCase() }),
});
const broken = defineAgent({
  name: "broken",
  process() {
    throw new WeirError("out_of_order", "A private reason");
  },
});
const agents = [summarize, shout, broken];
const plan = oneStep("summarize", { text: { value: "A private question" } });

function post(url: string, path: string, body: unknown, traceparent = `00-${TRACE}-${CALLER}-01`) {
  return fetch(`${url}/v1${path}`, { method: "POST", headers: { traceparent }, body: JSON.stringify(body) });
}

async function traced(telemetry = {}, settings = {}) {
  const collector = await startCollector();
  const { node, weir } = await open(
    { telemetry: { otlpEndpoint: collector.url, ...telemetry }, ...settings },
    { agents, models: models() },
  );
  return { collector, node, weir, url: (await node.listen({ port: 0 })).url };
}

async function expectOneTrace(url: string, collector) {
  const session = await closedAfterTest(connect({ url })).sessions.create();
  const response = await post(url, `/sessions/${session.id}/runs`, { id: "r", tag: "plan.proposed", value: { plan } });
  const run = await response.json();
  expect(run.status).toBe("done");
  const gateway = "POST /v1/sessions/:id/runs";
  const path = [gateway, "invoke_workflow", "plan.ready", "invoke_agent summarize", "chat tiny"];
  await eventually(() => expect(collector.pathTo("chat tiny")).toEqual(path));
  expect(collector.pathTo("plan.proposed")).toEqual([gateway, "invoke_workflow", "plan.proposed"]);
  expect(collector.named(gateway)).toMatchObject({ traceId: TRACE, parent: CALLER });
  const { attributes, from, to } = collector.named("chat tiny");
  expect(attributes).toMatchObject({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "scripted",
    "gen_ai.request.model": "tiny",
    "gen_ai.request.max_tokens": 50,
    "gen_ai.conversation.id": session.id,
    "weir.cost_usd": run.usage.costUsd,
  });
  expect(attributes["gen_ai.usage.input_tokens"] + attributes["gen_ai.usage.output_tokens"]).toBe(run.usage.tokens);
  expect(to - from).toBeGreaterThanOrEqual(25);
  expect(new Set(collector.spans.map(({ id }) => id)).size).toBe(collector.spans.length);
  expect(collector.requests.map(({ body }) => body).join()).not.toContain("private");
}

describe("traces", () => {
  it("one trace leads from the gateway to the model call, with no content", async () => {
    const { url, collector } = await traced();
    await expectOneTrace(url, collector);
  });

  it("an API that a step calls is told the step's span", async () => {
    const { url, weir, collector } = await traced();
    const api = await localServer();
    await weir.agents.register([await completeAgent({ name: "api", adapter: { kind: "http", url: api.url } }, ROOT)]);
    const session = await closedAfterTest(connect({ url })).sessions.create();
    const value = { plan: { steps: { it: { agent: "api" } } } };
    await post(url, `/sessions/${session.id}/runs`, { id: "r", tag: "plan.proposed", value });
    await eventually(() =>
      expect(api.requests[0].headers.traceparent).toBe(`00-${TRACE}-${collector.named("invoke_agent api").id}-01`),
    );
  });

  it.skipIf(!hasCluster)("it does so across Kafka, with the gateway, the coordinator and the agent apart", async () => {
    const collector = await startCollector();
    const settings = { ...newCluster().settings, telemetry: { otlpEndpoint: collector.url, metrics: true } };
    const [gateway, coordinator] = await Promise.all([
      open(settings, { services: [] }),
      open(settings, { services: ["coordinator"] }),
      open(settings, { services: ["agent-registry", "optimizer"] }),
    ]);
    await open(settings, { services: [], agents, models: models() });
    await expectOneTrace((await gateway.node.listen({ port: 0 })).url, collector);

    const lag = async () => (await coordinator.node.metricsText()).match(/(?<=^weir_archive_lag_records\S+ )\d+/gm);
    expect((await lag()).some((records) => records > 0)).toBe(true);
    await open(settings, { services: ["archiver"] });
    await eventually(async () => expect(await lag()).toEqual(["0", "0", "0"]));
  });

  it("follows a post through agents that trigger each other, with content when asked", async () => {
    const { url, weir, collector } = await traced({ traceContent: true });
    const session = await weir.sessions.create({ agents: ["shout", "summarize"] });
    await post(url, `/sessions/${session.id}/commands`, { kind: "post", value: "hello", tags: ["user"] });
    const path = ["POST /v1/sessions/:id/commands", "invoke_agent shout", "invoke_agent summarize", "chat tiny"];
    await eventually(() => expect(collector.pathTo("chat tiny")).toEqual(path));
    const { attributes } = collector.named("chat tiny");
    expect(JSON.parse(attributes["gen_ai.input.messages"])).toEqual([
      { role: "user", parts: [{ type: "text", content: "HELLO" }] },
    ]);
    expect(attributes["gen_ai.output.messages"]).toContain("A private answer");
  });

  it("leaves restricted content out even when asked for content", async () => {
    const { weir, node, collector } = await traced({ traceContent: true });
    const session = await weir.sessions.create({ agents: ["shout"] });
    await session.post({ value: "salary", tags: ["user"], labels: { audience: ["hr"] } });
    await values(session, "shout");
    await node.stop();
    expect(collector.named("invoke_agent shout")).toBeDefined();
    expect(JSON.stringify(collector.spans)).not.toMatch(/salary/i);
  });

  it("marks a failure by its code, and keeps only the traces that are sampled", async () => {
    const { url, weir, node, collector } = await traced({ traceRatio: 0 });
    const { id } = await weir.sessions.create();
    const start = (run: string, flags: string) =>
      post(url, `/sessions/${id}/runs`, { id: run, tag: "plan.proposed", value: { plan: oneStep("broken") } }, flags);
    await start("kept", `00-${TRACE}-${CALLER}-01`);
    await start("unsampled", `00-${TRACE}-${CALLER}-00`);
    expect((await start("malformed", "00-nonsense")).status).toBe(200);
    await node.stop();
    expect(new Set(collector.spans.flatMap(({ attributes }) => attributes["weir.run"] ?? []))).toEqual(
      new Set(["kept"]),
    );
    expect(collector.named("invoke_agent broken").error).toBe("out_of_order");
  });

  it("a run stays in its trace across a restart", async () => {
    const collector = await startCollector();
    const confirm = defineAgent({
      name: "confirm",
      process: async (_, ctx) => void (await ctx.ask({ prompt: "Go?" })),
    });
    const settings = { dataDir: scratchFolder(), telemetry: { otlpEndpoint: collector.url } };
    const first = await open(settings, { agents: [confirm] });
    const session = await first.weir.sessions.create();
    const start = { id: "r", tag: "plan.proposed", value: { plan: oneStep("confirm") } } as const;
    first.node.api.run(session.id, { ...start, traceparent: `00-${TRACE}-${CALLER}-01` }).catch(() => {});
    await eventually(async () => expect(await session.questions()).toHaveLength(1));
    await first.node.stop();
    const again = await (await open(settings, { agents: [confirm] })).weir.sessions.open(session.id);
    await again.answer({ question: (await again.questions())[0].id, value: "yes" });
    await eventually(() => expect(collector.pathTo("invoke_agent confirm")).toHaveLength(3));
    expect(collector.pathTo("plan.proposed")).toEqual(["invoke_workflow", "plan.proposed"]);
    expect(collector.named("invoke_workflow")).toMatchObject({ traceId: TRACE, parent: CALLER });
  });

  it("holds spans while the collector is down, and sends its headers", async () => {
    const file = join(scratchFolder(), "headers");
    writeFileSync(file, "authorization=Basic%20a2V5==, x-team=7");
    const { weir, collector } = await traced({ otlpHeaders: `file:${file}` });
    collector.status = 503;
    expect((await (await weir.sessions.create()).run({ plan })).status).toBe("done");
    await eventually(() => expect(collector.requests).not.toEqual([]));
    collector.status = 200;
    await eventually(() => expect(collector.pathTo("chat tiny")).toHaveLength(4));
    expect(collector.requests[0].headers).toMatchObject({ authorization: "Basic a2V5==", "x-team": "7" });
  });
});

describe("metrics", () => {
  it("count runs, spend, denials and the backlog, and cover all that the dashboard and the alerts ask for", async () => {
    const release = gate();
    const slow = defineAgent({ name: "slow", concurrency: 2, process: () => release.opened });
    const policy = { rules: [{ name: "never", when: 'agent.name == "shout"', decision: "deny", reason: "No." }] };
    const { node, weir } = await open(
      { telemetry: { metrics: true }, policy },
      { agents: [...agents, slow], models: models() },
    );
    const { url } = await node.listen({ port: 0 });
    const scrape = async () => (await fetch(`${url}/metrics`)).text();
    const session = await weir.sessions.create();
    const { usage } = await session.run({ plan });
    await session.run({ plan: oneStep("broken") });
    const waiting = Array.from({ length: 5 }, () => session.run({ plan: oneStep("slow") }));
    await eventually(async () => expect(await scrape()).toContain('weir_firings_backlog{agent="slow"} 3\n'));
    expect(await scrape()).toContain('weir_firings_running{agent="slow"} 2\n');
    release.open();
    await Promise.all(waiting);
    await (await weir.sessions.create({ agents: ["shout"] })).post({ value: "x", tags: ["user"] });
    await eventually(async () =>
      expect(await scrape()).toContain('weir_verdicts_total{decision="deny",rule="never"} 1'),
    );

    const text = await scrape();
    expect(text.split("\n")).toEqual(
      expect.arrayContaining([
        'weir_runs_total{status="done"} 6',
        'weir_runs_total{status="failed"} 1',
        'weir_firings_total{agent="broken",outcome="out_of_order"} 1',
        'weir_firings_backlog{agent="slow"} 0',
        `weir_spend_usd_total{agent="summarize",model="tiny"} ${usage.costUsd}`,
      ]),
    );
    const queries = ["alerts.yaml", "dashboard.json"].map((file) =>
      readFileSync(join(ROOT, "deploy/monitoring", file)),
    );
    const missing = new Set(
      queries
        .join()
        .match(/\b(?:weir|process)_\w+/g)
        .filter((name) => !text.includes(`\n${name}`)),
    );
    // Only a cluster has an archive.
    expect(missing).toEqual(new Set(["weir_archive_lag_records"]));
  });

  it("are the operator's alone on the API's port, and off unless set", async () => {
    const { node, weir } = await open({ telemetry: { metrics: true } });
    const { url } = await node.listen({ port: 0, token: "the-operator" });
    const { secret } = await weir.keys.create({ user: "ada", roles: ["admin"] });
    const status = async (at: string, token: string) =>
      (await fetch(`${at}/metrics`, { headers: { authorization: `Bearer ${token}` } })).status;
    expect([await status(url, "wrong"), await status(url, secret), await status(url, "the-operator")]).toEqual([
      401, 403, 200,
    ]);
    expect(await status((await (await open()).node.listen({ port: 0 })).url, "")).toBe(404);
  });

  it.skipIf(!hasCluster)("are on a service's health port", async () => {
    const served = newCluster().serve(["archiver"], { WEIR_METRICS: "true" });
    expect(await (await fetch(`${await served.ready}/metrics`)).text()).toContain("\nweir_healthy 1\n");
  });
});

it("JSON logs name the session and the trace, and hold no content", async () => {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  const { weir, node, collector } = await traced({ logFormat: "json" });
  const session = await weir.sessions.create();
  await session.run({ id: "r", plan: oneStep("broken") });
  await node.stop();
  const lines = stderr.mock.calls.map(([line]) => JSON.parse(line as string));
  const { traceId, id } = collector.named("invoke_agent broken");
  const shared = { session: session.id, run: "r", trace_id: traceId };
  expect(lines).toMatchObject([
    { ...shared, level: "warn", agent: "broken", code: "out_of_order", span_id: id },
    { ...shared, level: "info", status: "failed" },
  ]);
  expect(JSON.stringify(lines)).not.toContain("private");
});

it("a wrong setting is named, with the nearest", async () => {
  await expect(open({ telemetry: { metric: true } })).rejects.toThrow(/telemetry\.metric .*"metrics"/);
  await expect(open({ telemetry: { otlpEndpoint: "collector:4317" } })).rejects.toThrow("http://collector:4318");
});
