import { z } from "zod";
import { withSharedUnits } from "./answer-key.ts";

/** Agents that are asked in order until their answers settle the question. A vote asks them all at once. */
export const PanelSchema = z.object({
  /** How much each member's answer counts in the end. */
  weights: z.array(z.number()),
  /** So many are asked together at the start, and the rest one by one. */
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
  const camps = new Map<string, { votes: number; weight: number; speaker: number }>();
  const weightOf = (member: number): number => panel.weights[member] ?? 0;
  withSharedUnits(ballots.map(({ answer }) => answer)).forEach((answer, member) => {
    if (answer === null) return;
    const confidence = ballots[member]?.confidence;
    const camp = camps.get(answer) ?? { votes: 0, weight: 0, speaker: member };
    if (panel.minConfidence === undefined || (confidence ?? Infinity) >= panel.minConfidence) camp.votes++;
    camp.weight += weightOf(member);
    if (weightOf(member) > weightOf(camp.speaker)) camp.speaker = member;
    camps.set(answer, camp);
  });
  const [first, second] = [...camps.values()].sort((a, b) => b.votes - a.votes);
  if (first && first.votes >= Math.max(panel.quorum, panel.lead + (second?.votes ?? 0))) {
    return { winner: first.speaker, isSettled: true };
  }
  const [heaviest, next] = [...camps.values()].sort((a, b) => b.weight - a.weight);
  const unheard = panel.weights.slice(ballots.length).reduce((total, weight) => total + weight, 0);
  const isDecided = heaviest !== undefined && heaviest.weight - (next?.weight ?? 0) > unheard;
  return { winner: heaviest?.speaker, isSettled: isDecided || ballots.length >= panel.weights.length };
}
