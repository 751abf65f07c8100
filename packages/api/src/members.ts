import type { Agent, AgentResolver } from "@weir/agent";
import {
  type AgentSpec,
  DEFAULT_TENANT,
  didYouMean,
  type Joining,
  joiningOf,
  ownValue,
  type SessionSettings,
  WeirError,
} from "@weir/core";
import type { Application, JoinOptions, NewSessionSchema } from "@weir/messages";
import type { z } from "zod";

export interface SessionSetup {
  readonly settings: SessionSettings;
  readonly joins: readonly JoinOptions[];
}

/** A new session's settings and agents: its application's, with what the caller gave laid over them. */
export function setUpSession(
  asked: z.output<typeof NewSessionSchema>,
  applications: Readonly<Record<string, Application>>,
): SessionSetup {
  const { application: name, tenant = DEFAULT_TENANT, principal, user = principal?.user } = asked;
  const application = name === undefined ? undefined : ownValue(applications, name);
  if (name !== undefined && !application) {
    const mend = didYouMean(name, Object.keys(applications)) || " Declare it under applications: in weir.yaml.";
    throw new WeirError("not_found", `There is no application "${name}".${mend}`);
  }
  const { sources = application?.sources, riskTier = application?.riskTier, maxDepth = application?.maxDepth } = asked;
  const budget = (asked.budget ?? application?.budget) && { ...application?.budget, ...asked.budget };
  const members = [...(application?.agents ?? []), ...asked.agents];
  const rules = { ...application?.listen, ...asked.listen };
  const stray = Object.keys(rules).find((agent) => !members.some((member) => member.agent === agent));
  if (stray !== undefined) {
    const nearest = didYouMean(
      stray,
      members.map(({ agent }) => agent),
    );
    throw new WeirError(
      "invalid_input",
      `There are listen rules for "${stray}", which is not among the session's agents.${nearest}`,
    );
  }
  return {
    settings: {
      tenant,
      user,
      principal,
      application: name,
      sources,
      instructions: asked.instructions ?? application?.instructions,
      timeZone: asked.timeZone ?? application?.timeZone,
      riskTier,
      budget,
      maxDepth,
      readOnly: asked.readOnly,
      midRun: asked.midRun ?? application?.midRun,
    },
    joins: members.map((member) => ({ ...member, listen: { ...ownValue(rules, member.agent), ...member.listen } })),
  };
}

/** Looks agents up for their join records. One that this process defines in code needs no registry. */
export async function joiningsOf(
  joins: readonly JoinOptions[],
  tenant: string,
  local: ReadonlyMap<string, Agent>,
  resolver: AgentResolver,
): Promise<Joining[]> {
  const names = [...new Set(joins.map(({ agent }) => agent))].filter((name) => !local.has(name));
  const resolved =
    names.length === 0
      ? undefined
      : await resolver.resolve(JSON.stringify([tenant, names]), tenant, { agents: names.map((name) => ({ name })) });
  const [unknown] = resolved?.unknown ?? [];
  if (unknown) {
    const mend = unknown.nearest === undefined ? " Register it first." : ` Did you mean "${unknown.nearest}"?`;
    throw new WeirError("not_found", `No agent is named "${unknown.name}".${mend}`);
  }
  const disabled = resolved?.agents.find((agent) => agent.disabled);
  if (disabled)
    throw new WeirError("disabled", `The agent "${disabled.name}" is disabled. Enable it with: weir agents enable`);
  const specs = new Map<string, AgentSpec>(resolved?.agents.map((agent) => [agent.name, agent]));
  return joins.map((join) => joiningOf((local.get(join.agent)?.spec ?? specs.get(join.agent)) as AgentSpec, join));
}
