import { sum } from "@weir/core";

export interface Round {
  readonly entrants: number;
  /** How many cases each candidate has been scored on by the end of the round. */
  readonly cases: number;
}

export interface Standing<Entrant> {
  readonly entrant: Entrant;
  readonly scores: number[];
}

/** Successive halving: each round keeps the better half, and doubles the cases. The last round has two candidates. */
export function roundsOf(entrants: number, cases: number): Round[] {
  if (entrants <= 2) return [{ entrants, cases }];
  const count = Math.ceil(Math.log2(entrants));
  return Array.from({ length: count }, (_, at) => ({
    entrants: Math.ceil(entrants / 2 ** at),
    cases: Math.ceil(cases / 2 ** (count - 1 - at)),
  }));
}

/** How many runs a race takes, including the current prompt, which runs in every round. */
export function runsOf(rounds: readonly Round[]): number {
  return sum(rounds.map(({ entrants, cases }, at) => (entrants + 1) * (cases - (rounds[at - 1]?.cases ?? 0))));
}

export interface RaceResult<Entrant> {
  /** The current prompt, which is never dropped. */
  readonly baseline: Standing<Entrant>;
  /** Best first: by how far each got, and then by its scores. */
  readonly standings: readonly Standing<Entrant>[];
  readonly wasCut: boolean;
}

/** Scores a candidate on a range of the cases. Undefined means that the race must stop. */
export type Score<Entrant> = (entrant: Entrant, from: number, to: number) => Promise<number[] | undefined>;

/** A race that cannot go on ends as it stood after its last whole round. */
export async function race<Entrant>(
  current: Entrant,
  entrants: readonly Entrant[],
  rounds: readonly Round[],
  score: Score<Entrant>,
): Promise<RaceResult<Entrant>> {
  const baseline: Standing<Entrant> = { entrant: current, scores: [] };
  const standings = entrants.map((entrant): Standing<Entrant> => ({ entrant, scores: [] }));
  for (const { entrants: count, cases } of rounds) {
    const field = [baseline, ...standings.slice(0, count)];
    const gained: number[][] = [];
    // Candidates run one after another, since a model is quickest on prompts that share a prefix.
    for (const { entrant, scores } of field) {
      const more = await score(entrant, scores.length, cases);
      if (!more) return { baseline, standings, wasCut: true };
      gained.push(more);
    }
    for (const [at, { scores }] of field.entries()) scores.push(...(gained[at] ?? []));
    standings.sort((a, b) => b.scores.length - a.scores.length || sum(b.scores) - sum(a.scores));
  }
  return { baseline, standings, wasCut: false };
}
