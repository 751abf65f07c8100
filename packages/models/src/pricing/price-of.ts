import type { Price } from "../chat/model-settings.ts";
import type { Endpoint } from "../providers/endpoint.ts";
import { baseName, isClosedModel } from "../providers/model-families.ts";
import { type CostOf, costAt, type Listing, listing } from "./price-list.ts";

export const FREE: CostOf = () => 0;

/** The price list's names for the providers that sell models themselves. */
const PRICE_LIST_NAMES: Readonly<Partial<Record<Endpoint["provider"], string>>> = {
  azure: "azure",
  anthropic: "anthropic",
  google: "google",
  bedrock: "aws",
};

/** What is known of a model's price and size. The price list is loaded only when one of them is first read. */
export function priceOf(endpoint: Endpoint, price: Price | undefined): () => Partial<Listing> {
  let known: Partial<Listing> | undefined;
  return () => {
    if (known) return known;
    const listed = listingOf(endpoint);
    const usual = listed?.costOf ?? (endpoint.isLocal ? FREE : undefined);
    known = { contextSize: listed?.contextSize, costOf: price ? costAt(price) : usual };
    return known;
  };
}

function listingOf({ provider, model, baseUrl, isLocal }: Endpoint): Listing | undefined {
  const providerId = PRICE_LIST_NAMES[provider];
  if (providerId) return listing(model, { providerId });
  if (provider !== "openai") return undefined;
  const atHost = isLocal ? undefined : listing(model, { providerApiUrl: baseUrl });
  if (atHost || !isClosedModel(model)) return atHost;
  // A model behind a proxy is still paid for, so use its maker's price.
  const name = baseName(model);
  return listing(name, {}) ?? listing(name, { providerId: "openai" });
}
