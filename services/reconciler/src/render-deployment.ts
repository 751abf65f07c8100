import { createHash } from "node:crypto";
import { canonicalJson } from "@weir/core";
import type { Deployment, DeploymentTemplate } from "./deployment-template.ts";
import type { DeployableAgent } from "./limits.ts";

/** Holds the template's name. A reconciler touches no Deployment that lacks its own. */
export const MADE_FROM_LABEL = "weir/made-from";
export const DIGEST_ANNOTATION = "weir/digest";
const AGENT_ANNOTATION = "weir/agent";

/** The longest value of a label. */
const MAX_NAME_LENGTH = 63;

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 10);

/** Readable where Kubernetes allows the agent's name, and otherwise told apart by a digest. */
export function deploymentName(template: DeploymentTemplate, agent: string): string {
  const whole = `${template.metadata.name}-${agent}`;
  if (/^[a-z\d]+(?:-[a-z\d]+)*$/.test(agent) && whole.length <= MAX_NAME_LENGTH) return whole;
  const suffix = `--${digest(whole)}`;
  const slug = whole.toLowerCase().replace(/[^a-z\d]+/g, "-");
  return slug.slice(0, MAX_NAME_LENGTH - suffix.length).replace(/-$/, "") + suffix;
}

/** The Deployment of a factory that hosts this agent alone. */
export function renderDeployment(
  template: DeploymentTemplate,
  { name: agent, deployment }: DeployableAgent,
): Deployment {
  const { image, replicas, resources = {} } = deployment;
  const { metadata, spec } = template;
  const [factory, ...others] = spec.template.spec.containers;
  const name = deploymentName(template, agent);
  const own = { "weir/workload": name };
  // CPU gets no limit, which would only throttle it. Memory needs one, and a GPU can only be requested as a limit.
  const { cpu: _cpu, ...limited } = resources;
  const { cpu: _cpuLimit, ...limitsBesideCpu } = factory.resources?.limits ?? {};
  const container = {
    ...factory,
    image,
    // Kubernetes would read $(NAME) in an argument as a variable.
    args: [...(factory.args ?? []), `--group=${name}`, `--only=${agent.replaceAll("$", () => "$$")}`],
    resources: {
      requests: { ...factory.resources?.requests, ...resources },
      limits: { ...("cpu" in resources ? limitsBesideCpu : factory.resources?.limits), ...limited },
    },
  };
  const rendered: Deployment = {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: {
      ...metadata,
      name,
      labels: { ...metadata.labels, ...own, [MADE_FROM_LABEL]: metadata.name },
      annotations: { ...metadata.annotations, [AGENT_ANNOTATION]: agent },
    },
    spec: {
      ...spec,
      ...(replicas !== undefined && { replicas }),
      selector: { matchLabels: { ...spec.selector.matchLabels, ...own } },
      template: {
        metadata: { ...spec.template.metadata, labels: { ...spec.template.metadata?.labels, ...own } },
        spec: { ...spec.template.spec, containers: [container, ...others] },
      },
    },
  };
  const annotations = { ...rendered.metadata.annotations, [DIGEST_ANNOTATION]: digest(canonicalJson(rendered)) };
  return { ...rendered, metadata: { ...rendered.metadata, annotations } };
}
