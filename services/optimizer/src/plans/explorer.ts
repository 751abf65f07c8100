import { Recent } from "@weir/core";
import type { Choice } from "../search/choose.ts";
import { isWithin, type Point, picked, totalOf } from "../search/slot.ts";
import { subjectId } from "../stats/statistics.ts";
import type { Evidence } from "./evidence.ts";
import type { PlanSlot } from "./plan-slots.ts";

/** At most one run in this many tries another agent, and the extra cost is at most that share of the spend. */
const RUNS_PER_TRIAL = 20;
/** An agent is tried this often in a row, which is as many calls as it takes to notice a change. */
const TRIALS_IN_A_ROW = 3;
const MAX_ACCOUNTS = 10_000;

/** The exploration budget of one tenant and capability. */
interface Account {
  runs: number;
  lastTrial: number;
  creditUsd: number;
  /** By subject: the run in which it was last chosen or finished a series of trials, and its trials since. */
  readonly seen: Map<string, { run: number; trials: number }>;
}

/** Now and then gives a step to an agent that the search passed over, so that a new or improved one is found. */
export class Explorer {
  readonly #accounts = new Recent<Account>(MAX_ACCOUNTS);

  /** The chosen plan, or that plan with one step changed. */
  vary(slots: readonly PlanSlot[], choice: Choice, evidence: Evidence): Point {
    const { point } = choice;
    let varied = point;
    for (const [at, { task, options }] of slots.entries()) {
      const { call, expected } = picked(slots, point.picks, at);
      if (!call || options.length === 1) continue;
      const key = `${evidence.tenant}/${task.step.capability ?? task.step.agent}`;
      const account = this.#accounts.get(key, () => ({ runs: 0, lastTrial: 0, creditUsd: 0, seen: new Map() }));
      account.runs++;
      account.creditUsd += expected.costUsd / RUNS_PER_TRIAL;
      for (const one of call.candidates)
        account.seen.set(subjectId(evidence.tenant, one), { run: account.runs, trials: 0 });
      if (varied === point && account.runs - account.lastTrial >= RUNS_PER_TRIAL) {
        varied = tryAnother(slots, at, choice, account, evidence) ?? point;
      }
    }
    return varied;
  }
}

/** The more that is known of an agent, the longer it waits for its next trial. */
function tryAnother(
  slots: readonly PlanSlot[],
  at: number,
  { point, limits }: Choice,
  account: Account,
  evidence: Evidence,
): Point | undefined {
  const wanted = evidence.goal.optimize === "quality" ? point.quality : limits.quality;
  const trials = (slots[at]?.options ?? []).flatMap(({ call }, pick) => {
    const [candidate] = call?.candidates ?? [];
    if (!candidate || call?.strategy || pick === point.picks[at] || candidate.spec.effect !== "read") return [];
    const id = subjectId(evidence.tenant, candidate);
    const seen = account.seen.get(id) ?? { run: 0, trials: 0 };
    const { calls, verdicts } = evidence.profileOf(candidate);
    const other = totalOf(slots, point.picks.with(at, pick));
    const extraUsd = Math.max(0, other.costUsd - point.costUsd);
    const mightDo = isWithin(
      { ...other, quality: totalOf(slots, other.picks, "optimistic").quality },
      { ...limits, quality: wanted },
    );
    const overdue = seen.trials > 0 ? Infinity : (account.runs - seen.run) / Math.max(1, calls, verdicts);
    return mightDo && overdue >= 1 && extraUsd <= account.creditUsd ? [{ id, seen, other, extraUsd, overdue }] : [];
  });
  const [trial] = trials.sort((a, b) => b.overdue - a.overdue || a.extraUsd - b.extraUsd);
  if (!trial) return undefined;
  account.lastTrial = account.runs;
  account.creditUsd -= trial.extraUsd;
  account.seen.set(trial.id, { run: account.runs, trials: (trial.seen.trials + 1) % TRIALS_IN_A_ROW });
  return trial.other;
}
