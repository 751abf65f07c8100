import { sum } from "../estimates.ts";

export interface Round {
  readonly runners: number;
  /** By the round's end, each runner has been scored on this many cases. */
  readonly cases: number;
}

export interface Standing<Runner> {
  readonly runner: Runner;
  readonly scores: number[];
}

/** Successive halving: each round keeps the better half, and doubles the cases. The last has two runners. */
export function roundsOf(runners: number, cases: number): Round[] {
  if (runners <= 2) return [{ runners, cases }];
  const count = Math.ceil(Math.log2(runners));
  return Array.from({ length: count }, (_, at) => ({
    runners: Math.ceil(runners / 2 ** at),
    cases: Math.ceil(cases / 2 ** (count - 1 - at)),
  }));
}

/** The runs that a race takes. Today's prompt is one runner more, in every round. */
export function runsOf(rounds: readonly Round[]): number {
  return sum(rounds.map(({ runners, cases }, at) => (runners + 1) * (cases - (rounds[at - 1]?.cases ?? 0))));
}

export interface RaceResult<Runner> {
  /** The one that is never dropped. */
  readonly pacer: Standing<Runner>;
  /** Best first: by how far each got, and then by its scores. */
  readonly standings: readonly Standing<Runner>[];
  readonly wasCut: boolean;
}

/** A runner's scores on a stretch of the cases, or undefined where it cannot go on. */
export type Score<Runner> = (runner: Runner, from: number, to: number) => Promise<number[] | undefined>;

/** A race that cannot go on ends as it stood after its last whole round. */
export async function race<Runner>(
  pacesetter: Runner,
  runners: readonly Runner[],
  rounds: readonly Round[],
  score: Score<Runner>,
): Promise<RaceResult<Runner>> {
  const pacer: Standing<Runner> = { runner: pacesetter, scores: [] };
  const standings = runners.map((runner): Standing<Runner> => ({ runner, scores: [] }));
  for (const { runners: count, cases } of rounds) {
    const field = [pacer, ...standings.slice(0, count)];
    const gained: number[][] = [];
    // One runner after another, since a model is quickest on prompts that start alike.
    for (const { runner, scores } of field) {
      const more = await score(runner, scores.length, cases);
      if (!more) return { pacer, standings, wasCut: true };
      gained.push(more);
    }
    for (const [at, { scores }] of field.entries()) scores.push(...(gained[at] ?? []));
    standings.sort((a, b) => b.scores.length - a.scores.length || sum(b.scores) - sum(a.scores));
  }
  return { pacer, standings, wasCut: false };
}
