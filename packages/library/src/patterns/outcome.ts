import { z } from "zod";

/** The `outcome` output, which says how a pattern ended. An outer pattern's outcome replaces an inner one's. */
export function outcomeOf<const Status extends string, Details extends z.ZodRawShape>(
  statuses: readonly [Status, ...Status[]],
  details: Details,
): z.ZodObject<{ status: z.ZodEnum<{ [Name in Status]: Name }> } & Details> {
  return z.object({ status: z.enum(statuses), ...details });
}
