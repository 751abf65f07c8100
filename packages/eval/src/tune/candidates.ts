import { canonicalJson } from "@weir/core";
import { inSeededOrder, seededRandom } from "../seeded-random.ts";
import type { Example, Prompt } from "./tuned-step.ts";

/** A right answer to one of the learning cases. */
export interface Demonstration {
  readonly key: string;
  readonly example: Example;
  /** Why the current prompt got this case wrong, if it did. */
  readonly miss?: string;
}

export interface Candidate {
  readonly name: string;
  /** The properties that differ from the current prompt. */
  readonly prompt: Prompt;
}

export interface CandidateOptions {
  readonly demonstrations: readonly Demonstration[];
  /** Instructions to try beside the current ones. */
  readonly instructions: readonly string[];
  readonly count: number;
  readonly examplesEach: number;
  readonly seed: string;
}

/**
 * Builds up to `count` prompts. Each takes the next instructions and its own sample of examples, and about half of the
 * samples start from the current prompt's mistakes. The last has no new examples, since a shorter prompt is better if
 * it is as good.
 */
export function candidatesOf({
  demonstrations,
  instructions,
  count,
  examplesEach,
  seed,
}: CandidateOptions): Candidate[] {
  const wordings = [undefined, ...instructions];
  const candidates = new Map<string, Candidate>();
  for (let at = 0; at < count; at++) {
    const isBare =
      demonstrations.length === 0 || examplesEach === 0 || (at === count - 1 && at > 0 && instructions.length > 0);
    const wording = isBare ? 1 + (at % instructions.length) : at % wordings.length;
    const fromMistakes = seededRandom(seed, `mistakes ${at}`) < 0.5;
    const examples = isBare ? undefined : draw(demonstrations, examplesEach, `${seed}:${at}`, fromMistakes);
    const prompt = { ...(wordings[wording] && { instructions: wordings[wording] }), ...(examples && { examples }) };
    const parts = [prompt.instructions && `instructions ${wording}`, examples && `examples ${at + 1}`].filter(Boolean);
    const key = canonicalJson(prompt);
    if (parts.length > 0 && !candidates.has(key)) candidates.set(key, { name: parts.join(", "), prompt });
  }
  return [...candidates.values()];
}

/** Takes one of each answer before a second of any, so that a rare label is shown too. The order is mixed. */
function draw(demonstrations: readonly Demonstration[], count: number, seed: string, fromMistakes: boolean): Example[] {
  const isEasy = ({ miss }: Demonstration): number => Number(fromMistakes && miss === undefined);
  const taken = new Map<string, number>();
  const ranked = inSeededOrder(demonstrations, seed)
    .sort((a, b) => isEasy(a) - isEasy(b))
    .map((demonstration) => {
      const answer = canonicalJson({ ...demonstration.example.output, confidence: null });
      const turn = taken.get(answer) ?? 0;
      taken.set(answer, turn + 1);
      return { ...demonstration, turn };
    })
    .sort((a, b) => a.turn - b.turn);
  return inSeededOrder(ranked.slice(0, count), `${seed}:order`).map(({ example }) => example);
}
