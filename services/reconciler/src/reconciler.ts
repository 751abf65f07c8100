import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "@weir/agent";
import { messageOf } from "@weir/core";
import { agentCatalog, type Requester } from "@weir/messages";
import type { Deployment, DeploymentTemplate } from "./deployment-template.ts";
import { deploymentsInCluster } from "./kubernetes-api.ts";
import { type DeployableAgent, isDeployable } from "./limits.ts";
import { planChanges } from "./plan-changes.ts";
import type { ReconcilerSettings } from "./reconciler-settings.ts";

const DONE = { create: "Created", update: "Updated", remove: "Removed" };

export interface ReconcilerOptions {
  readonly settings: ReconcilerSettings;
  readonly template: DeploymentTemplate;
  readonly request: Requester;
  readonly logger: Logger;
  readonly env: NodeJS.ProcessEnv;
}

/**
 * Keeps one Deployment for each enabled agent of the default tenant that has an image. While the registry or Kubernetes
 * does not answer, it changes nothing. A problem is logged when it begins, and tried again at every pass.
 */
export async function startReconciler(options: ReconcilerOptions): Promise<{ close(): Promise<void> }> {
  const { settings, template, request, logger, env } = options;
  const stop = new AbortController();
  const { signal } = stop;
  const deployments = await deploymentsInCluster(settings.credentials, env, signal);
  let known: { revision?: number; agents: readonly DeployableAgent[] } = { agents: [] };

  /** Gives the problems that it met. */
  async function pass(): Promise<string[]> {
    const { revision, agents } = await request(agentCatalog, { revision: known.revision }, { signal });
    known = { revision, agents: agents?.filter(isDeployable) ?? known.agents };
    const existing = await deployments.list();
    const owner = existing.find(({ metadata }) => metadata.name === settings.owner);
    if (settings.owner !== undefined && !owner)
      return [`reconciler.owner names ${settings.owner}, which is no Deployment here. Nothing is changed until it is.`];
    const problems: string[] = [];
    const situation = { agents: known.agents, existing, template: ownedBy(owner, template), limits: settings };
    for (const change of planChanges(situation)) {
      if (change.kind === "refuse") {
        problems.push(change.why);
        continue;
      }
      const { kind, deployment } = change;
      await (kind === "remove" ? deployments.remove(deployment) : deployments.apply(deployment)).then(
        () => logger.info(`${DONE[kind]} the Deployment ${deployment.metadata.name}.`),
        (error) => problems.push(`Cannot ${kind} the Deployment ${deployment.metadata.name}. ${messageOf(error)}`),
      );
    }
    return problems;
  }

  async function loop(): Promise<void> {
    for (let reported = new Set<string>(); !signal.aborted; ) {
      const problems = await pass().catch((error: unknown) => [messageOf(error)]);
      if (signal.aborted) return;
      for (const problem of problems) if (!reported.has(problem)) logger.warn(problem);
      reported = new Set(problems);
      await sleep(settings.intervalMs, undefined, { signal }).catch(() => undefined);
    }
  }

  const looping = loop();
  return {
    close() {
      stop.abort();
      return looping;
    },
  };
}

function ownedBy(owner: Deployment | undefined, template: DeploymentTemplate): DeploymentTemplate {
  if (!owner) return template;
  const { name, uid } = owner.metadata;
  const ownerReferences = [{ apiVersion: "apps/v1", kind: "Deployment", name, uid }];
  return { ...template, metadata: { ...template.metadata, ownerReferences } };
}
