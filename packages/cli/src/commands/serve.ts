import { resolve } from "node:path";
import { didYouMean, WeirError } from "@weir/core";
import { serveHealthCheck } from "@weir/gateway";
import { startReconciler, templateFrom } from "@weir/reconciler";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import { mongodbRole } from "@weir/weir/node/mongodb-role.ts";
import { SERVICE_NAMES, type ServiceName } from "@weir/weir/node/services.ts";
import { startNode, type WeirNode } from "@weir/weir/node/start-node.ts";
import type { Settings } from "@weir/weir/settings/index.ts";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { repeated, wholeFlag } from "../flag-parsers.ts";
import { untilStopped } from "../until-stopped.ts";

type Servable = ServiceName | "gateway" | "reconciler";

const SERVABLE: readonly Servable[] = [...SERVICE_NAMES, "gateway", "reconciler"];
/** Within the 30 seconds that Kubernetes allows between SIGTERM and SIGKILL. */
const DEFAULT_DRAIN_MS = 20_000;
const MAX_PORT = 65_535;

interface ServeFlags {
  readonly agents?: readonly string[];
  readonly registry: boolean;
  readonly only?: readonly string[];
  readonly except?: readonly string[];
  readonly group?: string;
  readonly host?: string;
  readonly port?: number;
  readonly drainMs: number;
  readonly mongodbRole?: string;
}

export function addServeCommand(parent: Command, kit: CommandKit): void {
  parent
    .command("serve")
    .description("Run one service of a cluster on Kafka and MongoDB, until SIGTERM")
    .argument("<service...>", SERVABLE.join(", "))
    .option("--agents <path>", "host the agents that this module exports (repeatable)", repeated)
    .option("--no-registry", "agent-factory: leave agents that are only described in the registry to another factory")
    .option("--only <agent>", "agent-factory: host this agent and no other (repeatable)", repeated)
    .option("--except <agent>", "agent-factory: leave this agent to another factory (repeatable)", repeated)
    .option("--group <name>", "the consumer group, if not the one that the services and agents imply")
    .option("--host <address>", "where /healthz, or the gateway's API, listens")
    .option("--port <n>", "for /healthz, or the gateway's API", wholeFlag(0, MAX_PORT))
    .option("--drain-ms <n>", "how long work in hand may take after SIGTERM", wholeFlag(), DEFAULT_DRAIN_MS)
    .option("--mongodb-role <database>", "print the MongoDB role that this service needs, and exit")
    .action(async (names: string[], flags: ServeFlags) => {
      const services = [...new Set(names.map(servable))];
      if (flags.mongodbRole === undefined) return serve(services, flags, kit);
      const role = mongodbRole(services, flags.mongodbRole);
      kit.print(role, () => JSON.stringify(role, undefined, 2));
    });
}

async function serve(names: readonly Servable[], flags: ServeFlags, kit: CommandKit): Promise<void> {
  const settings = settingsFor(names, flags, await kit.settings());
  const services = names.filter(
    (name): name is ServiceName =>
      name !== "gateway" && name !== "reconciler" && (flags.registry || name !== "agent-factory"),
  );
  const share = { only: flags.only, except: flags.except, reconciled: settings.reconciler !== undefined };
  const ownsNewSessions = names.includes("gateway") && services.length === 0 && settings.agents.length === 0;
  const group = flags.group ?? (ownsNewSessions ? "gateway" : undefined);
  const node = await startNode({ settings, services, share, group, ownsNewSessions, backlog: settings.backlog });
  const stopped = untilStopped();
  const host = flags.host ?? settings.host;
  let reconciler: { close(): Promise<void> } | undefined;
  try {
    if (names.includes("reconciler")) reconciler = await reconcileFor(node, settings);
    const server = names.includes("gateway")
      ? await node.listen({ host, port: flags.port ?? settings.port, token: process.env.WEIR_TOKEN || undefined })
      : await serveHealthCheck({ host, port: flags.port ?? 0, healthy: node.healthy, metricsText: node.metricsText });
    kit.print({ services: names, url: server.url }, () => `Serving ${names.join(", ")}. Health: ${server.url}/healthz`);
    await stopped;
    node.logger.info("Finishing the work in hand.");
    if (!names.includes("gateway")) await server.close();
  } finally {
    await reconciler?.close();
    await node.stop({ drainMs: flags.drainMs, graceMs: flags.drainMs, final: false });
  }
}

async function reconcileFor(
  { api, logger }: WeirNode,
  { reconciler: settings }: Settings,
): ReturnType<typeof startReconciler> {
  if (!settings)
    throw new WeirError(
      "invalid_settings",
      "Say which images may be deployed, as reconciler.imagePrefixes in weir.yaml.",
    );
  const template = await templateFrom(settings.template, readDataFile);
  return startReconciler({ settings, template, request: api.requestNow, logger, env: process.env });
}

/** All services can share one `weir.yaml`: only a factory hosts the agents that it lists. */
function settingsFor(names: readonly Servable[], flags: ServeFlags, settings: Settings): Settings {
  const missing = [settings.kafka ? [] : "WEIR_KAFKA_BROKERS", settings.mongodb ? [] : "WEIR_MONGODB_URL"].flat();
  if (missing.length > 0) {
    const mend = `Set ${missing.join(" and ")}, or run everything in one process with weir up.`;
    throw new WeirError("invalid_settings", `weir serve needs Kafka and MongoDB. ${mend}`);
  }
  const agents = flags.agents?.map((path) => resolve(path)) ?? (names.includes("agent-factory") ? settings.agents : []);
  if (!flags.registry && agents.length === 0) throw new WeirError("usage", "With --no-registry, give --agents PATH.");
  return { ...settings, agents: [...agents] };
}

function servable(name: string): Servable {
  const known = SERVABLE.find((candidate) => candidate === name);
  if (known) return known;
  throw new WeirError(
    "usage",
    `There is no service "${name}".${didYouMean(name, SERVABLE)} The services: ${SERVABLE.join(", ")}.`,
  );
}
