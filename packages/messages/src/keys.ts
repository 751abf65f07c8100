import { PrincipalSchema, RoleSchema } from "@weir/core";
import { z } from "zod";
import { defineRequest } from "./define-request.ts";

export const MAX_TOKEN_SECONDS = 24 * 60 * 60;
const MAX_KEY_DAYS = 36_500;

/** What a credential may be used for, within what its roles allow. An absent list allows everything. */
export const ScopesSchema = z.object({
  /** Patterns over operations, such as `sessions.*` and `agent.search`. */
  scopes: z.array(z.string().min(1).max(200)).max(200).optional(),
  /** It may use only sessions of these applications. */
  applications: z.array(z.string().min(1)).max(200).optional(),
});
export type Scopes = z.infer<typeof ScopesSchema>;

const GrantSchema = z.strictObject({
  ...PrincipalSchema.shape,
  ...ScopesSchema.shape,
  /** What it is for, which tells one user's keys apart. */
  label: z.string().min(1).max(200).optional(),
});

export const ApiKeySchema = GrantSchema.extend({
  id: z.string(),
  createdAt: z.number(),
  /** Absent where the operator made it, as is `revokedBy` where the operator revoked it. */
  createdBy: z.string().optional(),
  expiresAt: z.number().optional(),
  revokedAt: z.number().optional(),
  revokedBy: z.string().optional(),
});
export type ApiKey = z.output<typeof ApiKeySchema>;

// The gateway answers these itself, since a reply holds a secret that must never reach the log.

export const keyCreate = defineRequest({
  tag: "key.create",
  summary: "Makes an API key. Its secret is in this reply, and nowhere else.",
  access: "admin",
  mode: "work",
  request: () =>
    GrantSchema.extend({
      roles: z.array(RoleSchema).min(1, "give at least one role").default(["member"]),
      days: z
        .number()
        .positive()
        .max(MAX_KEY_DAYS, `give at most ${MAX_KEY_DAYS}, or none for a key that never ends`)
        .optional(),
    }),
  reply: () => ApiKeySchema.extend({ secret: z.string() }),
});

export const keyList = defineRequest({
  tag: "key.list",
  summary: "Lists the tenant's API keys, without their secrets.",
  access: "admin",
  mode: "lookup",
  request: () => z.object({}),
  reply: () => z.array(ApiKeySchema),
});

export const keyRevoke = defineRequest({
  tag: "key.revoke",
  summary: "Ends an API key, and every token that was made with it.",
  access: "admin",
  mode: "write",
  request: () => z.object({ id: z.string().min(1) }),
  reply: () => ApiKeySchema,
});

export const tokenCreate = defineRequest({
  tag: "key.token",
  summary: "Makes a short-lived token for a browser. Only an admin may make one for someone else.",
  access: "viewer",
  mode: "lookup",
  request: () =>
    z.strictObject({
      user: PrincipalSchema.shape.user.optional(),
      roles: z.array(RoleSchema).optional(),
      groups: z.array(z.string()).optional(),
      attributes: PrincipalSchema.shape.attributes.unwrap().optional(),
      ...ScopesSchema.shape,
      seconds: z.int().positive().max(MAX_TOKEN_SECONDS).default(900),
    }),
  reply: () => z.object({ token: z.string(), expiresAt: z.number() }),
});
