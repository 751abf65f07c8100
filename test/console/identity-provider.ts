import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair } from "jose";
import Provider from "oidc-provider";
import { onTestFinished } from "vitest";

const LOGIN_PAGE = `<!doctype html><form method="post"><label>Account <input name="account"></label>
<button>Log in</button><button name="cancel" value="yes">Cancel</button></form>`;

/** A real OpenID provider on loopback. It serves nothing until `register` names the console's address. */
export async function openIdentityProvider(accounts: Record<string, object>) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  const keys = [await exportJWK(privateKey)];

  function register(consoleUrl: string, client = { token_endpoint_auth_method: "none" }) {
    const provider = new Provider(issuer, {
      clients: [{ client_id: "console", redirect_uris: [`${consoleUrl}/`], ...client }],
      jwks: { keys },
      cookies: { keys: ["a test's key"] },
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      claims: { profile: ["roles", "groups", "org"] },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_ctx, accountId) => ({ accountId, claims: () => ({ sub: accountId, ...accounts[accountId] }) }),
      async loadExistingGrant({ oidc }) {
        const grant = new provider.Grant({ clientId: "console", accountId: oidc.session.accountId });
        grant.addOIDCScope(oidc.params.scope);
        await grant.save();
        return grant;
      },
    });
    const answer = provider.callback();
    server.on("request", async (request, response) => {
      if (!request.url.startsWith("/interaction/")) return answer(request, response);
      if (request.method === "GET") return response.setHeader("content-type", "text/html").end(LOGIN_PAGE);
      const form = new URLSearchParams(await text(request));
      const result = form.has("cancel")
        ? { error: "access_denied", error_description: "The user went back" }
        : { login: { accountId: form.get("account") } };
      return provider.interactionFinished(request, response, result);
    });
  }
  return { issuer, register };
}
