import { WeirError } from "@weir/core";
import type { Credential, Endpoint } from "@weir/messages";
import { rootMessage } from "@weir/models";
import { Agent, fetch } from "undici";
import type { CallSecrets } from "../call-secrets.ts";
import { AccessTokens } from "./access-tokens.ts";
import { checkedHeader } from "./checked-header.ts";
import type { Fetch } from "./fetch.ts";

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

/** The connections and access tokens that HTTP calls share. */
export class HttpClients {
  readonly #pools = new Map<string | undefined, Agent>();
  readonly #tokens = new AccessTokens();

  /** A `fetch` that adds the endpoint's credentials, and reaches only its registered origins, redirects included. */
  fetchFor(endpoint: Endpoint, secrets: CallSecrets): Fetch {
    const home = new URL(endpoint.url).origin;
    const allowed = new Set([home, ...endpoint.redirects.map((url) => new URL(url).origin)]);
    return async (target, first = {}) => {
      const send = await this.#sender(endpoint, secrets);
      let url = new URL(String(target));
      let init = first;
      for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
        if (!allowed.has(url.origin)) {
          const mend = "If it is to be trusted, add it to the adapter's redirects.";
          throw new WeirError("host_not_allowed", `${home} leads to ${url.origin}, which is not registered. ${mend}`);
        }
        const response =
          url.origin === home ? await this.#sendSigned(url, init, { endpoint, secrets, send }) : await send(url, init);
        const location = REDIRECTS.includes(response.status) && response.headers.get("location");
        if (!location) return response;
        await response.body?.cancel();
        url = new URL(location, url);
        if (response.status === 303 || (response.status < 303 && init.method === "POST"))
          init = { ...init, method: "GET", body: null };
      }
      throw new WeirError("http_error", `${home} redirected more than ${MAX_REDIRECTS} times. Register the final URL.`);
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.destroy()));
  }

  async #sender(endpoint: Endpoint, secrets: CallSecrets): Promise<Fetch> {
    const ca = endpoint.ca && (await secrets.resolve(endpoint.ca));
    // The agent's own timeout is the only one.
    const dispatcher = this.#pools.get(ca) ?? new Agent({ connect: { ca }, headersTimeout: 0, bodyTimeout: 0 });
    this.#pools.set(ca, dispatcher);
    return async (url, init) => {
      try {
        return (await fetch(String(url), {
          ...(init as object),
          dispatcher,
          redirect: "manual",
        })) as unknown as Response;
      } catch (error) {
        init?.signal?.throwIfAborted();
        const why = rootMessage(error);
        const mend = "Check that it runs, and give its certificate as ca if a private CA signed it.";
        throw new WeirError("unreachable", `${new URL(String(url)).origin} did not answer: ${why}. ${mend}`, {
          retryable: true,
          cause: (error as Error).cause,
        });
      }
    };
  }

  /** A server may revoke an access token early, so a 401 gets one more try with a new one. */
  async #sendSigned(url: URL, init: RequestInit, signing: Signing): Promise<Response> {
    const [signedUrl, signed] = await this.#sign(url, init, signing);
    const response = await signing.send(signedUrl, signed);
    const renews = signing.endpoint.auth.some(({ kind }) => kind === "oauth2" || kind === "signIn");
    if (response.status !== 401 || !renews) return response;
    await response.body?.cancel();
    const refused = new Headers(signed.headers).get("authorization") ?? "";
    return signing.send(...(await this.#sign(url, init, { ...signing, refused })));
  }

  async #sign(target: URL, init: RequestInit, signing: Signing): Promise<[URL, RequestInit]> {
    const url = new URL(target);
    const headers = new Headers(init.headers);
    const fixed = await signing.secrets.resolveValues(signing.endpoint.headers);
    const set = (name: string, value: string): void => headers.set(name, checkedHeader(name, value));
    for (const [name, value] of Object.entries(fixed)) set(name, value);
    for (const credential of signing.endpoint.auth) {
      if (credential.kind !== "apiKey") {
        set("Authorization", await this.#authorization(credential, signing));
        continue;
      }
      const { name, in: place } = credential;
      const secret = await signing.secrets.resolve(credential.secret);
      if (place === "query") url.searchParams.set(name, secret);
      else if (place === "header") set(name, secret);
      else set("Cookie", [headers.get("cookie") ?? [], `${name}=${secret}`].flat().join("; "));
    }
    return [url, { ...init, headers: [...headers] }];
  }

  async #authorization(credential: Credential, { endpoint, secrets, send, refused }: Signing): Promise<string> {
    if (credential.kind === "signIn") {
      const { grantedToken } = await import("../oauth/granted-token.ts");
      const path = credential.secret.slice("file:".length);
      return `Bearer ${secrets.remember(await grantedToken({ path, serverUrl: endpoint.url, send, refused }))}`;
    }
    const secret = await secrets.resolve(credential.secret);
    if (credential.kind === "oauth2") {
      return `Bearer ${secrets.remember(await this.#tokens.get({ ...credential, secret }, send, refused !== undefined))}`;
    }
    if (credential.kind !== "basic") return `Bearer ${secret}`;
    const { username } = await secrets.resolveValues({ username: credential.username ?? "" });
    // A key that stands alone is the user, with no password.
    const pair = username ? `${username}:${secret}` : secret.includes(":") ? secret : `${secret}:`;
    secrets.remember(pair.slice(pair.indexOf(":") + 1));
    return `Basic ${secrets.remember(Buffer.from(pair).toString("base64"))}`;
  }
}

interface Signing {
  readonly endpoint: Endpoint;
  readonly secrets: CallSecrets;
  readonly send: Fetch;
  /** The Authorization header that the server has just refused. */
  readonly refused?: string;
}
