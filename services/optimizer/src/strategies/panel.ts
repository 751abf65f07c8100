import { z } from "zod";
import { withSharedUnits } from "./answer-key.ts";

/** Agents that are asked in order until their answers settle the question. A vote asks them all at once. */
export const PanelSchema = z.object({
  /** Each member's voting weight, which decides if no answer reaches the quorum. */
  weights: z.array(z.number()),
  /** How many members are asked together at the start. The rest are asked one by one. */
  quorum: z.int().positive(),
  /** It stops once an answer has a quorum of votes, and is this many ahead of every other. */
  lead: z.int().positive(),
  /** An answer with a lower confidence does not count towards stopping. */
  minConfidence: z.number().optional(),
});
export type Panel = z.infer<typeof PanelSchema>;

export interface Ballot {
  /** Null where the member failed or gave no answer. */
  readonly answer: string | null;
  readonly confidence?: number | undefined;
}

export interface Tally {
  /** The member whose answer is taken, if any answered. */
  readonly winner: number | undefined;
  readonly isSettled: boolean;
}

/** Counts the ballots so far. The same count runs a panel and prices it on past examples. */
export function tally(panel: Panel, ballots: readonly Ballot[]): Tally {
  const byAnswer = new Map<string, { votes: number; weight: number; representative: number }>();
  const weightOf = (member: number): number => panel.weights[member] ?? 0;
  withSharedUnits(ballots.map(({ answer }) => answer)).forEach((answer, member) => {
    if (answer === null) return;
    const confidence = ballots[member]?.confidence;
    const group = byAnswer.get(answer) ?? { votes: 0, weight: 0, representative: member };
    if (panel.minConfidence === undefined || (confidence ?? Infinity) >= panel.minConfidence) group.votes++;
    group.weight += weightOf(member);
    if (weightOf(member) > weightOf(group.representative)) group.representative = member;
    byAnswer.set(answer, group);
  });
  const [first, second] = [...byAnswer.values()].sort((a, b) => b.votes - a.votes);
  if (first && first.votes >= Math.max(panel.quorum, panel.lead + (second?.votes ?? 0))) {
    return { winner: first.representative, isSettled: true };
  }
  const [heaviest, next] = [...byAnswer.values()].sort((a, b) => b.weight - a.weight);
  const remainingWeight = panel.weights.slice(ballots.length).reduce((total, weight) => total + weight, 0);
  const isDecided = heaviest !== undefined && heaviest.weight - (next?.weight ?? 0) > remainingWeight;
  return { winner: heaviest?.representative, isSettled: isDecided || ballots.length >= panel.weights.length };
}
