import { randomBytes } from "node:crypto";
import type { Environment } from "@weir/agent";
import { canonicalJson, matchesPattern, type Principal, WeirError } from "@weir/core";
import type { tokenCreate } from "@weir/messages";
import type { z } from "zod";
import type { Caller } from "./caller.ts";

const PREFIX = "weirt_";

export type TokenRequest = z.output<typeof tokenCreate.request>;

export const looksLikeToken = (credential: string): boolean => credential.startsWith(PREFIX);

/** The claims of a new token. It never allows more, or lasts longer, than the credential that asked for it. */
export function grantFor(
  asked: TokenRequest,
  tenant: string,
  maker: Caller | undefined,
  now: number,
): Caller & { expiresAt: number } {
  const refuse = (why: string): WeirError => new WeirError("forbidden", why);
  if (maker?.isToken) throw refuse("A token cannot make another. Ask with an API key.");
  const user = asked.user ?? maker?.principal.user;
  if (user === undefined) throw new WeirError("invalid_input", "Say which user the token is for.");
  const own: Partial<Principal> = user === maker?.principal.user ? maker.principal : {};
  const { roles = own.roles ?? ["member"], groups = own.groups ?? [], attributes = own.attributes ?? {} } = asked;
  const isWithinOwn =
    roles.every((role) => own.roles?.includes(role)) &&
    groups.every((group) => own.groups?.includes(group)) &&
    canonicalJson(attributes) === canonicalJson(own.attributes);
  if (maker && !maker.principal.roles.includes("admin") && !isWithinOwn) {
    throw refuse("Only an admin may make a token for another user, or with other roles, groups or attributes.");
  }
  const { scopes = maker?.scopes, applications = maker?.applications } = asked;
  const isCovered = (name: string, by: readonly string[] | undefined): boolean =>
    by?.some((pattern) => matchesPattern(pattern, name)) ?? true;
  if (scopes?.some((scope) => !isCovered(scope, maker?.scopes)))
    throw refuse("A token cannot have a scope that its key lacks.");
  if (applications?.some((name) => maker?.applications?.includes(name) === false))
    throw refuse("A token cannot have an application that its key lacks.");
  const expiresAt = Math.min(now + asked.seconds * 1000, maker?.expiresAt ?? Number.POSITIVE_INFINITY);
  return {
    tenant,
    principal: { user, roles, groups, attributes },
    scopes,
    applications,
    key: maker?.key,
    expiresAt,
    isToken: true,
  };
}

/** Short-lived tokens: JWTs signed with a secret that all replicas share through the store. */
export class Tokens {
  readonly #env: Environment;
  #secret: Uint8Array | undefined;

  constructor(env: Environment) {
    this.#env = env;
  }

  async sign(caller: Caller & { expiresAt: number }): Promise<string> {
    const { SignJWT } = await import("jose");
    const jwt = new SignJWT({ caller })
      .setProtectedHeader({ alg: "HS256" })
      .setExpirationTime(Math.ceil(caller.expiresAt / 1000));
    return PREFIX + (await jwt.sign(await this.#signingSecret()));
  }

  async verify(credential: string): Promise<Caller | undefined> {
    const [{ jwtVerify }, secret] = await Promise.all([import("jose"), this.#signingSecret()]);
    const options = { algorithms: ["HS256"], currentDate: new Date(this.#env.clock.now()) };
    const verified = await jwtVerify<{ caller: Caller }>(credential.slice(PREFIX.length), secret, options).catch(
      () => undefined,
    );
    return verified?.payload.caller;
  }

  async #signingSecret(): Promise<Uint8Array> {
    if (this.#secret) return this.#secret;
    const stored = this.#env.store.collection<string>("gateway.signing");
    await stored.putIf("secret", randomBytes(32).toString("hex"), 0);
    this.#secret = Buffer.from((await stored.get("secret"))?.value as string, "hex");
    return this.#secret;
  }
}
