import { type Requester, type RequestOf, type SpendReport, usageOfTenants, usageReport } from "@weir/messages";

export interface UsageOptions extends RequestOf<typeof usageReport> {
  readonly tenant?: string;
  /** For an admin of the default tenant. */
  readonly allTenants?: boolean;
  readonly signal?: AbortSignal;
}

export interface UsageApi {
  /**
   * Spend by tenant, user, agent and model. A call shows here a moment after it has settled.
   *
   * @example const { costUsd, agents } = await weir.usage({ from: "2026-01-01" });
   */
  usage(options?: UsageOptions): Promise<SpendReport>;
}

export function usageApi(request: Requester): UsageApi {
  return {
    usage: ({ tenant, allTenants, signal, ...period } = {}) =>
      request(allTenants ? usageOfTenants : usageReport, period, { tenant, signal }),
  };
}
