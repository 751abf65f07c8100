import { mean, sum, WeirError } from "@weir/core";
import type { AgentChange } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import { type Case, readCases } from "../cases/case-file.ts";
import { contextFor, type EvalOptions, metricName } from "../cases/evaluate.ts";
import { type Comparison, compare, type Measured } from "../cases/report.ts";
import { type EvalContext, isOutOfMoney, runCases } from "../cases/run-cases.ts";
import { findSubject } from "../cases/subject.ts";
import type { OnProgress } from "../progress.ts";
import type { Candidate } from "./candidates.ts";
import { roundsOf, runsOf } from "./race.ts";
import { nameForWinner, saveWinner } from "./save-winner.ts";
import { MAX_PROBES, type SearchOptions, searchPrompts } from "./search-prompts.ts";
import { type Split, splitCases } from "./split-cases.ts";
import { type Prompt, TunedStep } from "./tuned-step.ts";

const MIN_CHOOSING_CASES = 4;

export interface TuneOptions extends EvalOptions, SearchOptions {
  readonly step?: string;
  /** A file of cases to hold out, in place of a share of the others. */
  readonly test?: string;
  readonly holdOut: number;
  readonly maxRuns: number;
  readonly as?: string;
  readonly save: boolean;
}

export interface TuneReport {
  readonly subject: string;
  readonly step: string;
  readonly cases: Readonly<Record<keyof Split, number>>;
  /** The current prompt comes first. These scores chose the winner, so they overstate its quality. */
  readonly candidates: readonly (Candidate & { readonly cases: number; readonly quality: number })[];
  /** Absent where no candidate beat the current prompt. */
  readonly winner?: Candidate;
  readonly heldOut?: Comparison;
  readonly saved?: AgentChange;
  readonly notes: readonly string[];
  readonly runs: number;
  readonly spentUsd: number;
}

/** Searches a step's instructions and examples. The winner is saved only if it also gains on cases that were held out. */
export async function tune(
  weir: Weir,
  target: string,
  file: string,
  options: TuneOptions,
  onProgress?: OnProgress,
): Promise<TuneReport> {
  const subject = await findSubject(weir, target);
  const step = await TunedStep.find(weir, subject, options.step);
  const name = await nameForWinner(weir, step, options.as);
  const given = await contextFor(weir, subject, options);
  const read = (path: string): Promise<Case[]> => readCases(path, subject.ports, given.metric === undefined);
  const whole = splitCases(
    await read(file),
    options.test === undefined ? options.holdOut : await read(options.test),
    options.seed,
  );
  const { split, total } = withinRuns(whole, options);

  let runs = 0;
  const onResult = (): void => {
    runs++;
    onProgress?.({ done: runs, total });
  };
  const context = { ...given, onResult };
  const searched = await searchPrompts(context, step, split, options);
  const { baseline, standings } = searched;
  const [best] = standings;
  const winner = best && sum(best.scores) > sum(baseline.scores) ? best.entrant : undefined;
  const heldOut = winner && (await check(context, step, winner, split.heldOut));
  const notes = [...searched.notes];
  if (winner && !heldOut) notes.push("The money ran out on the held-out cases. Raise --max-cost to check the winner.");
  const isKept = winner && heldOut && heldOut.change.quality.value > 0 && options.save;
  return {
    subject: subject.name,
    step: step.name,
    cases: { learning: split.learning.length, choosing: split.choosing.length, heldOut: split.heldOut.length },
    candidates: [baseline, ...standings].map(({ entrant, scores }) => ({
      ...entrant,
      cases: scores.length,
      quality: mean(scores),
    })),
    winner,
    heldOut,
    saved: isKept ? await saveWinner(weir, step, winner.prompt, name) : undefined,
    notes,
    runs,
    spentUsd: context.spendLimit.spentUsd,
  };
}

/**
 * Measures the winner on the held-out cases. Undefined where the money runs out, so that the search can still be
 * reported.
 */
async function check(
  context: EvalContext,
  step: TunedStep,
  winner: Candidate,
  cases: readonly Case[],
): Promise<Comparison | undefined> {
  const measure = async (subject: string, prompt: Prompt): Promise<Measured> => ({
    subject,
    metric: metricName(context),
    results: await runCases(context, step.with(prompt), cases),
  });
  try {
    return compare(await measure(step.subject.name, {}), await measure(winner.name, winner.prompt));
  } catch (error) {
    if (isOutOfMoney(error)) return undefined;
    throw error;
  }
}

/** Cuts the choosing cases down until the whole search fits. Held-out cases take at most half of the runs. */
function withinRuns(whole: Split, { maxRuns, candidates }: TuneOptions): { split: Split; total: number } {
  const heldOut = whole.heldOut.slice(0, Math.floor(maxRuns / 4));
  const totalFor = (choosing: number): number =>
    Math.min(MAX_PROBES, whole.learning.length) + runsOf(roundsOf(candidates, choosing)) + 2 * heldOut.length;
  let choosing = whole.choosing.length;
  while (choosing >= MIN_CHOOSING_CASES && totalFor(choosing) > maxRuns) choosing--;
  if (choosing < MIN_CHOOSING_CASES)
    throw new WeirError(
      "usage",
      `${maxRuns} runs are too few for ${candidates} candidates. Raise --max-runs, or lower --candidates.`,
    );
  return { split: { ...whole, choosing: whole.choosing.slice(0, choosing), heldOut }, total: totalFor(choosing) };
}
