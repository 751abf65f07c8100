/** The share of the relevant items that were found. */
export function recall(found: readonly string[], relevant: readonly string[]): number {
  return relevant.filter((item) => found.includes(item)).length / relevant.length;
}

/** Normalised discounted cumulative gain over the first `depth` places: 1 where the relevant items come first. */
export function ndcg(found: readonly string[], relevant: readonly string[], depth: number): number {
  const gain = (items: readonly string[]): number =>
    items.slice(0, depth).reduce((sum, item, at) => sum + (relevant.includes(item) ? 1 / Math.log2(at + 2) : 0), 0);
  return gain(found) / gain(relevant);
}
