import { createHash } from "node:crypto";

/** A number from 0 to 1 that the seed and the text alone decide, so that adding rows moves no row across the split. */
export function lot(seed: string, text: string): number {
  return createHash("sha256").update(`${seed}:${text}`).digest().readUInt32BE() / 2 ** 32;
}

/** An order that the seed and the items' keys alone decide. */
export function inSeededOrder<Item extends { readonly key: string }>(items: readonly Item[], seed: string): Item[] {
  return items
    .map((item) => ({ item, place: lot(seed, item.key) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
