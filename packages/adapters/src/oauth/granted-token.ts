import { refreshAuthorization } from "@modelcontextprotocol/sdk/client/auth.js";
import { OAuthError, ServerError, TemporarilyUnavailableError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { WeirError } from "@weir/core";
import type { Fetch } from "../http/fetch.ts";
import { type Grant, readGrant, signInAgain, writeGrant } from "./grant.ts";
import { sdkFetch } from "./sdk-fetch.ts";

/** By file. A refresh token may be good for one use only, so calls at the same time share one renewal. */
const renewals = new Map<string, Promise<Grant>>();

export interface TokenRequest {
  readonly path: string;
  readonly serverUrl: string;
  readonly send: Fetch;
  /** The Authorization header that the server has just refused. */
  readonly refused?: string;
}

/** The access token of a sign-in, renewed if it is the one that was refused. */
export async function grantedToken(request: TokenRequest): Promise<string> {
  const { path, serverUrl, refused } = request;
  if (refused === undefined) return (await readGrant(path, serverUrl)).tokens.access_token;
  const key = JSON.stringify([path, serverUrl]);
  const renewal = renewals.get(key) ?? renew(request).finally(() => renewals.delete(key));
  renewals.set(key, renewal);
  return (await renewal).tokens.access_token;
}

async function renew({ path, serverUrl, send, refused }: TokenRequest): Promise<Grant> {
  const grant = await readGrant(path, serverUrl);
  const { access_token: accessToken, refresh_token: refreshToken } = grant.tokens;
  if (refused !== `Bearer ${accessToken}`) return grant;
  if (refreshToken === undefined) throw signInAgain(path, `The sign-in to ${serverUrl} has expired.`);
  try {
    const tokens = await refreshAuthorization(grant.issuer, {
      metadata: grant.metadata,
      clientInformation: grant.client,
      refreshToken,
      resource: grant.resource,
      fetchFn: sdkFetch(send),
    });
    await writeGrant(path, { ...grant, tokens });
    return { ...grant, tokens };
  } catch (error) {
    if (!(error instanceof OAuthError)) throw error;
    // Another process may have used the refresh token first.
    const now = await readGrant(path, serverUrl);
    if (now.tokens.access_token !== accessToken) return now;
    const why = `${grant.issuer} did not renew the sign-in (${error.errorCode}).`;
    const isPassing = error instanceof ServerError || error instanceof TemporarilyUnavailableError;
    throw isPassing ? new WeirError("unreachable", why, { retryable: true }) : signInAgain(path, why);
  }
}
