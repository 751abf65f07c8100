import { RoleSchema } from "@weir/core";
import { SecretReferenceSchema } from "@weir/messages";
import { z } from "zod";

const OidcSchema = z.strictObject({
  issuer: z.url(),
  audience: z.string().min(1),
  /** By default, the one in the issuer's discovery document. */
  jwksUrl: z.url().optional(),
  /** The client as which the console signs people in. Register the console's address as its redirect URI. */
  clientId: z.string().min(1).optional(),
  /** Only for a confidential client. */
  clientSecret: SecretReferenceSchema.optional(),
  /** What a sign-in asks for, beside `openid`. */
  scopes: z.array(z.string().min(1)).default(["profile", "email"]),
  /** How long a sign-in lasts. A change of roles at the provider counts from the next one. */
  signInHours: z.number().positive().max(24).default(8),
  /** The claims that hold each part of a principal. A dot leads into an object. */
  claims: z
    .strictObject({
      user: z.string().default("sub"),
      /** Unless named, everyone is of the default tenant. */
      tenant: z.string().optional(),
      roles: z.string().default("roles"),
      groups: z.string().default("groups"),
      attributes: z.array(z.string()).default([]),
    })
    .prefault({}),
  /** For a token that names none of Weir's roles. */
  defaultRoles: z.array(RoleSchema).default(["member"]),
});
export type OidcSettings = z.output<typeof OidcSchema>;

export const GatewaySettingsSchema = z.strictObject({
  /** Whether every call needs a key or a token. It is also on with `oidc`, and once any key has been made. */
  auth: z.boolean().default(false),
  oidc: OidcSchema.optional(),
  /** The origins of the pages that may call the API, such as `https://app.example.com`. */
  cors: z.array(z.string().regex(/^https?:\/\/[^/]+$/, "give an origin, with no path")).default([]),
  /** For each user, on each replica. Ten seconds' worth may come at once. */
  requestsPerSecond: z.number().positive().default(200),
  streamsPerUser: z.int().positive().default(2_000),
  /** A reader that takes nothing for this long is cut off. It goes on from its last event's id. */
  slowReaderMs: z.int().positive().default(30_000),
});
export type GatewaySettings = z.output<typeof GatewaySettingsSchema>;
