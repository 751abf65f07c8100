import { WeirError } from "@weir/core";
import type { Collection, Stored } from "./store.ts";

const MAX_ATTEMPTS = 100;

/**
 * Updates a document by compare-and-set, and returns it as written. `change` runs again if another writer comes
 * between. Where it returns undefined, nothing is written.
 */
export async function updateDocument<T>(
  collection: Collection<T>,
  id: string,
  change: (value: T | undefined, revision: number) => T | undefined,
): Promise<Stored<T> | undefined> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const { value: before, revision = 0 } = (await collection.get(id)) ?? {};
    const value = change(before, revision);
    if (value === undefined) return undefined;
    if (await collection.putIf(id, value, revision)) return { id, value, revision: revision + 1 };
  }
  throw new WeirError("conflict", `Too many writers are changing ${id} at once. Try again.`, { retryable: true });
}
