import { type Agent, defineAgent } from "@weir/agent";
import { canonicalJson, type Json, WeirError } from "@weir/core";
import { z } from "zod";
import { checkLimits, checkPorts, checkRepeatable } from "../definition-checks.ts";
import { type AgentOptions, calling, inputsOf, type Member, successfulOutputs, tryMember } from "../member.ts";
import { outcomeOf } from "./outcome.ts";
import { type Scored, scoreAll } from "./score-all.ts";

export interface TreeSearchOptions extends AgentOptions {
  /** Is given a `state`, and gives the list of states that may come `next`. */
  readonly expander: Member;
  /** Is given a `state`, and gives its `score`, and `solved` where the search may end there. */
  readonly scorer: Member;
  /** How many of the best open states are expanded at once. 3 by default. */
  readonly width?: number;
  /** 10 by default. */
  readonly maxDepth?: number;
  /** How many states are scored in all. 200 by default. */
  readonly maxStates?: number;
}

/** The states from the first to this one. */
type Path = readonly Json[];

/**
 * Best-first search, which goes back to an earlier branch when the later ones score worse. No state is scored twice.
 * Unsolved, it gives the best state that it met: as `ceiling` where a limit cut the search, else as `exhausted`.
 */
export function treeSearch(definition: TreeSearchOptions): Agent {
  const { expander, scorer, width = 3, maxDepth = 10, maxStates = 200, ...options } = definition;
  checkLimits(options.name, { width, maxDepth, maxStates });
  checkRepeatable(options.name, [expander, scorer]);
  for (const member of [expander, scorer]) checkPorts(options.name, member, "inputs", "state");
  checkPorts(options.name, expander, "outputs", "next");
  checkPorts(options.name, scorer, "outputs", "score");
  const state = expander.inputs.state as z.ZodType;
  return defineAgent({
    description: expander.spec?.description,
    ...calling([expander, scorer]),
    ...options,
    inputs: inputsOf([expander, scorer]),
    outputs: {
      state,
      path: z.array(state),
      outcome: outcomeOf(["done", "ceiling", "exhausted"], { score: z.number(), states: z.int() }),
    },
    async process(inputs, ctx) {
      const at = (path: Path): object => ({ ...inputs, state: path.at(-1) });
      const seen = new Set([canonicalJson(inputs.state)]);
      let open = await scoreAll<Path>(ctx, scorer, [[inputs.state as Json]], at);
      let best = open[0] as Scored<Path>;
      let wasCut = false;
      while (best.outputs.solved !== true && open.length > 0 && seen.size < maxStates) {
        const parents = open.splice(0, width).map(({ item }) => item);
        const results = await Promise.all(parents.map((path) => tryMember(ctx, expander, at(path))));
        // A failed branch is dropped. If no branch is left, the search fails with the first failure.
        if (open.length === 0) successfulOutputs(results);
        const children = results.flatMap((result, index) =>
          result.ok ? nextOf(expander, result.outputs.next).map((next) => [...(parents[index] as Path), next]) : [],
        );
        const fresh = children.filter((path) => {
          const key = canonicalJson(path.at(-1));
          if (seen.has(key)) return false;
          wasCut ||= seen.size === maxStates;
          return seen.size < maxStates && seen.add(key);
        });
        const scored = await scoreAll(ctx, scorer, fresh, at);
        best = scored.find(({ outputs }) => outputs.solved === true) ?? better(best, scored[0]);
        const growing = scored.filter(({ item }) => item.length <= maxDepth);
        wasCut ||= growing.length < scored.length;
        open = [...open, ...growing].sort((a, b) => b.score - a.score);
      }
      const status = best.outputs.solved === true ? "done" : wasCut || open.length > 0 ? "ceiling" : "exhausted";
      const outcome = { status, score: best.score, states: seen.size } as const;
      return { state: best.item.at(-1), path: [...best.item], outcome };
    },
  });
}

const better = (best: Scored<Path>, other = best): Scored<Path> => (other.score > best.score ? other : best);

function nextOf(expander: Member, next: Json = []): Json[] {
  if (Array.isArray(next)) return next;
  throw new WeirError("invalid_output", `"${expander.name}" must give a list as next.`);
}
