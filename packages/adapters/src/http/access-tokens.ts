import { WeirError } from "@weir/core";
import type { Credential } from "@weir/messages";
import { z } from "zod";
import type { Fetch } from "./fetch.ts";
import { readBody } from "./read-body.ts";

const TOKEN_TIMEOUT_MS = 30_000;
const DEFAULT_LIFETIME_S = 300;
/** The part of its lifetime for which a token is used. */
const USED_LIFETIME = 0.9;

const GrantSchema = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().default(DEFAULT_LIFETIME_S),
});

/** Its `secret` is the resolved one. */
type Client = Extract<Credential, { kind: "oauth2" }>;

interface Token {
  readonly value: string;
  readonly expiresAt: number;
}

/** Tokens of the client credentials grant (RFC 6749, section 4.4). Calls at the same time share one request. */
export class AccessTokens {
  readonly #tokens = new Map<string, Token>();
  readonly #requests = new Map<string, Promise<Token>>();

  async get(client: Client, send: Fetch, renew = false): Promise<string> {
    const key = JSON.stringify(client);
    const held = this.#tokens.get(key);
    if (held && !renew && held.expiresAt > Date.now()) return held.value;
    const request = this.#requests.get(key) ?? requestToken(client, send).finally(() => this.#requests.delete(key));
    this.#requests.set(key, request);
    const token = await request;
    this.#tokens.set(key, token);
    return token.value;
  }
}

async function requestToken({ tokenUrl, clientId, secret, scopes }: Client, send: Fetch): Promise<Token> {
  const [id = "", ...rest] = clientId === undefined ? secret.split(":") : [clientId, secret];
  const password = rest.join(":");
  const post = (fields: Record<string, string>, headers: Record<string, string>): Promise<Response> =>
    send(tokenUrl, {
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded", accept: "application/json", ...headers },
      body: String(
        new URLSearchParams({
          grant_type: "client_credentials",
          ...(scopes.length > 0 && { scope: scopes.join(" ") }),
          ...fields,
        }),
      ),
      signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS),
    });
  let response = await post({}, { authorization: `Basic ${btoa([id, password].map(encodeURIComponent).join(":"))}` });
  if (response.status === 400 || response.status === 401) {
    // Section 2.3.1 allows both ways, and some servers know only this one.
    await response.body?.cancel();
    response = await post({ client_id: id, client_secret: password }, {});
  }
  const grant = GrantSchema.safeParse(await readBody(response));
  if (!response.ok || !grant.success) {
    const message = `${tokenUrl} gave no access token (${response.status}). Check the client's id, secret and scopes.`;
    throw new WeirError("unauthorized", message, { retryable: response.status >= 500 || response.status === 429 });
  }
  return { value: grant.data.access_token, expiresAt: Date.now() + grant.data.expires_in * 1000 * USED_LIFETIME };
}
