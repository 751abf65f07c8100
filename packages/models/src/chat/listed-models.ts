import { ownValue } from "@weir/core";
import type { Price } from "./model-settings.ts";

type Listing = readonly [inputPerMillionUsd: number, outputPerMillionUsd: number, contextSize: number];

/** OpenAI's list prices of August 2025. A model's `price` and `contextSize` settings come before them. */
const LISTINGS: Readonly<Record<string, Listing>> = {
  "gpt-4o": [2.5, 10, 128_000],
  "gpt-4o-mini": [0.15, 0.6, 128_000],
  "gpt-4.1": [2, 8, 1_047_576],
  "gpt-4.1-mini": [0.4, 1.6, 1_047_576],
  "gpt-4.1-nano": [0.1, 0.4, 1_047_576],
  "gpt-5": [1.25, 10, 400_000],
  "gpt-5-mini": [0.25, 2, 400_000],
  "gpt-5-nano": [0.05, 0.4, 400_000],
};

export function listedModel(model: string): { readonly price: Price; readonly contextSize: number } | undefined {
  const listing = ownValue(LISTINGS, model);
  if (!listing) return undefined;
  const [inputPerMillionUsd, outputPerMillionUsd, contextSize] = listing;
  return { price: { inputPerMillionUsd, outputPerMillionUsd }, contextSize };
}
