import { valueAt } from "../json.ts";
import { type AcceptedRecord, agentsWith, forkOf } from "./fork.ts";
import type { Recalled } from "./record.ts";
import type { SessionState } from "./state.ts";

const agentOf = ({ key }: Pick<Recalled, "key">): string => String(valueAt(JSON.parse(key), ["0"]));

/**
 * Builds the fork for an edited or regenerated message `at`. Reads run again. Writes that the original made are not
 * repeated: they give their recorded outputs. A `once` action with an unknown outcome waits for an approver.
 */
export function branchOf(
  moments: readonly AcceptedRecord[],
  original: SessionState,
  at: number,
  now: number,
): ReturnType<typeof forkOf> {
  const fork = forkOf(moments, { at }, now);
  const inherited = moments.flatMap(({ record }) => (record.kind === "fork" ? record.recalled : []));
  const writers = new Set([...agentsWith(moments, ["once", "idempotent"]), ...inherited.map(agentOf)]);
  const unused = [...original.recalled].flatMap(([key, outcomes]) => outcomes.map((outcome) => ({ key, ...outcome })));
  const abandoned = moments.slice(moments.findIndex(({ messages }) => messages.some(({ seq }) => seq === at)) + 1);
  return {
    ...fork,
    recalled: [...fork.recalled, ...unused].filter((outcome) => writers.has(agentOf(outcome))),
    guarded: [...new Set([...(original.fork?.guarded ?? []), ...abandoned.flatMap(({ unsure }) => unsure)])],
  };
}
