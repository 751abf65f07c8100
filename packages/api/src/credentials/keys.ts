import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { Environment } from "@weir/agent";
import { WeirError } from "@weir/core";
import { type ApiKey, ERASED_USER, type keyCreate, type ReplyOf } from "@weir/messages";
import type { Collection } from "@weir/store";
import { LRUCache } from "lru-cache";
import type { z } from "zod";
import type { Caller } from "./caller.ts";

/** How long a replica caches a key, and so how long a revoked key can still work. */
const CACHE_MS = 2_000;
const MAX_CACHED = 100_000;
const DAY_MS = 24 * 60 * 60_000;
/** `weir_ID_SECRET`. The id is public, and finds the hash. */
const KEY_FORMAT = /^weir_([0-9a-f]{16})_([\w-]{43})$/;

interface StoredKey {
  readonly tenant: string;
  readonly key: ApiKey;
  /** The secret has 256 random bits, so a quick hash is as safe as a slow one. */
  readonly hash: string;
}

const hashOf = (secret: string): Buffer => createHash("sha256").update(secret).digest();

const isInForce = ({ revokedAt, expiresAt = Number.POSITIVE_INFINITY }: ApiKey, now: number): boolean =>
  revokedAt === undefined && now < expiresAt;

export const looksLikeKey = (credential: string): boolean => credential.startsWith("weir_");

/** API keys. Only their hashes are stored. */
export class Keys {
  readonly #env: Environment;
  readonly #stored: Collection<StoredKey>;
  readonly #cache = new LRUCache<string, { readonly at: number; readonly found: StoredKey | undefined }>({
    maxSize: MAX_CACHED,
    sizeCalculation: () => 1,
  });
  #existence = { at: Number.NEGATIVE_INFINITY, any: false };

  constructor(env: Environment) {
    this.#env = env;
    this.#stored = env.store.collection("gateway.keys");
  }

  async create(
    tenant: string,
    { days, ...grant }: z.output<typeof keyCreate.request>,
    createdBy: string | undefined,
  ): Promise<ReplyOf<typeof keyCreate>> {
    const createdAt = this.#env.clock.now();
    const [id, secret] = [randomBytes(8).toString("hex"), randomBytes(32).toString("base64url")];
    const key = { ...grant, id, createdAt, createdBy, expiresAt: days && createdAt + Math.round(days * DAY_MS) };
    await this.#stored.put(id, { tenant, key, hash: hashOf(secret).toString("hex") });
    this.#existence.any = true;
    return { ...key, secret: `weir_${id}_${secret}` };
  }

  async list(tenant: string): Promise<ApiKey[]> {
    const keys = (await this.#stored.list()).flatMap(({ value }) => (value.tenant === tenant ? [value.key] : []));
    return keys.sort((a, b) => a.createdAt - b.createdAt);
  }

  async revoke(tenant: string, id: string, revokedBy: string | undefined): Promise<ApiKey> {
    const found = (await this.#stored.get(id))?.value;
    if (found?.tenant !== tenant)
      throw new WeirError("not_found", "There is no key with that id. List them with: weir keys list");
    if (found.key.revokedAt !== undefined) return found.key;
    const key = { ...found.key, revokedAt: this.#env.clock.now(), revokedBy };
    await this.#stored.put(id, { ...found, key });
    this.#cache.delete(id);
    return key;
  }

  /**
   * Revokes a user's keys and removes their name. The keys are not deleted, since a gateway with no keys needs no
   * credential.
   */
  async eraseUser(tenant: string, user: string): Promise<void> {
    const theirs = (await this.list(tenant)).filter((key) => key.user === user);
    for (const { id, createdAt, revokedAt = this.#env.clock.now() } of theirs) {
      const key = { id, createdAt, revokedAt, user: ERASED_USER, roles: [], groups: [], attributes: {} };
      await this.#stored.put(id, { tenant, key, hash: "" });
      this.#cache.delete(id);
    }
  }

  /** Whether this is the only key in force with which more keys can be made. */
  async isLastAdmin(tenant: string, id: string): Promise<boolean> {
    const now = this.#env.clock.now();
    const admins = (await this.list(tenant)).filter(
      (key) => isInForce(key, now) && key.roles.includes("admin") && !key.scopes && !key.applications,
    );
    return admins.length === 1 && admins[0]?.id === id;
  }

  /** Whether a key was ever made. Revoking the last one does not open the gateway again. */
  async exist(): Promise<boolean> {
    const now = this.#env.clock.now();
    if (!this.#existence.any && now - this.#existence.at >= CACHE_MS) {
      const any = (await this.#stored.list({ limit: 1 })).length > 0;
      this.#existence = { at: now, any: any || this.#existence.any };
    }
    return this.#existence.any;
  }

  async verify(credential: string): Promise<Caller | undefined> {
    const [, id, secret = ""] = KEY_FORMAT.exec(credential) ?? [];
    const found = id === undefined ? undefined : await this.inForce(id);
    if (!found || !timingSafeEqual(hashOf(secret), Buffer.from(found.hash, "hex"))) return undefined;
    const { user, roles, groups, attributes, scopes, applications, expiresAt } = found.key;
    return {
      tenant: found.tenant,
      principal: { user, roles, groups, attributes },
      scopes,
      applications,
      expiresAt,
      key: id,
    };
  }

  /** The key, unless it is unknown, revoked or expired. */
  async inForce(id: string): Promise<StoredKey | undefined> {
    const now = this.#env.clock.now();
    let cached = this.#cache.get(id);
    if (!cached || now - cached.at >= CACHE_MS) {
      cached = { at: now, found: (await this.#stored.get(id))?.value };
      this.#cache.set(id, cached);
    }
    return cached.found && isInForce(cached.found.key, now) ? cached.found : undefined;
  }
}
