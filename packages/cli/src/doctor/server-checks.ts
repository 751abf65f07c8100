import { liveAgentsIn } from "@weir/agent";
import { connect } from "@weir/client";
import { rootMessage } from "@weir/models";
import { openMongoStore } from "@weir/store";
import { inspectKafkaLog } from "@weir/streams";
import { isCluster, kafkaOptions } from "@weir/weir/node/back-ends.ts";
import type { Settings } from "@weir/weir/settings/index.ts";
import { type Check, type Installation, ok, problem, type Verdict, warning } from "./check.ts";
import { judgeTopic } from "./judge-topic.ts";

const QDRANT_TIMEOUT_MS = 10_000;

/** For each service, a tag that shows it is running. The archiver and the gateway listen to none. */
const SERVICE_TAGS = {
  "agent-registry": "agent.search",
  "data-registry": "data.search",
  "task-planner": "ask",
  "data-planner": "data.query",
  optimizer: "plan.proposed",
  coordinator: "plan.ready",
};

export function serverChecks(installation: Installation): Check[] {
  const { settings, secrets } = installation;
  const { kafka, mongodb, qdrant } = settings;
  const missing = kafka ? "WEIR_MONGODB_URL" : "WEIR_KAFKA_BROKERS";
  const halfway = `Part of the data is in the data folder, so only one process can run. For a cluster, set ${missing}.`;
  return [
    kafka && { name: "Kafka", run: async () => judgeTopic(await inspectKafkaLog(await kafkaOptions(kafka, secrets))) },
    mongodb && { name: "MongoDB", run: () => checkMongodb(mongodb, isCluster(settings)) },
    qdrant && { name: "Qdrant", run: () => checkQdrant(qdrant, installation) },
    !kafka === !mongodb ? undefined : { name: "cluster", run: async () => warning(halfway) },
  ].filter((check) => check !== undefined);
}

async function checkMongodb(mongodb: NonNullable<Settings["mongodb"]>, isShared: boolean): Promise<Verdict> {
  const store = await openMongoStore(mongodb);
  const live = await liveAgentsIn(store, Date.now()).finally(() => store.close());
  if (!isShared) return ok("It answers.");
  const silent = Object.entries(SERVICE_TAGS).flatMap(([service, tag]) => (live.has(tag) ? [] : service));
  if (silent.length === 0) return ok("It answers, and the registries, planners, optimizer and coordinator are up.");
  return warning(
    `It answers, but these services are not up: ${silent.join(", ")}. Start all with weir up, or each with weir serve.`,
  );
}

async function checkQdrant(
  { url, apiKey }: NonNullable<Settings["qdrant"]>,
  { secrets }: Installation,
): Promise<Verdict> {
  const { origin, pathname } = new URL(url);
  const headers: Record<string, string> = apiKey ? { "api-key": await secrets.resolve(apiKey) } : {};
  const address = `${origin}${pathname.replace(/\/+$/, "")}/collections`;
  const mend = "Check that it runs, and that WEIR_QDRANT_URL names its HTTP port, usually 6333.";
  try {
    const response = await fetch(address, {
      headers,
      redirect: "error",
      signal: AbortSignal.timeout(QDRANT_TIMEOUT_MS),
    });
    await response.body?.cancel();
    if (response.ok) return ok("It answers.");
    const isRefusal = response.status === 401 || response.status === 403;
    return problem(`${origin} answered ${response.status}. ${isRefusal ? "Check WEIR_QDRANT_API_KEY." : mend}`);
  } catch (error) {
    return problem(`${origin} does not answer: ${rootMessage(error)}. ${mend}`);
  }
}

/** Sends one request through the gateway's authentication, the log and the agent registry. */
export function gatewayCheck(url: string, token: string | undefined): Check {
  return {
    name: "gateway",
    async run() {
      const weir = connect({ url, token });
      const agents = await weir.agents.list().finally(() => weir.close());
      const idle = agents.filter(({ live, disabled }) => !live && !disabled).map(({ name }) => name);
      if (idle.length === 0) return ok(`It answers, with ${agents.length} agent(s).`);
      const some = idle.slice(0, 5).join(", ");
      return warning(`No factory hosts ${idle.length} agent(s), such as ${some}. Start theirs, or remove them.`);
    },
  };
}
