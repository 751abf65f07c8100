import {
  addSpend,
  ledgerSessionId,
  NO_SPEND,
  type Pool,
  type SessionSettings,
  type Spend,
  toNanos,
  WeirError,
} from "@weir/core";
import type { Attempt } from "./attempt.ts";
import { poolsFor } from "./shared-budgets.ts";

export interface Reservation {
  readonly id: string;
  readonly pools: Pool[] | undefined;
}

/** Accounts for an attempt's spend: reserves budget before each paid call, and settles the actual amount after it. */
export class Meter {
  readonly #attempt: Attempt;
  /** The reservation for the agent's declared `maxCostUsd`. */
  #declared: (Reservation & { readonly max: Spend }) | undefined;
  #charged: Spend = NO_SPEND;
  #prepaidNanos = 0;
  /** Whether the handler has accounted for its spend. If it never does, it is charged what it declared. */
  accounted = false;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  /** Whether a limit on cost applies, under which a call of unknown price must not start. */
  get limitsCost(): boolean {
    const { state } = this.#attempt.session;
    const run = state.runs.get(this.#attempt.firing.run ?? "");
    const pools = this.#pools() ?? [];
    return (
      (run?.budget.costUsd ?? state.settings?.budget?.costUsd) !== undefined ||
      pools.some(({ limit }) => limit.costNanos !== undefined)
    );
  }

  /** What the run's and the session's budgets have neither spent nor reserved. It is infinite where they set no limit. */
  get available(): Spend {
    const left = (dimension: keyof Spend): number =>
      Math.min(
        ...this.#limits().map(({ limit, account: { spent, reserved } }) =>
          Math.max(0, limit[dimension] - spent[dimension] - reserved[dimension]),
        ),
      );
    return { costNanos: left("costNanos"), tokens: left("tokens") };
  }

  /** The session's budget account if it has a limit, or else the run's. Calls that share an account compete for it. */
  get limitedAccount(): object | undefined {
    return this.#limits()[0]?.account;
  }

  async reserveDeclared(maxCostUsd: number): Promise<void> {
    const max = { costNanos: toNanos(maxCostUsd), tokens: 0 };
    this.#declared = { ...(await this.reserve(max)), max };
  }

  charge({ costUsd = 0, tokens = 0 }: { readonly costUsd?: number; readonly tokens?: number }): void {
    const spend = { costNanos: toNanos(costUsd), tokens: Math.ceil(tokens) };
    if (!Object.values(spend).every((amount) => Number.isSafeInteger(amount) && amount >= 0)) {
      throw new WeirError(
        "invalid_input",
        `A charge must be a finite amount of 0 or more, not costUsd ${costUsd} and tokens ${tokens}.`,
      );
    }
    this.accounted = true;
    this.#charged = addSpend(this.#charged, spend);
  }

  /**
   * Records any amount that an interrupted handler charged after its spend was settled, beyond what was already paid.
   */
  async closeLate(): Promise<void> {
    if (this.#declared || this.#charged === NO_SPEND) return;
    const spend = { ...this.#charged, costNanos: Math.max(0, this.#charged.costNanos - this.#prepaidNanos) };
    this.#charged = NO_SPEND;
    await this.settle(this.#newReservation(), spend);
  }

  /** Whether `close` has anything to put on the log. */
  get isOpen(): boolean {
    return this.#declared !== undefined || this.#charged !== NO_SPEND;
  }

  /** Settles the agent's own spend. An interrupted handler may still be spending, so it is charged its worst case. */
  async close(interrupted: boolean): Promise<void> {
    const declared = this.#declared;
    const floor = declared && (interrupted || !this.accounted) ? declared.max.costNanos : 0;
    const spend = { ...this.#charged, costNanos: Math.max(floor, this.#charged.costNanos) };
    this.#prepaidNanos = spend.costNanos - this.#charged.costNanos;
    this.#declared = undefined;
    this.#charged = NO_SPEND;
    await this.settle(declared ?? this.#newReservation(), spend);
  }

  /** Resolves once the reservation is granted and durable. Throws `budget_exceeded` if it is refused. */
  async reserve(max: Spend, model?: string): Promise<Reservation> {
    const attempt = this.#attempt;
    const reservation = this.#newReservation();
    await attempt.claim();
    const { rejection } = await attempt.submit({
      kind: "reserve",
      ...this.#metered(reservation, model),
      epoch: attempt.epoch,
      max,
    });
    if (rejection) throw attempt.interruption ?? WeirError.from(rejection);
    try {
      if (reservation.pools) await this.#draw(reservation.id, reservation.pools, max);
      await attempt.factory.env.log.flushed();
      attempt.throwIfInterrupted();
    } catch (error) {
      await this.settle(reservation, NO_SPEND);
      throw error;
    }
    return reservation;
  }

  /**
   * Records the actual spend of a reservation, even if this attempt has lost its claim or its session has left memory.
   */
  async settle(reservation: Reservation, spend: Spend, model?: string): Promise<void> {
    const record = { kind: "settle", ...this.#metered(reservation, model), spend } as const;
    await this.#attempt.submitTo(this.#attempt.session.id, record);
  }

  async #draw(id: string, pools: Pool[], max: Spend): Promise<void> {
    const record = { kind: "draw", at: this.#attempt.stamp().at, id, pools, max } as const;
    const { rejection } = await this.#attempt.submitTo(ledgerSessionId(this.#settings.tenant), record);
    if (rejection) throw WeirError.from(rejection);
  }

  #limits(): { readonly limit: Spend; readonly account: Record<"spent" | "reserved", Spend> }[] {
    const { state } = this.#attempt.session;
    const run = state.runs.get(this.#attempt.firing.run ?? "");
    const owners = [{ budget: state.settings?.budget, account: state.account }, ...(run ? [run] : [])];
    return owners.flatMap(({ budget: { costUsd = Infinity, tokens = Infinity } = {}, account }) =>
      costUsd === Infinity && tokens === Infinity ? [] : { limit: { costNanos: toNanos(costUsd), tokens }, account },
    );
  }

  get #settings(): SessionSettings {
    return this.#attempt.session.state.settings as SessionSettings;
  }

  #pools(): Pool[] | undefined {
    const { budgets, env } = this.#attempt.factory;
    const pools = poolsFor(budgets, this.#settings, env.clock.now());
    return pools.length > 0 ? pools : undefined;
  }

  #newReservation(): Reservation {
    return { id: this.#attempt.factory.env.unique(), pools: this.#pools() };
  }

  #metered({ id, pools }: Reservation, model: string | undefined) {
    const { firing, factory } = this.#attempt;
    return { at: factory.env.clock.now(), id, pools, model, firing: firing.id, agent: firing.agent, run: firing.run };
  }
}
