import type { LanguageModelV3, LanguageModelV3CallOptions, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { JsonObject } from "@weir/core";
import type { Exchange } from "../exchange.ts";
import type { Server, ServerRequest } from "../server.ts";

/** A request as an SDK has written it. */
export interface WireRequest {
  readonly url: string;
  readonly headers: Headers;
  readonly body: JsonObject;
}

/** What one provider of the AI SDK needs beyond the SDK's common interface. */
export interface Dialect extends Pick<Server, "takesSchema"> {
  /** Loads the SDK. The model must send through `send`. */
  open(key: string | undefined, send: typeof fetch): Promise<Pick<LanguageModelV3, "doStream">>;
  /** The output limit and the thinking options, in the provider's format. */
  options(request: ServerRequest): Pick<LanguageModelV3CallOptions, "maxOutputTokens" | "providerOptions">;
  /** Marks the end of a prefix to cache. Absent where the provider caches by itself. */
  readonly cacheMark?: SharedV3ProviderOptions;
  /** False where the API would otherwise hold a tool's parameters to a stricter schema than the one given. */
  readonly strictTools?: false;
  /** Changes a body where the SDK has no option for it. */
  rewrite?(body: JsonObject, request: ServerRequest): JsonObject;
  /** Sends a request that the SDK could not authorize itself. */
  sender?(key: string | undefined, exchange: Exchange): typeof fetch;
  /** The request that counts this one's tokens, and the field of its answer that holds the count. */
  count?(wire: WireRequest): Omit<WireRequest, "headers"> & { readonly field: string };
  /** True if the token count omits the thinking attached to earlier tool calls. */
  readonly countsWithoutState?: boolean;
}
