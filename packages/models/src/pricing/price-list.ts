import { createRequire } from "node:module";
import type * as GenAiPrices from "@pydantic/genai-prices";
import type { Price } from "../chat/model-settings.ts";
import type { TokenCounts } from "../chat/provider.ts";

/** What one request costs, in US dollars. It never falls as the input or the output grows. */
export type CostOf = (tokens: TokenCounts) => number;

export interface Listing {
  readonly costOf: CostOf;
  readonly contextSize: number | undefined;
}

export function costAt(price: Price): CostOf {
  const { inputPerMillionUsd: fresh, outputPerMillionUsd } = price;
  const { cachedInputPerMillionUsd: read = fresh, cacheWritePerMillionUsd: written = fresh } = price;
  return ({ input, output, cacheRead = 0, cacheWrite = 0 }) =>
    ((input - cacheRead - cacheWrite) * fresh +
      cacheRead * read +
      cacheWrite * written +
      output * outputPerMillionUsd) /
    1e6;
}

/** A model's entry in the price list that ships with `@pydantic/genai-prices`, which is loaded now and never updated. */
export function listing(model: string, seller: { providerId?: string; providerApiUrl?: string }): Listing | undefined {
  // Required rather than imported, since a worst case is worked out synchronously.
  const { calcPrice } = createRequire(import.meta.url)("@pydantic/genai-prices") as typeof GenAiPrices;
  const found = calcPrice({ input_tokens: 0 }, model, seller);
  if (!found || Object.keys(found.model_price).length === 0) return undefined;
  return {
    contextSize: found.model.context_window,
    costOf({ input, output, cacheRead = 0, cacheWrite = 0 }) {
      const cached = { cache_read_tokens: cacheRead, cache_write_tokens: cacheWrite };
      const usage = { input_tokens: input, output_tokens: output, ...cached };
      return (calcPrice(usage, model, seller) as GenAiPrices.PriceCalculation).total_price;
    },
  };
}
