import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { CatalogSource, SourceSummary } from "@weir/messages";
import { weir } from "../shell/client.ts";

export const useSources = (): UseQueryResult<SourceSummary[]> =>
  useQuery({ queryKey: ["sources", "list"], queryFn: () => weir.sources.list() });

export const useSource = (name: string): UseQueryResult<CatalogSource> =>
  useQuery({ queryKey: ["sources", "show", name], queryFn: () => weir.sources.show({ name, withSensitive: true }) });
