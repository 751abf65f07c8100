import { z } from "zod";

/** How a pattern ended. A pattern inside another gives this output up to the outer one. */
export function outcomeOf<const Status extends string, Details extends z.ZodRawShape>(
  statuses: readonly [Status, ...Status[]],
  details: Details,
): z.ZodObject<{ status: z.ZodEnum<{ [Name in Status]: Name }> } & Details> {
  return z.object({ status: z.enum(statuses), ...details });
}
