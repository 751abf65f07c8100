import type { AgentRegistration } from "@weir/messages";
import type { ReconcilerSettings } from "./reconciler-settings.ts";

export type DeployableAgent = Pick<AgentRegistration, "name"> & {
  readonly deployment: NonNullable<AgentRegistration["deployment"]> & { readonly image: string };
};

export type Limits = Pick<ReconcilerSettings, "imagePrefixes" | "maxReplicas">;

/** https://github.com/distribution/reference/blob/main/reference.go, with the repository as the first group. */
const IMAGE =
  /^((?:[a-zA-Z\d][a-zA-Z\d.-]*(?::\d+)?\/)?[a-z\d][a-z\d._-]*(?:\/[a-z\d][a-z\d._-]*)*)(?::\w[\w.-]{0,127})?(?:@sha256:[a-f\d]{64})?$/;
const QUANTITY = /^\d+(?:\.\d+)?(?:[mkMGTPE]|[KMGTPE]i)?$/;

export function isDeployable<Agent extends Pick<AgentRegistration, "name" | "deployment">>(
  agent: Agent,
): agent is Agent & DeployableAgent {
  return agent.deployment?.image !== undefined;
}

/** A prefix ends where a part of the path does: `example.com/team` allows nothing in `example.com/team-two`. */
export function isAllowed(image: string, prefixes: readonly string[]): boolean {
  const repository = IMAGE.exec(image)?.[1];
  if (repository === undefined) return false;
  // Without a slash, even "example.com" names a repository on Docker Hub.
  const path = repository.includes("/") ? repository : `docker.io/library/${repository}`;
  return prefixes.some((prefix) => `${path}/`.startsWith(prefix.replace(/\/*$/, "/")));
}

/** Why the agent may not be deployed, if it may not. Without `limits`, only its form is checked. */
export function refusalOf({ name, deployment }: DeployableAgent, limits?: Limits): string | undefined {
  const { image, resources = {}, replicas = 1 } = deployment;
  const refuse = (why: string): string => `"${name}" cannot be deployed: ${why}`;
  if (!IMAGE.test(image)) return refuse(`"${image}" is not an image's name. Write it as REGISTRY/NAME:TAG.`);
  const odd = Object.entries(resources).find(([, amount]) => !QUANTITY.test(String(amount)));
  if (odd) return refuse(`its ${odd[0]} of "${odd[1]}" is not a quantity. Write it as 2, 500m or 1Gi.`);
  if (!limits) return undefined;
  if (!isAllowed(image, limits.imagePrefixes)) {
    const allowed = limits.imagePrefixes.join(", ");
    return refuse(`${image} is not under ${allowed}. Push it there, or add to reconciler.imagePrefixes.`);
  }
  return replicas > limits.maxReplicas
    ? refuse(`it asks for ${replicas} replicas, and reconciler.maxReplicas is ${limits.maxReplicas}.`)
    : undefined;
}
