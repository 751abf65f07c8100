import { softmax, type Weights, weigh } from "./choice-model.ts";
import { type Candidate, describeOptions, type Evidence } from "./step-options.ts";
import type { StepFeature } from "./step-weights.ts";

const BEAM_WIDTH = 8;
const MAX_CHOSEN = 10;
const MIN_CHANCE = 1e-4;

export interface Sequence {
  readonly steps: readonly Candidate[];
  readonly chance: number;
}

/**
 * The agents for a request, in order. A beam search lists likely sequences, and the one that agrees most with the
 * others is taken, which is right more often than the single likeliest. `penalty` lowers a step's log-odds.
 */
export function chooseAgents(
  evidence: Evidence,
  weights: Weights<StepFeature>,
  penalty: (candidate: Candidate) => number,
): Sequence | undefined {
  const penalties = evidence.candidates.map(penalty);
  const ended: Sequence[] = [];
  let beam: Sequence[] = [{ steps: [], chance: 1 }];
  for (let length = 0; length <= MAX_CHOSEN && beam.length > 0; length++) {
    const grown = beam.flatMap(({ steps, chance }) => {
      const options = describeOptions(evidence, steps);
      const shares = softmax(options.map((option, i) => weigh(weights, option) - (penalties[i] ?? 0)));
      if (length > 0) ended.push({ steps, chance: chance * (shares.at(-1) as number) });
      return evidence.candidates.map((next, i) => ({
        steps: [...steps, next],
        chance: chance * (shares[i] as number),
      }));
    });
    const floor = MIN_CHANCE * Math.max(0, ...ended.map(({ chance }) => chance));
    beam = likeliest(
      grown.filter(({ chance }) => chance > floor),
      BEAM_WIDTH,
    );
  }
  const finalists = likeliest(ended, 2 * BEAM_WIDTH);
  const sum = finalists.reduce((all, { chance }) => all + chance, 0);
  const agreed = finalists.map(({ steps }) => ({
    steps,
    chance: finalists.reduce((all, other) => all + (other.chance / sum) * agreement(steps, other.steps), 0),
  }));
  return likeliest(agreed, 1)[0];
}

function likeliest(sequences: Sequence[], count: number): Sequence[] {
  return sequences.sort((a, b) => b.chance - a.chance).slice(0, count);
}

/** From 0 to 1: mostly the same agents, and partly the same neighbours. */
function agreement(a: readonly Candidate[], b: readonly Candidate[]): number {
  const shared = new Set(a.filter((step) => b.includes(step))).size;
  const pairs = a.filter((step, i) => b.includes(step) && a[i - 1] === b[b.indexOf(step) - 1]).length;
  return (1.5 * shared + 0.5 * pairs) / (a.length + b.length);
}
