import { addSpend, type Budget, NO_SPEND, type Spend, subtractSpend, toNanos, toUsd } from "../budget.ts";
import type { Failure } from "../errors.ts";
import { TRUSTED } from "../labels.ts";
import { USAGE_RECORD } from "../service-tags.ts";
import type { Message } from "./message.ts";
import type { RecordOf } from "./record.ts";
import { ledgerSessionId } from "./session-id.ts";
import type { Account, Firing, Hold } from "./state.ts";
import { say, type Transition } from "./transition.ts";

interface Limited {
  readonly owner: "run" | "session";
  readonly account: Account;
  readonly budget: Budget | undefined;
}

function accountsOf({ state }: Transition, runId: string | undefined): Limited[] {
  const session: Limited = { owner: "session", account: state.account, budget: state.settings?.budget };
  const run = runId === undefined ? undefined : state.runs.get(runId);
  return run ? [{ owner: "run", account: run.account, budget: run.budget }, session] : [session];
}

/** The failure to give if `used` plus `more` would pass the limit, and otherwise undefined. */
export function shortfall(owner: string, limit: Partial<Spend>, used: Spend, more: Spend): Failure | undefined {
  const refuse = (dimension: keyof Spend, show: (amount: number) => string): Failure | undefined => {
    const most = limit[dimension];
    if (most === undefined || used[dimension] + more[dimension] <= most) return undefined;
    const state = `${show(used[dimension])} of ${show(most)} is spent or reserved`;
    const need = more[dimension] > 0 ? `, and the next call may take ${show(more[dimension])}` : "";
    return {
      code: "budget_exceeded",
      message: `The ${owner}'s budget is used up: ${state}${need}. Raise the limit to go on.`,
      details: { owner },
    };
  };
  return refuse("costNanos", (nanos) => `$${toUsd(nanos)}`) ?? refuse("tokens", (tokens) => `${tokens} tokens`);
}

function refusalOf({ owner, account, budget }: Limited, more: Spend): Failure | undefined {
  if (budget?.costUsd === undefined && budget?.tokens === undefined) return undefined;
  const limit = {
    costNanos: budget.costUsd === undefined ? undefined : toNanos(budget.costUsd),
    tokens: budget.tokens,
  };
  return shortfall(owner, limit, addSpend(account.spent, account.reserved), more);
}

/** Counts a firing as a step. After an overcharge has passed a limit, no further step starts, even a free one. */
export function chargeStep(t: Transition, firing: Firing): Failure | undefined {
  const accounts = accountsOf(t, firing.run);
  for (const limited of accounts) {
    const { owner, account, budget } = limited;
    if (budget?.steps !== undefined && account.steps >= budget.steps) {
      return {
        code: "budget_exceeded",
        message: `The ${owner}'s budget of ${budget.steps} steps is used up. Raise the limit to go on.`,
      };
    }
    const refusal = refusalOf(limited, NO_SPEND);
    if (refusal) return refusal;
  }
  for (const { account } of accounts) account.steps++;
  return undefined;
}

export function reserve(
  t: Transition,
  firing: Firing,
  { id, max, model, pools }: RecordOf<"reserve">,
): Failure | undefined {
  const accounts = accountsOf(t, firing.run);
  const refusal = accounts.map((limited) => refusalOf(limited, max)).find(Boolean);
  if (refusal) return refusal;
  for (const { account } of accounts) account.reserved = addSpend(account.reserved, max);
  t.state.holds.set(id, {
    id,
    firing: firing.id,
    agent: firing.agent,
    run: firing.run,
    model,
    pools,
    max,
    forfeited: false,
  });
  firing.holds.push(id);
  return undefined;
}

/** Replaces a reservation by what was spent. Gives the usage message, if anything was. */
export function settle(t: Transition, record: RecordOf<"settle">): Message | undefined {
  const hold = t.state.holds.get(record.id);
  const firing = t.state.firings.get(record.firing);
  t.state.holds.delete(record.id);
  if (hold && !hold.forfeited) {
    if (firing) firing.holds = firing.holds.filter((id) => id !== hold.id);
    return charge(t, firing, { ...hold, model: record.model ?? hold.model }, record.spend, "reserved");
  }
  // Either nothing was reserved, or the reservation was already charged in full. What lies beyond that still counts.
  const over = subtractSpend(record.spend, hold?.max ?? NO_SPEND);
  const excess = { costNanos: Math.max(0, over.costNanos), tokens: Math.max(0, over.tokens) };
  return charge(t, firing, { ...record, id: `${record.id}+`, max: NO_SPEND }, excess, "unreserved");
}

/** Charges a reservation in full. Gives the usage message, if it held anything. */
export function forfeit(t: Transition, firing: Firing, id: string): Message | undefined {
  const hold = t.state.holds.get(id) as Hold;
  hold.forfeited = true;
  return charge(t, firing, hold, hold.max, "reserved");
}

type Charged = Omit<Hold, "forfeited">;

function charge(
  t: Transition,
  firing: Firing | undefined,
  hold: Charged,
  spend: Spend,
  kind: "reserved" | "unreserved",
): Message | undefined {
  const { id, agent, model, run, pools, max } = hold;
  for (const { account } of accountsOf(t, run)) {
    account.reserved = subtractSpend(account.reserved, max);
    account.spent = addSpend(account.spent, spend);
  }
  if (firing) firing.spend = addSpend(firing.spend, spend);
  const spent = spend.costNanos > 0 || spend.tokens > 0;
  const tenant = t.state.settings?.tenant as string;
  if (pools?.length && (spent || kind === "reserved")) {
    const record = { kind: "release", at: t.at, id, pools, spend, drawn: kind === "reserved" } as const;
    t.state.outbox.set(id, { session: ledgerSessionId(tenant), record });
    t.effects.push({ kind: "send", letter: id });
  }
  if (!spent) return undefined;
  const usage = { at: t.at, agent, model, ...spend, overcharged: spend.costNanos > max.costNanos };
  const origin = { from: agent, labels: TRUSTED, causes: firing?.causes ?? [], scope: "", firing: hold.firing, run };
  return say(t, origin, "control", [USAGE_RECORD], usage);
}
