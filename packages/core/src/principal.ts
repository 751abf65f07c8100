import { z } from "zod";
import { JsonObjectSchema } from "./json.ts";

export const RoleSchema = z.enum(["admin", "developer", "member", "approver", "viewer"]);
export type Role = z.infer<typeof RoleSchema>;

/**
 * Whom work is done for. Over the network the gateway sets it from a key or a token, and never from what a client
 * says. Where it is absent, the caller is the program that opened Weir, which may do anything.
 */
export const PrincipalSchema = z.object({
  user: z.string().min(1).max(200),
  roles: z.array(RoleSchema).default(["member"]),
  /** The audiences that it belongs to. */
  groups: z.array(z.string()).default([]),
  /** What policy and row rules may ask about, such as an employer's id. */
  attributes: JsonObjectSchema.default({}),
});
export type Principal = z.output<typeof PrincipalSchema>;
