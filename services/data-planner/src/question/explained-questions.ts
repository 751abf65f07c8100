import { Recent } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import type { Query } from "../plan/plan.ts";
import { type Clock, localTime } from "../sql/time-zone.ts";
import type { OfflineRequest } from "./offline-request.ts";

const MAX_KEPT = 1024;
/** A cached interpretation holds values that were found in the sources, so it expires quickly. */
const MAX_AGE_MS = 30_000;

/** Everything that the interpretation of a question depends on. */
export interface QuestionContext {
  readonly session: string;
  readonly request: OfflineRequest;
  readonly sources: readonly CatalogSource[];
  readonly clock: Clock;
}

const keyOf = ({ session, request, sources, clock }: QuestionContext): string =>
  JSON.stringify([
    session,
    request,
    sources.map(({ name, revision }) => [name, revision]),
    clock.timeZone,
    localTime(clock).slice(0, "yyyy-mm-dd".length),
  ]);

/**
 * A single-use cache of interpreted questions. The task planner first asks for an explanation, to learn whether the
 * data can answer a question, and its plan then asks the same question. The second request reuses the first one's work.
 */
export class ExplainedQuestions {
  readonly #kept = new Recent<{ readonly query: Query; readonly atMs: number }>(MAX_KEPT);

  keep(context: QuestionContext, query: Query): void {
    this.#kept.get(keyOf(context), () => ({ query, atMs: context.clock.now.getTime() }));
  }

  take(context: QuestionContext): Query | undefined {
    const key = keyOf(context);
    const kept = this.#kept.find(key);
    this.#kept.forget(key);
    return kept && Math.abs(context.clock.now.getTime() - kept.atMs) <= MAX_AGE_MS ? kept.query : undefined;
  }
}
