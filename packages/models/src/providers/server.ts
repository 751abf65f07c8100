import type { Completion, CompletionRequest } from "../chat/provider.ts";
import type { Endpoint } from "./endpoint.ts";

/** A change to a request that only a server's own protocol can make. */
export type ProtocolChange =
  | "no stream options"
  | "other cap parameter"
  | "strict schema"
  | "bare model name"
  | "no effort with tools"
  | "responses api"
  | "placeholder signatures";

/** A request whose system messages all come first, and whose messages hold no secret. */
export interface ServerRequest extends CompletionRequest {
  readonly changes: ReadonlySet<ProtocolChange>;
}

/** A model behind an HTTP API. */
export interface Server {
  readonly endpoint: Endpoint;
  /** Whether the server can enforce this request's schema. If not, the schema goes in the prompt. */
  takesSchema(request: CompletionRequest): boolean;
  /** Throws a `ServerRefusal` if the request fails before the model produces any output. */
  complete(request: ServerRequest, key: string | undefined): Promise<Completion>;
  countTokens?(request: ServerRequest, key: string | undefined): Promise<number | undefined>;
}
