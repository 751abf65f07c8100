import { createHash, timingSafeEqual } from "node:crypto";
import type { LocalApi } from "@weir/api";
import { type Caller, OPERATOR, type Visitor } from "@weir/api";
import { WeirError } from "@weir/core";
import type { Transport } from "@weir/messages";
import type { GatewaySettings } from "./auth-settings.ts";
import { GuardedApi } from "./guarded-api.ts";
import { oidcVerifier } from "./oidc.ts";
import { RateLimit } from "./rate-limit.ts";

export interface AuthenticatorOptions {
  readonly api: LocalApi;
  readonly settings: GatewaySettings;
  /** Whoever has it is the operator. Where it is given, no call comes in without a credential. */
  readonly token?: string;
}

/** The result of authenticating one call. */
export interface Admission {
  readonly visitor: Visitor;
  /** Names the visitor, across tenants, for limits and idempotency keys. */
  readonly who: string;
  /** The API, as this visitor may use it. */
  readonly api: Transport;
  /** Throws `unauthorized` once the credential has expired or been revoked. A long stream calls it now and then. */
  recheck(): Promise<void>;
  /** Counts a long stream against the visitor's limit, until the returned function is called. */
  openStream(): () => void;
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Turns a credential into the API that its holder may use. Every route, RPC and protocol goes through it. */
export class Authenticator {
  readonly #options: AuthenticatorOptions;
  readonly #limit: RateLimit;
  readonly #verifyOidc: ((credential: string) => Promise<Caller | undefined>) | undefined;

  constructor(options: AuthenticatorOptions) {
    const { oidc, requestsPerSecond, streamsPerUser } = options.settings;
    this.#options = options;
    this.#limit = new RateLimit(requestsPerSecond, streamsPerUser);
    this.#verifyOidc = oidc && oidcVerifier(oidc);
  }

  /** Whether a call needs a credential. While none does, the gateway must answer only this machine. */
  async requiresAuth(): Promise<boolean> {
    const { settings, token, api } = this.#options;
    return settings.auth || settings.oidc !== undefined || token !== undefined || api.credentials.keys.exist();
  }

  /** `authorization` is the header's value. Throws `unauthorized`, or `overloaded` past the rate limit. */
  async admit(authorization: string | undefined): Promise<Admission> {
    const visitor = await this.#identify(authorization);
    const recheck = async (): Promise<void> => void (await this.#identify(authorization));
    const { api } = this.#options;
    if (visitor === OPERATOR) return { visitor, who: OPERATOR, api, recheck, openStream: () => () => undefined };
    const who = `${visitor.tenant}/${visitor.principal.user}`;
    this.#limit.admit(who, Date.now());
    return {
      visitor,
      who,
      api: new GuardedApi(api, visitor),
      recheck,
      openStream: () => this.#limit.openStream(who),
    };
  }

  async #identify(authorization: string | undefined): Promise<Visitor> {
    const { token, api } = this.#options;
    const credential = /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
    const isOurs = credential !== undefined && api.credentials.isOurs(credential);
    // Some clients insist on sending a key, so an open gateway passes over one that is not Weir's.
    if (!isOurs && !(await this.requiresAuth())) return OPERATOR;
    if (credential === undefined)
      throw new WeirError(
        "unauthorized",
        "Send a key or a token, as Authorization: Bearer KEY. Make one with: weir keys create",
      );
    if (token !== undefined && timingSafeEqual(digest(credential), digest(token))) return OPERATOR;
    const caller = await (isOurs ? api.credentials.verify(credential) : this.#verifyOidc?.(credential));
    if (caller) return caller;
    throw new WeirError("unauthorized", "The key or token is unknown, expired or revoked.");
  }
}
