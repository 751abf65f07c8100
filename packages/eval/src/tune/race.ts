import { sum } from "@weir/core";

export interface Round {
  readonly runners: number;
  /** How many cases each candidate has been scored on by the end of the round. */
  readonly cases: number;
}

export interface Standing<Runner> {
  readonly runner: Runner;
  readonly scores: number[];
}

/** Successive halving: each round keeps the better half, and doubles the cases. The last round has two candidates. */
export function roundsOf(runners: number, cases: number): Round[] {
  if (runners <= 2) return [{ runners, cases }];
  const count = Math.ceil(Math.log2(runners));
  return Array.from({ length: count }, (_, at) => ({
    runners: Math.ceil(runners / 2 ** at),
    cases: Math.ceil(cases / 2 ** (count - 1 - at)),
  }));
}

/** How many runs a race takes, including the current prompt, which runs in every round. */
export function runsOf(rounds: readonly Round[]): number {
  return sum(rounds.map(({ runners, cases }, at) => (runners + 1) * (cases - (rounds[at - 1]?.cases ?? 0))));
}

export interface RaceResult<Runner> {
  /** The current prompt, which is never dropped. */
  readonly baseline: Standing<Runner>;
  /** Best first: by how far each got, and then by its scores. */
  readonly standings: readonly Standing<Runner>[];
  readonly wasCut: boolean;
}

/** Scores a candidate on a range of the cases. Undefined means that the race must stop. */
export type Score<Runner> = (runner: Runner, from: number, to: number) => Promise<number[] | undefined>;

/** A race that cannot go on ends as it stood after its last whole round. */
export async function race<Runner>(
  pacesetter: Runner,
  runners: readonly Runner[],
  rounds: readonly Round[],
  score: Score<Runner>,
): Promise<RaceResult<Runner>> {
  const baseline: Standing<Runner> = { runner: pacesetter, scores: [] };
  const standings = runners.map((runner): Standing<Runner> => ({ runner, scores: [] }));
  for (const { runners: count, cases } of rounds) {
    const field = [baseline, ...standings.slice(0, count)];
    const gained: number[][] = [];
    // Candidates run one after another, since a model is quickest on prompts that share a prefix.
    for (const { runner, scores } of field) {
      const more = await score(runner, scores.length, cases);
      if (!more) return { baseline, standings, wasCut: true };
      gained.push(more);
    }
    for (const [at, { scores }] of field.entries()) scores.push(...(gained[at] ?? []));
    standings.sort((a, b) => b.scores.length - a.scores.length || sum(b.scores) - sum(a.scores));
  }
  return { baseline, standings, wasCut: false };
}
