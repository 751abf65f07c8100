import { z } from "zod";

/** In a request to a registry: the asker would like to reuse the answer. */
export const LEASE_WANTED = { lease: z.boolean().optional() };

/**
 * In its reply: for this long after the request was sent, no change of the answer will be acknowledged,
 * unless the lease is revoked first.
 */
export const LEASE_GRANTED = { leaseMs: z.number().nonnegative().optional() };
