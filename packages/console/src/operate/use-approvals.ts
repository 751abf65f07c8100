import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Approval } from "@weir/messages";
import { weir } from "../shell/client.ts";

const EVERY_MS = 4_000;

export function useApprovals(enabled = true): UseQueryResult<Approval[]> {
  return useQuery({
    queryKey: ["approvals"],
    queryFn: () => weir.approvals.list({ limit: Number.POSITIVE_INFINITY }),
    refetchInterval: EVERY_MS,
    enabled,
  });
}
