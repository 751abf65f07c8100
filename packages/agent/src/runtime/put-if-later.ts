import type { Collection } from "@weir/store";

/** Stores a partition's place in the log, unless one that is as late is there. */
export async function putIfLater<T>(
  places: Collection<T>,
  partition: number,
  place: T,
  offsetOf: (place: T) => number,
): Promise<void> {
  const id = String(partition);
  // A write is lost only to another process's, which raises the offset too, so this ends.
  for (let raised = false; !raised; ) {
    const { value, revision = 0 } = (await places.get(id)) ?? {};
    raised = (value !== undefined && offsetOf(value) >= offsetOf(place)) || (await places.putIf(id, place, revision));
  }
}
