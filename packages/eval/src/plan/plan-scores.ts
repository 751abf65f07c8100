import { type Plan, stepDependencies } from "@weir/core";

export interface PlanScores {
  readonly nodeF1: number;
  readonly edgeF1: number;
}

/** Compares the agents that two plans use, and the pairs of agents of which one feeds the other. */
export function scorePlan(made: Plan | undefined, wanted: Plan): PlanScores {
  if (!made) return { nodeF1: 0, edgeF1: 0 };
  return { nodeF1: f1(nodesOf(made), nodesOf(wanted)), edgeF1: f1(edgesOf(made), edgesOf(wanted)) };
}

const nodesOf = ({ steps }: Plan): Set<unknown> => new Set(Object.values(steps).map(({ agent }) => agent));

function edgesOf({ steps }: Plan): Set<unknown> {
  const edges = Object.entries(steps).flatMap(([name, step]) =>
    stepDependencies(name, step).map((before) => `${steps[before]?.agent}\n${step.agent}`),
  );
  return new Set(edges);
}

function f1(made: ReadonlySet<unknown>, wanted: ReadonlySet<unknown>): number {
  if (made.size + wanted.size === 0) return 1;
  return (2 * [...made].filter((item) => wanted.has(item)).length) / (made.size + wanted.size);
}
