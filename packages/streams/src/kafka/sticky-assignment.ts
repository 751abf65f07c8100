/**
 * Shares the partitions evenly, and moves as few as that allows, since a new owner must load a partition's sessions.
 * `owned` gives each member's partitions so far. Two members may both name one.
 */
export function stickyAssignment(
  owned: ReadonlyMap<string, readonly number[]>,
  partitions: number,
): Map<string, number[]> {
  const free = new Set(Array.from({ length: partitions }, (_, partition) => partition));
  const richestFirst = [...owned].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || (a < b ? -1 : 1));
  const shares = richestFirst.map(([member, before], rank) => {
    const size = Math.floor(partitions / owned.size) + (rank < partitions % owned.size ? 1 : 0);
    const kept = before.filter((partition) => free.has(partition)).slice(0, size);
    for (const partition of kept) free.delete(partition);
    return { member, size, kept };
  });
  const unowned = [...free];
  return new Map(
    shares.map(({ member, size, kept }) => [
      member,
      [...kept, ...unowned.splice(0, size - kept.length)].sort((a, b) => a - b),
    ]),
  );
}
