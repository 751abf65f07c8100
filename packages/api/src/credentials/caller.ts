import type { Principal } from "@weir/core";
import type { Scopes } from "@weir/messages";

/** Someone whose key or token the gateway has checked. */
export interface Caller extends Scopes {
  readonly tenant: string;
  readonly principal: Principal;
  /** The API key that it came from, directly or by way of a token. */
  readonly key?: string;
  /** When its credential ends. */
  readonly expiresAt?: number;
  /** It came with one of Weir's own short-lived tokens. */
  readonly isToken?: boolean;
}

/** Whoever runs Weir: on loopback with no authentication set up, or with the operator's token. Nothing is refused. */
export const OPERATOR = "operator";

export type Visitor = Caller | typeof OPERATOR;
