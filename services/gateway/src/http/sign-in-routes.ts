import { onFirstUse, parse, WeirError } from "@weir/core";
import { SignInFinishSchema, SignInStartSchema } from "@weir/messages";
import { type Context, Hono } from "hono";
import type { z } from "zod";
import type { GatewayOptions } from "../gateway-options.ts";
import { bodyOf } from "./read-body.ts";

const MAX_BODY_BYTES = 16_384;
const HOUR_MS = 60 * 60_000;

/** Anyone may call these routes, so a body is read only if it declares a small length. */
async function smallBody<Schema extends z.ZodType>(c: Context, schema: Schema): Promise<z.output<Schema>> {
  if (!(Number(c.req.header("content-length")) <= MAX_BODY_BYTES))
    throw new WeirError("too_large", `Send a Content-Length of at most ${MAX_BODY_BYTES} bytes.`);
  return parse(schema, await bodyOf(c), { what: "The sign-in" });
}

/** How the console trades a sign-in at the identity provider for one of Weir's tokens. No route needs a credential. */
export function signInRoutes({ settings: { oidc }, secrets, api }: GatewayOptions): Hono {
  const routes = new Hono();
  const flow = onFirstUse(async () => {
    if (!oidc?.clientId) throw new WeirError("not_found", "No sign-in is set up. Set gateway.oidc.clientId.");
    const { ProviderSignIn } = await import("../auth/provider-sign-in.ts");
    return { provider: new ProviderSignIn(oidc, oidc.clientId, secrets), lifetimeMs: oidc.signInHours * HOUR_MS };
  });
  routes.use((c, next) => {
    c.header("cache-control", "no-store");
    return next();
  });
  routes.get("/", (c) => c.json({ provider: oidc?.clientId ? new URL(oidc.issuer).host : null }));
  routes.post("/start", async (c) => {
    const { provider } = await flow.get();
    return c.json(await provider.start(await smallBody(c, SignInStartSchema)));
  });
  routes.post("/finish", async (c) => {
    const { provider, lifetimeMs } = await flow.get();
    const caller = await provider.finish(await smallBody(c, SignInFinishSchema));
    return c.json({ token: await api.credentials.sign({ ...caller, expiresAt: api.env.clock.now() + lifetimeMs }) });
  });
  return routes;
}
