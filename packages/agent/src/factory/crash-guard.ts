import { type Firing, Slots, WeirError } from "@weir/core";
import type { Collection } from "@weir/store";
import type { Environment } from "../runtime/environment.ts";
import type { Attempt } from "./attempt.ts";
import { throughOutage } from "./outages.ts";

/**
 * Crash counts by `SESSION/FIRING`: how many processes started a recovered firing's handler and died before it returned
 * or waited.
 */
export const CRASHES_COLLECTION = "runtime.crashes";

const MAX_CRASHES = 3;

/**
 * Breaks the crash loop of a firing that kills its process. Only recovered firings are counted, so others cost no store
 * write. A firing's last try runs alone, so that a crash is not counted against firings that merely ran beside it.
 */
export class CrashGuard {
  readonly #crashes: Collection<number>;
  readonly #inherited = new WeakSet<Firing>();
  readonly #lastTries = new Slots(1);
  readonly #clearing = new Set<Promise<unknown>>();

  constructor({ store }: Environment) {
    this.#crashes = store.collection(CRASHES_COLLECTION);
  }

  inherit(firing: Firing): void {
    this.#inherited.add(firing);
  }

  /**
   * Whether this attempt's crashes are counted. An interrupted `once` action already waits for a person, and a relay
   * runs no user code.
   */
  watches({ firing, hosted: { agent } }: Attempt): boolean {
    return this.#inherited.has(firing) && agent.spec.effect !== "once" && !agent.hosting.relay;
  }

  /**
   * Counts a try before it starts. Returns false, and ends the attempt, if the firing has crashed too often and is
   * suspended.
   */
  async admit(attempt: Attempt): Promise<boolean> {
    const id = `${attempt.session.id}/${attempt.firing.id}`;
    const crashes = (await attempt.idle(throughOutage(attempt, () => this.#crashes.get(id))))?.value ?? 0;
    if (crashes >= MAX_CRASHES) {
      await setAside(attempt).finally(() => this.#clear(id));
      return false;
    }
    const leave = crashes === MAX_CRASHES - 1 ? await this.#awaitTurn(attempt) : undefined;
    const counted = throughOutage(attempt, () => this.#crashes.put(id, crashes + 1));
    attempt.onYield = () => {
      this.#clear(id, counted);
      leave?.();
    };
    await counted;
    attempt.throwIfInterrupted();
    return true;
  }

  /** Resolves once the counts of the tries that did not crash have been deleted. */
  async close(): Promise<void> {
    await Promise.all(this.#clearing);
  }

  /** Resolves when no other last try runs, with the function that ends this one's turn. */
  #awaitTurn(attempt: Attempt): Promise<() => void> {
    const turn = new Promise<() => void>((enter) => void this.#lastTries.run(() => new Promise<void>(enter)));
    return attempt.idle(turn).catch((error: unknown) => {
      void turn.then((leave) => leave());
      throw error;
    });
  }

  #clear(id: string, counted: Promise<void> = Promise.resolve()): void {
    const clearing = counted.then(() => this.#crashes.delete([id])).catch(() => undefined);
    this.#clearing.add(clearing);
    void clearing.then(() => this.#clearing.delete(clearing));
  }
}

async function setAside(attempt: Attempt): Promise<void> {
  const { firing, session, factory } = attempt;
  const reason = `was set aside, since ${MAX_CRASHES} processes in a row died while they ran it`;
  // Fail a one-off request instead of suspending it, since its client is long gone.
  if (session.state.settings?.purpose !== undefined) throw new WeirError("crashed", `"${firing.agent}" ${reason}.`);
  await attempt.submit({ kind: "suspend", ...attempt.stamp(), id: factory.env.unique(), reason });
  await factory.env.log.flushed();
  factory.env.logger.warn(`"${firing.agent}" ${reason}. See: weir approvals`, { session: session.id });
  attempt.end("released");
}
