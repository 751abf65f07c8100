import { createHash, randomBytes } from "node:crypto";
import {
  type Agent,
  type Clock,
  discoverIn,
  type Logger,
  loadAgents,
  Runtime,
  randomUniques,
  type Service,
  type ServiceDependencies,
  type StopOptions,
  Switches,
  serviceTagOf,
  systemClock,
  withMembers,
} from "@weir/agent";
import type { AgentFactoryService } from "@weir/agent-factory";
import { LocalApi } from "@weir/api";
import type { ConnectorDefinition } from "@weir/connectors";
import { DEFAULT_TENANT, isServiceAddress } from "@weir/core";
import { type Gateway, listen, serveHealthCheck } from "@weir/gateway";
import { dataApply, type Requester } from "@weir/messages";
import { type ChatModel, createChatModels, createReranker } from "@weir/models";
import { providedModules } from "../provided-modules.ts";
import type { Settings } from "../settings/index.ts";
import { loadPolicy } from "../settings/load-policy.ts";
import { VERSION } from "../version.ts";
import { isCluster, openBackEnds, openInMemory, scrubDataFolder } from "./back-ends.ts";
import { Closers } from "./closers.ts";
import { embedderOf } from "./embedder-of.ts";
import { definedInShare, type FactoryShare, hostsRegistered } from "./factory-share.ts";
import { loadConnectors } from "./load-connectors.ts";
import { jsonLogger, redacting, stderrLogger } from "./logger.ts";
import { removeOwner, writeOwner } from "./owner-file.ts";
import { SecretResolver } from "./secrets.ts";
import { SERVICE_NAMES, SERVICES, type ServiceName } from "./services.ts";
import { openStoredSecrets, temporarySecrets } from "./stored-secrets.ts";
import { telemetryOf } from "./telemetry.ts";
import { TenantRegistration } from "./tenant-registration.ts";
import { upgradeData } from "./upgrade-data.ts";

/** How long `close` waits. Unpaid `read` work is simply done again on reopening, so it gets only a moment. */
const CLOSE: StopOptions = { drainMs: 10_000, graceMs: 100, final: true };

const CLUSTER_LEASE_MS = 1_000;

export interface NodeOptions {
  readonly settings: Settings;
  /** Hosted beside those of the modules in the settings, and in place of any of the same name. */
  readonly agents?: readonly Agent[];
  /** By default: none on a cluster, and otherwise all. */
  readonly services?: readonly ServiceName[] | "all";
  readonly models?: readonly ChatModel[];
  /** Beside those of the modules in the settings. */
  readonly connectors?: readonly ConnectorDefinition[];
  readonly logger?: Logger;
  /** The consumer group. By default, it derives from the services and the agents, so that replicas share one. */
  readonly group?: string;
  readonly share?: FactoryShare;
  /** For a gateway: its replicas share out the partitions on which they create sessions. */
  readonly ownsNewSessions?: boolean;
  /** It answers the requests that it is sent, and leaves runs and agents' open work to a later process. */
  readonly passive?: boolean;
  /** The most turns, runs and queries that may be open at once, in a process that serves others. */
  readonly backlog?: number;
  /** What the timers of sessions go by. The system's by default. */
  readonly clock?: Clock;
  /** For tests: it keeps everything in memory, sees none of the process's variables, and opens no port. */
  readonly isolated?: boolean;
}

/** One process of Weir, whatever it hosts. */
export interface WeirNode {
  readonly runtime: Runtime;
  readonly api: LocalApi;
  readonly logger: Logger;
  healthy(): boolean;
  /** Undefined where metrics are off. */
  readonly metricsText: (() => Promise<string>) | undefined;
  /** Serves the HTTP API until the node stops. */
  listen(options: { readonly host?: string; readonly port: number; readonly token?: string }): Promise<Gateway>;
  /** Reads the modules of agents again. If they do not load, it throws, and the agents stay as they were. */
  reloadAgents(): Promise<void>;
  stop(options?: StopOptions): Promise<void>;
}

/** Wires the back ends, the services, the agents and the API together, and resumes whatever was open. */
export async function startNode(options: NodeOptions): Promise<WeirNode> {
  const closers = new Closers();
  try {
    return await wire(options, closers);
  } catch (error) {
    await closers.close().catch(() => undefined);
    throw error;
  }
}

async function wire(options: NodeOptions, closers: Closers): Promise<WeirNode> {
  const { settings, isolated, passive, share = {}, clock = systemClock } = options;
  const env = isolated ? {} : process.env;
  const secrets = new SecretResolver(env);
  const usualLogger = settings.telemetry.logFormat === "json" ? jsonLogger : stderrLogger;
  const logger = redacting(options.logger ?? usualLogger, secrets.redact);
  const telemetry = await telemetryOf(settings, secrets, logger);
  closers.add(() => telemetry?.close());
  const policy = await loadPolicy(settings.policy);
  const { log, store, vectors } = await (isolated ? openInMemory(closers) : openBackEnds(settings, secrets, closers));
  const names = serviceNames(options);
  const supervises = names.includes("coordinator");
  const environment = { log, store, logger, clock, unique: randomUniques() };
  await upgradeData(environment, supervises);
  const keyOptional = !names.includes("data-registry") && !names.includes("data-planner");
  secrets.useStored(
    isolated ? temporarySecrets(store) : await openStoredSecrets(environment, { settings, secrets, keyOptional }),
  );
  const switches = closers.own(new Switches({ store, logger, clock: systemClock }));
  await switches.start();
  const models = closers.own(
    createChatModels({ settings: settings.models, defaultModel: settings.model, given: options.models, env, secrets }),
  );
  const { strategy } = settings;

  const request: Requester = (type, payload, how) => api.requestNow(type, payload, how);
  const liveAgents = (): Promise<ReadonlySet<string>> => runtime.presence.liveAgents();
  const embedder = embedderOf(settings, { env: process.env, secrets, logger, request });
  const services = createServices(
    names,
    {
      store,
      vectors,
      embedder,
      reranker: settings.reranker === undefined ? undefined : createReranker(settings.reranker),
      models,
      secrets,
      connectors: await loadConnectors(settings.connectors, options.connectors),
      logger,
      strategy,
      leaseMs: isCluster(settings) ? CLUSTER_LEASE_MS : "revocable",
      request,
      liveAgents,
      hosts: hostsRegistered(share),
      switches,
      validators: policy.validators,
    },
    closers,
  );
  const loadOwn = async (): Promise<Agent[]> => definedInShare(share, withMembers(await usersAgents(options)), logger);
  const builtIn = services.flatMap((service) => service.agents);
  const own = await loadOwn();
  const agents = withReplacements(builtIn, own);
  const runtime: Runtime = new Runtime(environment, {
    agents,
    builtIn: new Set(builtIn),
    discover: discoverIn(services, request),
    models,
    embedder,
    traceparentOf: (state, firing) => telemetry?.traceparentOf(state, firing),
    budgets: settings.budgets,
    policy,
    switches,
    redact: secrets.redact,
    group: options.group ?? groupOf(names, share.only ?? own.map(({ name }) => name)),
    supervises,
    ownsNewSessions: options.ownsNewSessions,
    passive,
    countsCrashes: true,
    observer: supervises ? telemetry : undefined,
    unservedMs: settings.unservedMs,
  });

  let stopping = CLOSE;
  const stop = (how: StopOptions = { ...CLOSE, final: !isCluster(settings) }): Promise<void> => {
    stopping = how;
    return closers.close();
  };
  const plain = agents.filter(isPlain);
  const localAgents = new Map(plain.map((agent) => [agent.name, agent]));
  const registration = new TenantRegistration(plain, request, logger);
  const reloadAgents = async (): Promise<void> => {
    const fresh = withReplacements(builtIn, await loadOwn());
    runtime.factory.host(fresh);
    localAgents.clear();
    for (const agent of fresh.filter(isPlain)) localAgents.set(agent.name, agent);
    await registration.change(fresh.filter(isPlain));
  };
  const archived = settings.kafka !== undefined && !isolated;
  const api: LocalApi = new LocalApi({
    runtime,
    applications: settings.applications,
    localAgents,
    backlog: options.backlog,
    keepSecret: secrets.keep,
    storage: { archived, scrub: () => isolated || scrubDataFolder(settings) },
    prepareTenant: (tenant) => registration.prepare(tenant),
    close: () => stop(),
  });
  const archiver = names.includes("archiver")
    ? closers.own(await (await import("@weir/archiver")).startArchiver(runtime.env))
    : undefined;
  const healthy = (): boolean => runtime.healthy() && archiver?.healthy() !== false;
  telemetry?.watch({ runtime, supervises, archived, healthy });
  const metricsText = telemetry?.metricsText;
  const serve = async (where: Parameters<WeirNode["listen"]>[0], sessionsGrpcPort?: number): Promise<Gateway> =>
    closers.own(
      await listen({
        ...where,
        sessionsGrpcPort,
        settings: settings.gateway,
        api,
        logger,
        secrets,
        version: VERSION,
        healthy,
        telemetry,
      }),
    );
  const serveApi: WeirNode["listen"] = async (where) => {
    const gateway = await serve(where, settings.sessionsGrpcPort);
    const { metricsPort: port } = settings.telemetry;
    if (port !== undefined)
      closers.own(await serveHealthCheck({ host: where.host ?? settings.host, port, healthy, metricsText }));
    return gateway;
  };

  closers.add(() => runtime.stop(stopping));
  closers.own(registration);
  await runtime.start();
  const { webhook } = policy.approvals;
  if (webhook && supervises && !passive)
    closers.own((await import("./approval-webhook.ts")).startApprovalWebhook(runtime.env, secrets, webhook));
  if (archived && archiver) closers.own((await import("@weir/operations")).startArchivePurge(api.operationContext));
  if (settings.retentionDays !== undefined && (archived ? archiver : supervises && !passive))
    closers.own((await import("@weir/operations")).startRetention(api.operationContext, settings.retentionDays));
  await registration.prepare(DEFAULT_TENANT);
  for (const service of services) await service.start?.();
  const factory = services.find((service): service is AgentFactoryService => "listen" in service);
  if (settings.grpcPort !== undefined) await factory?.listen({ port: settings.grpcPort });
  if (names.includes("data-registry")) await applySources(settings, request, logger);
  if (!isCluster(settings) && !isolated) {
    const token = randomBytes(24).toString("base64url");
    await writeOwner(settings.dataDir, { url: (await serve({ port: 0, token })).url, token, passive });
    closers.add(() => removeOwner(settings.dataDir));
  }
  return { runtime, api, logger, healthy, metricsText, listen: serveApi, reloadAgents, stop };
}

const isPlain = (agent: Agent): boolean => !isServiceAddress(agent.name) && !serviceTagOf(agent);

function serviceNames({ settings, services = isCluster(settings) ? [] : "all" }: NodeOptions): readonly ServiceName[] {
  // A log in SQLite keeps everything, and finds a session by its index, so it needs no archive.
  return services === "all" ? SERVICE_NAMES.filter((name) => name !== "archiver" || settings.kafka) : services;
}

function createServices(names: readonly ServiceName[], dependencies: ServiceDependencies, closers: Closers): Service[] {
  return names.flatMap((name) => (name === "archiver" ? [] : [closers.own(SERVICES[name](dependencies))]));
}

async function usersAgents({ settings, agents = [] }: NodeOptions): Promise<Agent[]> {
  if (settings.agents.length === 0) return [...agents];
  const provided = await providedModules();
  const loaded = (await Promise.all(settings.agents.map((path) => loadAgents(path, provided)))).flat();
  return withReplacements(loaded, agents);
}

/** A user's agent takes the place of one with its name, or of the service whose tag it listens to. */
function withReplacements(base: readonly Agent[], own: readonly Agent[]): Agent[] {
  const taken = new Set(own.flatMap((agent) => [agent.name, serviceTagOf(agent)?.tag]));
  return [...base.filter(({ name }) => !taken.has(name)), ...own];
}

function groupOf(services: readonly string[], agents: readonly string[]): string {
  const names = agents.toSorted();
  const digest = names.length > 0 ? [createHash("sha256").update(names.join("\n")).digest("hex").slice(0, 12)] : [];
  return [...(services.length > 0 ? services.toSorted() : ["agents"]), ...digest].join(".");
}

/** A source that cannot be reached must not keep the others, or Weir, from starting. */
async function applySources({ sources }: Settings, request: Requester, logger: Logger): Promise<void> {
  if (sources.length === 0) return;
  const { failed } = await request(dataApply, { sources });
  for (const { name, error } of failed) logger.warn(`The source "${name}" could not be read: ${error.message}`);
}
