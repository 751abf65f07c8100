import type { Logger } from "@weir/agent";
import type { Activity } from "./activity.ts";

/** A line for each run, and for each firing or request that failed. None holds content, not even an error's message. */
export function logActivity(logger: Logger, activity: Activity): void {
  const { ids, from, to } = activity;
  const traced = { duration_ms: to - from, trace_id: ids.traceId, span_id: ids.spanId };
  if (activity.kind === "request") {
    const { method, route, status } = activity;
    if (status >= 500) logger.warn("A request failed.", { method, route, status, ...traced });
    return;
  }
  const fields = { tenant: activity.tenant, session: activity.session, run: activity.run, ...traced };
  if (activity.kind === "run") {
    const { status, error, usage } = activity.end;
    logger.info("A run ended.", { status, code: error?.code, cost_usd: usage.costUsd, ...fields });
  } else if (activity.kind === "firing" && activity.error && activity.error.code !== "cancelled") {
    logger.warn("A firing failed.", { agent: activity.firing.agent, code: activity.error.code, ...fields });
  }
}
