import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { CatalogSource } from "@weir/messages";
import { weir } from "../shell/client.ts";

export const useSource = (name: string): UseQueryResult<CatalogSource> =>
  useQuery({ queryKey: ["sources", "show", name], queryFn: () => weir.sources.show(name) });
