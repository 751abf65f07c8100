import { OPERATOR } from "@weir/api";
import { didYouMean, ownValue, WeirError } from "@weir/core";
import {
  type Application,
  agentList,
  agentResolve,
  PlanAdapterSchema,
  type RegisteredAgent,
  type Transport,
} from "@weir/messages";
import type { Admission } from "../../auth/authenticator.ts";
import { forbidden, mayUseApplication, meets } from "../../auth/rights.ts";

export type Applications = Readonly<Record<string, Application>>;

/** Whatever a protocol's client can call by name. A saved plan is an agent. */
export type Model = { readonly name: string; readonly description: string } & (
  | { readonly kind: "planner" }
  | { readonly kind: "application"; readonly application: Application; readonly takesInstructions: boolean }
  | { readonly kind: "agent"; readonly agent: RegisteredAgent }
);

export const PLANNER: Model = {
  kind: "planner",
  name: "weir",
  description: "An assistant that answers and acts through the registered agents, data and documents",
};

export const modelOfAgent = (agent: RegisteredAgent): Model => ({
  kind: "agent",
  name: agent.name,
  description: agent.description,
  agent,
});

export async function enabledAgents(api: Transport): Promise<RegisteredAgent[]> {
  return (await api.request(agentList, {})).filter(({ disabled }) => !disabled);
}

/** The models that one visitor may call. Of two with one name, an application comes first, then the planner. */
export class Models {
  readonly #api: Transport;
  readonly #declared: readonly Model[];
  readonly #hasAgents: boolean;

  constructor({ api, visitor }: Admission, applications: Applications) {
    if (visitor !== OPERATOR && !meets(visitor, "viewer")) throw forbidden("This credential has no role.");
    const mayUse = (name: string | undefined): boolean => visitor === OPERATOR || mayUseApplication(visitor, name);
    const usable = Object.entries(applications)
      .filter(([name]) => mayUse(name))
      .map(
        ([name, application]): Model => ({
          kind: "application",
          name,
          description: application.description ?? "",
          application,
          takesInstructions: visitor === OPERATOR || meets(visitor, "developer"),
        }),
      );
    this.#api = api;
    this.#hasAgents = mayUse(undefined);
    this.#declared = this.#hasAgents ? [...usable, PLANNER] : usable;
  }

  async list(): Promise<Model[]> {
    const agents = this.#hasAgents ? await enabledAgents(this.#api) : [];
    const all = [...this.#declared, ...agents.map(modelOfAgent)];
    const seen = new Set<string>();
    return all.filter(({ name }) => !seen.has(name) && seen.add(name));
  }

  async find(name: string): Promise<Model> {
    const declared = this.#declared.find((model) => model.name === name);
    if (declared) return declared;
    const resolved = this.#hasAgents ? await this.#api.request(agentResolve, { agents: [{ name }] }) : undefined;
    const agent = resolved?.agents[0];
    if (agent?.disabled) throw new WeirError("disabled", `"${name}" is disabled. Enable it with: weir agents enable`);
    if (agent) return modelOfAgent(agent);
    const known = [
      ...this.#declared.map((model) => model.name),
      ...(resolved?.unknown.flatMap(({ nearest }) => nearest ?? []) ?? []),
    ];
    const mend = didYouMean(name, known) || " They are listed at /v1/models.";
    throw new WeirError("not_found", `No agent, saved plan or application is named "${name}".${mend}`);
  }
}

/**
 * The agent and the output whose chunks can be streamed as this agent's answer. Undefined unless it has exactly one
 * output.
 */
export function sourceOfAnswer({
  name,
  outputs,
  adapter,
}: RegisteredAgent): { agent: string; output: string } | undefined {
  const [output, ...others] = Object.keys(outputs);
  if (output === undefined || others.length > 0) return undefined;
  const plan = PlanAdapterSchema.safeParse(adapter).data?.plan;
  if (!plan) return { agent: name, output };
  const binding = ownValue(plan.outputs, output);
  const [stepName = "", stepOutput, ...path] = binding && "from" in binding ? binding.from.split(".") : [];
  const { agent, map, loop } = ownValue(plan.steps, stepName) ?? {};
  const isAlone = !map && !loop && Object.values(plan.steps).filter((step) => step.agent === agent).length === 1;
  return agent !== undefined && stepOutput !== undefined && path.length === 0 && isAlone
    ? { agent, output: stepOutput }
    : undefined;
}
