import { createHash } from "node:crypto";
import { canonicalJson, type Json, type Labels } from "@weir/core";
import type { Collection, Store } from "@weir/store";

/**
 * The cache's slots for each tenant. A result goes in the slot of its hash and replaces what was there, so nothing
 * needs evicting.
 */
const SLOTS = 65_536;
const MAX_RESULT_LENGTH = 256 * 1024;

export interface CachedResult {
  readonly outputs: Record<string, Json>;
  readonly labels: Labels;
}

export class ResultCache {
  readonly #stored: Collection<CachedResult & { readonly key: string; readonly atMs: number }>;

  constructor(store: Store) {
    this.#stored = store.collection("optimizer.results");
  }

  async get(tenant: string, call: unknown, maxAgeMs: number): Promise<CachedResult | null> {
    const { id, key } = slotOf(tenant, call);
    const found = (await this.#stored.get(id))?.value;
    return found?.key === key && Date.now() - found.atMs <= maxAgeMs ? found : null;
  }

  async put(tenant: string, call: unknown, { outputs, labels }: CachedResult): Promise<void> {
    if (JSON.stringify(outputs).length > MAX_RESULT_LENGTH) return;
    const { id, key } = slotOf(tenant, call);
    await this.#stored.put(id, { outputs, labels, key, atMs: Date.now() });
  }

  clear(tenant: string): Promise<void> {
    return this.#stored.deletePrefix(`${tenant}/`);
  }
}

function slotOf(tenant: string, call: unknown): { id: string; key: string } {
  const hash = createHash("sha256").update(canonicalJson(call)).digest();
  return { id: `${tenant}/${hash.readUInt32BE() % SLOTS}`, key: hash.toString("base64url") };
}
