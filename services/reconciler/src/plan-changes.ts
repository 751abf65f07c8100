import type { Deployment, DeploymentTemplate } from "./deployment-template.ts";
import { type DeployableAgent, isAllowed, type Limits, refusalOf } from "./limits.ts";
import { DIGEST_ANNOTATION, deploymentName, MADE_FROM_LABEL, renderDeployment } from "./render-deployment.ts";

export type Change =
  | { readonly kind: "create" | "update" | "remove"; readonly deployment: Deployment }
  | { readonly kind: "refuse"; readonly why: string };

export interface ClusterState {
  readonly agents: readonly DeployableAgent[];
  /** Every Deployment in the namespace. */
  readonly existing: readonly Deployment[];
  readonly template: DeploymentTemplate;
  readonly limits: Limits & { readonly maxDeployments: number };
}

const imageOf = ({ spec }: Deployment): string => spec.template.spec.containers[0].image ?? "";

/** What would make the namespace agree with the registry. A refused change leaves running what was allowed before. */
export function planChanges({ agents, existing, template, limits }: ClusterState): Change[] {
  const isOurs = ({ metadata }: Deployment): boolean => metadata.labels?.[MADE_FROM_LABEL] === template.metadata.name;
  const byName = new Map(existing.map((deployment) => [deployment.metadata.name, deployment]));
  const named = new Set(agents.map(({ name }) => deploymentName(template, name)));
  const changes: Change[] = existing
    .filter((deployment) => isOurs(deployment) && !named.has(deployment.metadata.name))
    .map((deployment) => ({ kind: "remove", deployment }));
  let count = existing.filter(isOurs).length - changes.length;

  for (const agent of agents) {
    const deployment = renderDeployment(template, agent);
    const found = byName.get(deployment.metadata.name);
    const refusal = refusalOf(agent, limits);
    const refuse = (why: string): unknown =>
      changes.push({ kind: "refuse", why: `"${agent.name}" cannot be deployed: ${why}` });
    if (found && !isOurs(found)) {
      refuse(`someone else made the Deployment ${found.metadata.name}. Delete it, or rename the agent.`);
    } else if (refusal) {
      changes.push({ kind: "refuse", why: refusal });
      if (found && !isAllowed(imageOf(found), limits.imagePrefixes))
        changes.push({ kind: "remove", deployment: found });
    } else if (found) {
      if (differs(found, deployment)) changes.push({ kind: "update", deployment });
    } else if (count >= limits.maxDeployments) {
      refuse(`reconciler.maxDeployments is ${limits.maxDeployments}.`);
    } else {
      count++;
      changes.push({ kind: "create", deployment });
    }
  }
  return changes;
}

/**
 * Compares by digest, since the API server adds defaults and rewrites quantities. Two fields are also compared
 * directly, to undo manual edits.
 */
function differs(found: Deployment, wanted: Deployment): boolean {
  return (
    found.metadata.annotations?.[DIGEST_ANNOTATION] !== wanted.metadata.annotations?.[DIGEST_ANNOTATION] ||
    imageOf(found) !== imageOf(wanted) ||
    (wanted.spec.replicas !== undefined && found.spec.replicas !== wanted.spec.replicas)
  );
}
