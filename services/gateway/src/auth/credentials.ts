import type { Environment } from "@weir/agent";
import {
  DEFAULT_TENANT,
  keyCreate,
  keyList,
  keyRevoke,
  parse,
  type RequestType,
  TenantSchema,
  tokenCreate,
} from "@weir/core";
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

  constructor(env: Environment) {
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

  /** Answers a `key.*` request. With no `maker`, it is from the operator. */
  async answer(type: RequestType, given: unknown, named: string | undefined, maker?: Caller): Promise<unknown> {
    const tenant = parse(TenantSchema, named ?? DEFAULT_TENANT, { what: "The tenant" });
    const read = <Schema extends z.ZodType>(schema: Schema): z.output<Schema> =>
      parse(schema, given, { what: `The request ${type.tag}` });
    if (type.tag === keyCreate.tag) return this.keys.create(tenant, read(keyCreate.request));
    if (type.tag === keyRevoke.tag) return this.keys.revoke(tenant, read(keyRevoke.request).id);
    if (type.tag === keyList.tag) return this.keys.list(tenant);
    const grant = grantFor(read(tokenCreate.request), tenant, maker, this.#env.clock.now());
    return { token: await this.#tokens.sign(grant), expiresAt: grant.expiresAt };
  }
}
