import type { Secrets } from "@weir/agent";
import type { Caller } from "@weir/api";
import { type Json, messageOf, WeirError } from "@weir/core";
import type { SignInAttempt, SignInFinish, SignInStart } from "@weir/messages";
import * as oidc from "openid-client";
import type { OidcSettings } from "./auth-settings.ts";
import { callerOfClaims } from "./oidc.ts";

const TIMEOUT_SECONDS = 10;

/**
 * OpenID Connect's authorization code flow with PKCE. https://openid.net/specs/openid-connect-core-1_0.html#CodeFlowAuth
 *
 * The browser keeps each attempt, so any replica can finish what another began. The provider's tokens and the client's
 * secret never reach the browser.
 */
export class ProviderSignIn {
  readonly #settings: OidcSettings;
  readonly #clientId: string;
  readonly #secrets: Secrets;
  #configuration: oidc.Configuration | undefined;

  constructor(settings: OidcSettings, clientId: string, secrets: Secrets) {
    this.#settings = settings;
    this.#clientId = clientId;
    this.#secrets = secrets;
  }

  /** Where to send the browser, and what it must keep until it is back. */
  async start({ redirectUri, reauthenticate }: SignInStart): Promise<{ url: string; attempt: SignInAttempt }> {
    const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const url = oidc.buildAuthorizationUrl(await this.#discover(), {
      redirect_uri: redirectUri,
      scope: [...new Set(["openid", ...this.#settings.scopes])].join(" "),
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: "S256",
      ...(reauthenticate && { prompt: "login" }),
    });
    return { url: url.href, attempt };
  }

  /** Redeems the provider's code, and says who has signed in. Throws `unauthorized` with the provider's reason. */
  async finish(callback: SignInFinish): Promise<Caller> {
    const claims = await claimsOf(await this.#discover(), callback).catch((cause: unknown) => {
      throw new WeirError("unauthorized", `The sign-in did not succeed: ${reasonOf(cause)}`, { cause });
    });
    const caller = callerOfClaims(claims, this.#settings);
    if (caller) return caller;
    const { user, tenant } = this.#settings.claims;
    const needed = tenant === undefined ? `"${user}"` : `"${user}" or "${tenant}"`;
    throw new WeirError("unauthorized", `The identity provider gave no valid claim ${needed} for this account.`);
  }

  async #discover(): Promise<oidc.Configuration> {
    if (this.#configuration) return this.#configuration;
    const { issuer, clientSecret } = this.#settings;
    const authentication = clientSecret
      ? oidc.ClientSecretBasic(await this.#secrets.resolve(clientSecret))
      : oidc.None();
    // Without TLS, only its signature shows that an ID token is the provider's.
    const execute = issuer.startsWith("http:") ? [oidc.allowInsecureRequests, oidc.enableNonRepudiationChecks] : [];
    this.#configuration = await oidc
      .discovery(new URL(issuer), this.#clientId, undefined, authentication, { execute, timeout: TIMEOUT_SECONDS })
      .catch((cause: unknown) => {
        const message = `The identity provider at ${issuer} cannot be used: ${reasonOf(cause)}`;
        throw new WeirError("unavailable", message, { retryable: true, cause });
      });
    return this.#configuration;
  }
}

/** Some providers put groups and roles in the ID token, and others give them only at the UserInfo endpoint. */
async function claimsOf(configuration: oidc.Configuration, { callbackUrl, attempt }: SignInFinish): Promise<Json> {
  const tokens = await oidc.authorizationCodeGrant(configuration, new URL(callbackUrl), {
    pkceCodeVerifier: attempt.verifier,
    expectedState: attempt.state,
    expectedNonce: attempt.nonce,
  });
  const identity = tokens.claims() as oidc.IDToken;
  const hasUserInfo = configuration.serverMetadata().userinfo_endpoint !== undefined;
  const userInfo = hasUserInfo ? await oidc.fetchUserInfo(configuration, tokens.access_token, identity.sub) : {};
  return { ...userInfo, ...identity } as Json;
}

function reasonOf(error: unknown): string {
  if (error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError)
    return error.error_description ?? error.error;
  if (error instanceof oidc.WWWAuthenticateChallengeError)
    return error.cause[0]?.parameters.error_description ?? "the provider refused Weir's client id or secret";
  return messageOf(error instanceof Error && error.cause instanceof Error ? error.cause : error);
}
