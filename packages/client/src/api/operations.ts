import {
  type ReplyOf,
  type Requester,
  type RequestOf,
  type RequestOptions,
  runList,
  runRetry,
  sessionErase,
  sessionExpire,
  type TroubledRun,
} from "@weir/messages";
import { pages } from "./pages.ts";

const RUNS_PER_RETRY = 100;

export interface OperationsApi {
  readonly runs: {
    /** The failed ones, or with `status: "stuck"` the stuck ones, across sessions. Those that were retried are left out. */
    list(query?: Omit<RequestOf<typeof runList>, "after">, options?: RequestOptions): AsyncIterable<TroubledRun>;
    /** Starts any number of them again, and does not wait for their ends. Asking twice starts none twice. */
    retry(request: RequestOf<typeof runRetry>, options?: RequestOptions): Promise<ReplyOf<typeof runRetry>>;
  };
  /** @example await weir.erase({ user: "ada" }); */
  erase(request: RequestOf<typeof sessionErase>, options?: RequestOptions): Promise<ReplyOf<typeof sessionErase>>;
  /** Erases the sessions that have been idle for that many days. */
  expire(request: RequestOf<typeof sessionExpire>, options?: RequestOptions): Promise<ReplyOf<typeof sessionExpire>>;
}

export function operationsApi(request: Requester): OperationsApi {
  return {
    runs: {
      async *list(query = {}, options) {
        for await (const page of pages((after) => request(runList, { ...query, after }, options))) yield* page.runs;
      },
      async retry({ runs, ...how }, options) {
        const results: ReplyOf<typeof runRetry> = [];
        for (let at = 0; at < runs.length; at += RUNS_PER_RETRY) {
          const some = runs.slice(at, at + RUNS_PER_RETRY).map(({ session, run }) => ({ session, run }));
          results.push(...(await request(runRetry, { ...how, runs: some }, options)));
        }
        return results;
      },
    },
    erase: (subject, options) => request(sessionErase, subject, options),
    expire: (expiry, options) => request(sessionExpire, expiry, options),
  };
}
