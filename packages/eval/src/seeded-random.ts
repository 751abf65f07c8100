import { createHash } from "node:crypto";

/** A number from 0 to 1 that depends only on the seed and the text, so that adding rows moves no row across a split. */
export function seededRandom(seed: string, text: string): number {
  return createHash("sha256").update(`${seed}:${text}`).digest().readUInt32BE() / 2 ** 32;
}

/** An order that the seed and the items' keys alone decide. */
export function inSeededOrder<Item extends { readonly key: string }>(items: readonly Item[], seed: string): Item[] {
  return items
    .map((item) => ({ item, place: seededRandom(seed, item.key) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
