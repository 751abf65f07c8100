import { WeirError } from "@weir/core";
import { MAX_BODY_BYTES, type NewEntry } from "./log.ts";

const MAX_BYTES_PER_CHARACTER = 3;

/** Returns an error if the entry is invalid for any log. Retrying cannot help. */
export function checkEntry({ partition, body }: NewEntry, partitions: number): WeirError | undefined {
  if (!Number.isInteger(partition) || partition < 0 || partition >= partitions) {
    const message = `The log has partitions 0 to ${partitions - 1}, and no partition ${partition}. Check the session's id.`;
    return new WeirError("unknown_partition", message);
  }
  if (body.length * MAX_BYTES_PER_CHARACTER > MAX_BODY_BYTES && Buffer.byteLength(body) > MAX_BODY_BYTES) {
    const message = `An entry of ${Buffer.byteLength(body)} bytes is over the log's limit of ${MAX_BODY_BYTES}. Put it in the blob store.`;
    return new WeirError("too_large", message);
  }
  return undefined;
}

export function closedLog(): WeirError {
  return new WeirError("closed", "The log has been closed.");
}
