import { type Pool, type SessionSettings, toNanos } from "@weir/core";
import { z } from "zod";
import { userDigest } from "../runtime/session-index.ts";

const AllowanceSchema = z.strictObject({
  costUsd: z.number().nonnegative().optional(),
  tokens: z.int().nonnegative().optional(),
  /** Calendar days and months, in UTC. */
  per: z.enum(["day", "month"]),
});
type Allowance = z.infer<typeof AllowanceSchema>;

const AllowancesSchema = z.union([AllowanceSchema, z.array(AllowanceSchema)]);

/** Budgets that apply across sessions. `tenants` and `users` override the default budget by name. */
export const SharedBudgetsSchema = z.strictObject({
  tenant: AllowancesSchema.optional(),
  user: AllowancesSchema.optional(),
  tenants: z.record(z.string(), AllowancesSchema).optional(),
  users: z.record(z.string(), AllowancesSchema).optional(),
});
export type SharedBudgets = z.infer<typeof SharedBudgetsSchema>;

/** The start of the keys of a user's pools. The ledger outlives an erased user, so it holds no name. */
export const userPoolOwner = (user: string): string => `user/sha256:${userDigest(user)}`;

/** The pools of its tenant's ledger that a session's spend counts against now. */
export function poolsFor(budgets: SharedBudgets | undefined, { tenant, user }: SessionSettings, now: number): Pool[] {
  if (!budgets) return [];
  const named = (byName: SharedBudgets["tenants"], name: string) =>
    byName && Object.hasOwn(byName, name) ? byName[name] : undefined;
  const pools = (owner: string, allowances: Allowance | Allowance[] = []): Pool[] =>
    [allowances].flat().map((one) => poolOf(owner, one, now));
  return [
    ...pools("tenant", named(budgets.tenants, tenant) ?? budgets.tenant),
    ...(user === undefined ? [] : pools(userPoolOwner(user), named(budgets.users, user) ?? budgets.user)),
  ];
}

function poolOf(owner: string, { costUsd, tokens, per }: Allowance, now: number): Pool {
  const date = new Date(now);
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  const measures = `${costUsd === undefined ? "" : "cost"}${tokens === undefined ? "" : "tokens"}`;
  return {
    key: `${owner}/${measures}/${date.toISOString().slice(0, per === "day" ? 10 : 7)}`,
    limit: { costNanos: costUsd === undefined ? undefined : toNanos(costUsd), tokens },
    until: per === "day" ? Date.UTC(year, month, day + 1) : Date.UTC(year, month + 1),
  };
}
