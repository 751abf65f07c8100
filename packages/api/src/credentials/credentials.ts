import type { Environment } from "@weir/agent";
import { DEFAULT_TENANT, didYouMean, parse, TenantSchema, WeirError } from "@weir/core";
import { type ApiKey, keyCreate, keyList, keyRevoke, type RequestType, tokenCreate } from "@weir/messages";
import type { z } from "zod";
import type { Caller } from "./caller.ts";
import { Keys, looksLikeKey } from "./keys.ts";
import { grantFor, looksLikeToken, Tokens } from "./tokens.ts";

export const isCredentialRequest = ({ tag }: RequestType): boolean => tag.startsWith("key.");

/** Weir's own credentials: API keys, and the tokens that are made with them. */
export class Credentials {
  readonly keys: Keys;
  readonly #tokens: Tokens;
  readonly #env: Environment;
  readonly #applications: readonly string[];

  constructor(env: Environment, applications: readonly string[]) {
    this.#applications = applications;
    this.keys = new Keys(env);
    this.#tokens = new Tokens(env);
    this.#env = env;
  }

  isOurs(credential: string): boolean {
    return looksLikeKey(credential) || looksLikeToken(credential);
  }

  async verify(credential: string): Promise<Caller | undefined> {
    if (looksLikeKey(credential)) return this.keys.verify(credential);
    const caller = await this.#tokens.verify(credential);
    return caller?.key === undefined || (await this.keys.inForce(caller.key)) ? caller : undefined;
  }

  /** A token that stands for a caller whom an identity provider has vouched for. */
  sign(caller: Caller & { expiresAt: number }): Promise<string> {
    return this.#tokens.sign(caller);
  }

  /** Answers a `key.*` request. With no `maker`, it is from the operator. */
  async answer(type: RequestType, given: unknown, named: string | undefined, maker?: Caller): Promise<unknown> {
    const tenant = parse(TenantSchema, named ?? DEFAULT_TENANT, { what: "The tenant" });
    const read = <Schema extends z.ZodType>(schema: Schema): z.output<Schema> =>
      parse(schema, given, { what: `The request ${type.tag}` });
    if (type.tag === keyCreate.tag) return this.#create(tenant, read(keyCreate.request), maker);
    if (type.tag === keyRevoke.tag) return this.#revoke(tenant, read(keyRevoke.request).id, maker);
    if (type.tag === keyList.tag) return this.keys.list(tenant);
    const grant = grantFor(read(tokenCreate.request), tenant, maker, this.#env.clock.now());
    return { token: await this.#tokens.sign(grant), expiresAt: grant.expiresAt };
  }

  #create(tenant: string, grant: z.output<typeof keyCreate.request>, maker: Caller | undefined): Promise<ApiKey> {
    const unknown = grant.applications?.find((name) => !this.#applications.includes(name));
    if (unknown === undefined) return this.keys.create(tenant, grant, maker?.principal.user);
    throw new WeirError(
      "invalid_input",
      `There is no application "${unknown}".${didYouMean(unknown, this.#applications)}`,
    );
  }

  /** Revokes a key. A caller who uses the last admin key may not revoke it, since they could not make another. */
  async #revoke(tenant: string, id: string, caller: Caller | undefined): Promise<ApiKey> {
    if (caller?.key !== undefined && (await this.keys.isLastAdmin(tenant, id)))
      throw new WeirError(
        "conflict",
        "This is the last admin key, and no one could make another. Make a new one first.",
      );
    return this.keys.revoke(tenant, id, caller?.principal.user);
  }
}
