import { randomUUID } from "node:crypto";
import { statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { DemoInMemoryAuthProvider } from "@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js";
import { InvalidGrantError, InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { mcpAuthMetadataRouter, mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, it } from "vitest";
import { importAgents } from "weir";
import { scratchFolder } from "../support/scratch.ts";
import { listenForTest } from "./support/local-server.ts";
import { createMcpServer } from "./support/mcp-server.mjs";
import { openWeir } from "./support/open-weir.ts";

/** The SDK's example provider, with refresh tokens that are good for one use. */
class Provider extends DemoInMemoryAuthProvider {
  accessTokens = new Set();
  refreshTokens = new Set();
  renewals = 0;

  issue() {
    const tokens = { access_token: randomUUID(), refresh_token: randomUUID(), token_type: "bearer" };
    this.accessTokens.add(tokens.access_token);
    this.refreshTokens.add(tokens.refresh_token);
    return tokens;
  }

  async exchangeAuthorizationCode(...given) {
    await super.exchangeAuthorizationCode(...given);
    return this.issue();
  }

  async exchangeRefreshToken(_client, token) {
    if (!this.refreshTokens.delete(token)) throw new InvalidGrantError("used");
    this.renewals++;
    return this.issue();
  }

  async verifyAccessToken(token) {
    if (!this.accessTokens.has(token)) throw new InvalidTokenError("expired");
    return { token, clientId: "weir", scopes: [], expiresAt: Date.now() / 1000 + 60 };
  }
}

async function start() {
  const provider = new Provider();
  const [issuer, resource] = [createMcpExpressApp(), createMcpExpressApp()];
  const urlOf = async (app) => `http://127.0.0.1:${await listenForTest(createServer(app))}`;
  const [issuerUrl, url] = [new URL(await urlOf(issuer)), `${await urlOf(resource)}/mcp`];
  issuer.use(mcpAuthRouter({ provider, issuerUrl }));
  const oauthMetadata = await (await fetch(`${issuerUrl}.well-known/oauth-authorization-server`)).json();
  resource.use(mcpAuthMetadataRouter({ oauthMetadata, resourceServerUrl: new URL(url) }));
  resource.post("/mcp", requireBearerAuth({ verifier: provider }), async (request, response) => {
    const transport = new StreamableHTTPServerTransport({});
    await createMcpServer({ description: "Adds", events: [] }).connect(transport);
    await transport.handleRequest(request, response, request.body);
  });
  const visits = [];
  const open = async (address) => void visits.push((await fetch(address)).status);
  const oauth = { file: join(scratchFolder(), "tokens.json"), open };
  return { provider, visits, oauth, importTools: (more = {}) => importAgents({ from: { mcp: url }, oauth, ...more }) };
}

it("signs in once, renews the tokens once for calls at the same time, and says when to sign in again", async () => {
  const { provider, visits, oauth, importTools } = await start();
  await importTools();
  const { agents } = await importTools();
  expect([visits, statSync(oauth.file).mode & 0o777]).toEqual([[200], 0o600]);
  for (const token of provider.accessTokens) expect(JSON.stringify(agents)).not.toContain(token);

  const { weir, call } = await openWeir();
  await weir.agents.register(agents);
  const add = async (a) => (await call("sums.add", { a, b: 1 })).sum;
  expect(await add(1)).toBe(2);
  provider.accessTokens.clear();
  expect([await Promise.all([1, 2, 3].map(add)), provider.renewals]).toEqual([[2, 3, 4], 1]);

  provider.accessTokens.clear();
  provider.refreshTokens.clear();
  await expect(add(1)).rejects.toThrow(/unauthorized.*invalid_grant.*--oauth/);
  await importTools();
  expect(await add(5)).toBe(6);
});

it("takes no code from another sign-in, reports a refusal, and replaces no other file", async () => {
  const { oauth, importTools } = await start();
  const statuses = [];
  async function open(address) {
    const { redirect_uri: back, state } = Object.fromEntries(new URL(address).searchParams);
    statuses.push((await fetch(`${back}?code=forged&state=other`)).status);
    await fetch(`${back}?error=access_denied&state=${state}`);
  }
  await expect(importTools({ oauth: { ...oauth, open } })).rejects.toThrow("access_denied");
  expect(statuses).toEqual([400]);
  writeFileSync(oauth.file, "my notes");
  await expect(importTools()).rejects.toThrow("holds something else");
  await expect(importTools({ oauth: undefined })).rejects.toThrow("--oauth");
});
