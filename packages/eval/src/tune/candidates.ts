import { canonicalJson } from "@weir/core";
import { inSeededOrder, lot } from "../lot.ts";
import type { Example, Prompt } from "./tuned-step.ts";

/** A right answer to one of the learning cases. */
export interface Lesson {
  readonly key: string;
  readonly example: Example;
  /** Why today's prompt got it wrong, if it was tried and did. */
  readonly miss?: string;
}

export interface Candidate {
  readonly name: string;
  /** Only what differs from today's. */
  readonly prompt: Prompt;
}

export interface Ingredients {
  readonly lessons: readonly Lesson[];
  /** Instructions to try beside today's. */
  readonly instructions: readonly string[];
  readonly count: number;
  readonly examplesEach: number;
  readonly seed: string;
}

/**
 * Up to `count` prompts. Each takes the next instructions in turn and a draw of examples of its own, and about half the
 * draws start from today's mistakes. The last has no new examples, since a prompt that is as good and shorter is better.
 */
export function candidatesOf({ lessons, instructions, count, examplesEach, seed }: Ingredients): Candidate[] {
  const wordings = [undefined, ...instructions];
  const candidates = new Map<string, Candidate>();
  for (let at = 0; at < count; at++) {
    const isBare =
      lessons.length === 0 || examplesEach === 0 || (at === count - 1 && at > 0 && instructions.length > 0);
    const wording = isBare ? 1 + (at % instructions.length) : at % wordings.length;
    const fromMistakes = lot(seed, `mistakes ${at}`) < 0.5;
    const examples = isBare ? undefined : draw(lessons, examplesEach, `${seed}:${at}`, fromMistakes);
    const prompt = { ...(wordings[wording] && { instructions: wordings[wording] }), ...(examples && { examples }) };
    const parts = [prompt.instructions && `instructions ${wording}`, examples && `examples ${at + 1}`].filter(Boolean);
    const key = canonicalJson(prompt);
    if (parts.length > 0 && !candidates.has(key)) candidates.set(key, { name: parts.join(", "), prompt });
  }
  return [...candidates.values()];
}

/** Takes one of each answer before a second of any, so that a rare label is shown too. The order is mixed. */
function draw(lessons: readonly Lesson[], count: number, seed: string, fromMistakes: boolean): Example[] {
  const isEasy = ({ miss }: Lesson): number => Number(fromMistakes && miss === undefined);
  const taken = new Map<string, number>();
  const ranked = inSeededOrder(lessons, seed)
    .sort((a, b) => isEasy(a) - isEasy(b))
    .map((lesson) => {
      const answer = canonicalJson({ ...lesson.example.output, confidence: null });
      const turn = taken.get(answer) ?? 0;
      taken.set(answer, turn + 1);
      return { ...lesson, turn };
    })
    .sort((a, b) => a.turn - b.turn);
  return inSeededOrder(ranked.slice(0, count), `${seed}:order`).map(({ example }) => example);
}
