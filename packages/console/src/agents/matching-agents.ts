import type { AgentHit, RegisteredAgent } from "@weir/messages";

/**
 * Search ranks every agent, so a threshold is needed: one that shares no word with the query must be at least this
 * similar in meaning.
 */
const MIN_SIMILARITY = 0.2;

export type Listed = Pick<RegisteredAgent, "name" | "description"> &
  Partial<Pick<RegisteredAgent, "disabled" | "held"> & Pick<AgentHit, "why">>;

/**
 * The search hits that really match, plus the disabled agents that contain the query's words, since search leaves those
 * out.
 */
export function matchingAgents(query: string, hits: readonly AgentHit[], all: readonly Listed[]): Listed[] {
  const words = query.toLowerCase().split(/\s+/);
  const hasWords = ({ name, description }: Listed): boolean =>
    words.every((word) => `${name} ${description}`.toLowerCase().includes(word));
  return [
    ...all.filter((agent) => agent.disabled && hasWords(agent)),
    ...hits.filter((hit) => (hit.similarity ?? 1) >= MIN_SIMILARITY || hasWords(hit)),
  ];
}
