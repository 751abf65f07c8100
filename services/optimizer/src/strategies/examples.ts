import type { Json } from "@weir/core";
import type { StatsObservation } from "@weir/messages";
import type { Collection, Store } from "@weir/store";
import { pagesOf } from "@weir/store";
import { isExample } from "../stats/measurements.ts";
import { type Subject, subjectId } from "../stats/statistics.ts";
import { answerKey, confidenceOf, digest, leavesOf } from "./answer-key.ts";

/** For each agent. Which ones stay depends on their input alone, so all agents keep the same problems. */
const MAX_EXAMPLES = 10_000;
const MAX_TEXT_LENGTH = 4000;

/** How an agent did on a problem. Of its output, only what tells whether two answers agree is kept. */
export interface Example {
  readonly text: string;
  readonly quality: number;
  readonly costUsd: number | undefined;
  readonly answer: string | null;
  readonly confidence: number | undefined;
  /** Whose session it came from. */
  readonly user?: string;
}

/** What a router reads of a request. */
export function textOf(input: Json | undefined): string {
  return leavesOf(input).join("\n").slice(0, MAX_TEXT_LENGTH);
}

export class Examples {
  readonly #stored: Collection<Example>;

  constructor(store: Store) {
    this.#stored = store.collection("optimizer.examples");
  }

  /** Keeps those that have an input and a verdict. A later one for the same input replaces the earlier. */
  async keep(
    { tenant, user }: { readonly tenant: string; readonly user?: string },
    observations: readonly StatsObservation[],
  ): Promise<void> {
    const examples = new Map(
      observations.filter(isExample).map((observation): [string, Example] => {
        const { input = observation.request, output, quality = 0, costUsd } = observation;
        const id = `${subjectId(tenant, observation)}/${digest(JSON.stringify(leavesOf(input)))}`;
        return [
          id,
          { text: textOf(input), quality, costUsd, answer: answerKey(output), confidence: confidenceOf(output), user },
        ];
      }),
    );
    if (examples.size > 0) await this.#stored.putMany([...examples].map(([id, value]) => ({ id, value })));
  }

  async eraseUser(tenant: string, isMeant: (user: string) => boolean): Promise<void> {
    for await (const page of pagesOf(this.#stored, { prefix: `${tenant}/` })) {
      const theirs = page.filter(({ value: { user } }) => user !== undefined && isMeant(user));
      await this.#stored.delete(theirs.map(({ id }) => id));
    }
  }

  /** By problem. */
  async of(tenant: string, subject: Subject): Promise<Map<string, Example>> {
    const prefix = `${subjectId(tenant, subject)}/`;
    const found = await this.#stored.list({ prefix, limit: 2 * MAX_EXAMPLES });
    const surplus = found.splice(MAX_EXAMPLES);
    if (surplus.length > 0) await this.#stored.delete(surplus.map(({ id }) => id));
    return new Map(found.map(({ id, value }) => [id.slice(prefix.length), value]));
  }
}
