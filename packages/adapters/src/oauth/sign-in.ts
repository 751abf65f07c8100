import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import {
  auth,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from "@modelcontextprotocol/sdk/client/auth.js";
import { invariant, WeirError } from "@weir/core";
import type { Endpoint } from "@weir/messages";
import type { CallSecrets } from "../call-secrets.ts";
import type { HttpClients } from "../http/http-clients.ts";
import { type Grant, mayHoldGrant, writeGrant } from "./grant.ts";
import { sdkFetch } from "./sdk-fetch.ts";

const SIGN_IN_MINUTES = 10;

export interface SignInOptions {
  /** The file that keeps the tokens. */
  readonly file: string;
  /** Must get a person's browser to this address. */
  open(url: string): void | Promise<void>;
  /** A client that is registered with the authorization server already. Without one, Weir registers itself. */
  readonly clientId?: string;
  /** That client's secret, as a reference. */
  readonly clientSecret?: string;
  /** The loopback port that the browser comes back to. Any free one by default. */
  readonly port?: number;
}

/**
 * Has a person sign in to an MCP server, and saves the grant.
 *
 * @see https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization
 */
export async function signIn(
  endpoint: Endpoint,
  options: SignInOptions,
  { http, secrets }: { readonly http: HttpClients; readonly secrets: CallSecrets },
): Promise<void> {
  if (!(await mayHoldGrant(options.file)))
    throw new WeirError("invalid_input", `${options.file} holds something else. Name a new file for the tokens.`);
  const fetchFn = sdkFetch((target, init) => {
    const url = requireSecure(new URL(String(target)), endpoint);
    const isHome = url.origin === new URL(endpoint.url).origin;
    const at = { ...endpoint, url: url.origin, auth: [], headers: isHome ? endpoint.headers : {} };
    return http.fetchFor(at, secrets)(url, init);
  });
  const challenge = await fetchFn(endpoint.url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: "{}",
  });
  await challenge.body?.cancel();
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(challenge);
  const request = { serverUrl: endpoint.url, resourceMetadataUrl, scope, fetchFn };

  const listener = createServer();
  await once(listener.listen(options.port ?? 0, "127.0.0.1"), "listening");
  try {
    const secret = options.clientSecret && (await secrets.resolve(options.clientSecret));
    const client = options.clientId === undefined ? undefined : { client_id: options.clientId, client_secret: secret };
    const flow: FlowState = { state: randomUUID(), client };
    const provider = providerOver(flow, `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`);
    await auth(provider, request);
    invariant(flow.consentUrl, "a sign-in with no tokens leads to a consent page");
    const consentUrl = requireSecure(flow.consentUrl, endpoint).href;
    const [authorizationCode] = await Promise.all([nextCode(listener, flow.state), options.open(consentUrl)]);
    await auth(provider, { ...request, authorizationCode });
    await writeGrant(options.file, grantOf(flow, endpoint.url));
  } finally {
    listener.close();
    listener.closeIdleConnections();
  }
}

/** A server that has TLS may not send its sign-in to an address without. */
function requireSecure(url: URL, endpoint: Endpoint): URL {
  if (url.protocol === "https:" || url.protocol === new URL(endpoint.url).protocol) return url;
  throw new WeirError("host_not_allowed", `${endpoint.url} signs in at ${url.origin}, which has no TLS.`);
}

/** The authorization code that the browser brings back. A request with another state is not this sign-in's. */
function nextCode(listener: Server, state: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new WeirError("timeout", `No one signed in within ${SIGN_IN_MINUTES} minutes.`));
    const timer = setTimeout(giveUp, SIGN_IN_MINUTES * 60_000);
    listener.on("close", () => clearTimeout(timer));
    listener.on("request", ({ url = "" }, response) => {
      const query = new URLSearchParams(url.replace(/^[^?]*/, ""));
      response.setHeader("content-type", "text/plain; charset=utf-8").setHeader("connection", "close");
      if (query.get("state") !== state)
        return void response.writeHead(400).end("This is not the sign-in that Weir began.");
      const code = query.get("code");
      response.end(code ? "You are signed in, and can close this page." : "The sign-in was refused.");
      if (code) resolve(code);
      else reject(new WeirError("unauthorized", `The sign-in was refused: ${JSON.stringify(query.get("error"))}.`));
    });
  });
}

/** What the SDK saves during one authorization code flow. */
interface FlowState extends Partial<Pick<Grant, "client" | "tokens">> {
  readonly state: string;
  discovery?: OAuthDiscoveryState;
  verifier?: string;
  consentUrl?: URL;
}

function providerOver(flow: FlowState, redirectUrl: string): OAuthClientProvider {
  return {
    redirectUrl,
    clientMetadata: {
      client_name: "Weir",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    state: () => flow.state,
    clientInformation: () => flow.client,
    saveClientInformation: (client) => void Object.assign(flow, { client }),
    tokens: () => flow.tokens,
    saveTokens: (tokens) => void Object.assign(flow, { tokens }),
    discoveryState: () => flow.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(flow, { discovery }),
    codeVerifier: () => flow.verifier ?? "",
    saveCodeVerifier: (verifier) => void Object.assign(flow, { verifier }),
    redirectToAuthorization: (consentUrl) => void Object.assign(flow, { consentUrl }),
  };
}

function grantOf({ client, tokens, discovery }: FlowState, serverUrl: string): Grant {
  invariant(client && tokens && discovery, "a finished sign-in has a client, tokens and an issuer");
  const { authorizationServerUrl: issuer, authorizationServerMetadata: metadata, resourceMetadata } = discovery;
  return { serverUrl, resource: resourceMetadata?.resource, issuer, metadata, client, tokens };
}
