import type { Budget, Message, Principal } from "@weir/core";
import type { ReplyOf, RequestOf, RequestType } from "./define-request.ts";

export interface RequestOptions {
  readonly tenant?: string;
  /** Whom it is asked for. A service finds it in `ctx.session.principal`, except on a write. */
  readonly principal?: Principal;
  /** For requests that may spend. */
  readonly budget?: Budget;
  /** The W3C trace that the work belongs to. */
  readonly traceparent?: string;
  /**
   * Returns the reply before it is durable. Safe only where the result becomes visible through records written later.
   */
  readonly provisional?: boolean;
  readonly signal?: AbortSignal;
  /** Gets what the service reports through `ctx.progress`. */
  onProgress?(message: Message): void;
}

/** Sends a request from outside any session, and gives the reply or throws the failure. */
export type Requester = <Type extends RequestType>(
  type: Type,
  request: RequestOf<Type>,
  options?: RequestOptions,
) => Promise<ReplyOf<Type>>;
