import type { Caller } from "@weir/api";
import {
  DEFAULT_TENANT,
  type Json,
  messageOf,
  PrincipalSchema,
  RoleSchema,
  TenantSchema,
  valueAt,
  WeirError,
} from "@weir/core";
import type { JWTVerifyGetKey } from "jose";
import { z } from "zod";
import type { OidcSettings } from "./auth-settings.ts";

const DISCOVERY_TIMEOUT_MS = 10_000;
const CLOCK_TOLERANCE_SECONDS = 30;
const ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"];

/** The caller that a token's claims describe, unless they lack a user or a tenant. */
export function callerOfClaims(payload: Json, { claims, defaultRoles }: OidcSettings): Caller | undefined {
  const claim = (name: string): Json | undefined => valueAt(payload, [name]) ?? valueAt(payload, name.split("."));
  const names = (name: string): string[] => [claim(name)].flat().filter((item) => typeof item === "string");
  const roles = names(claims.roles).filter((role) => RoleSchema.safeParse(role).success);
  const tenant = TenantSchema.safeParse(claims.tenant === undefined ? DEFAULT_TENANT : claim(claims.tenant));
  const principal = PrincipalSchema.safeParse({
    user: claim(claims.user),
    roles: roles.length > 0 ? roles : defaultRoles,
    groups: names(claims.groups),
    attributes: Object.fromEntries(
      claims.attributes.flatMap((name) => (claim(name) === undefined ? [] : [[name, claim(name)]])),
    ),
  });
  if (!tenant.success || !principal.success) return undefined;
  return { tenant: tenant.data, principal: principal.data, expiresAt: Number(claim("exp")) * 1000 };
}

/** Checks an identity provider's tokens. https://openid.net/specs/openid-connect-discovery-1_0.html */
export function oidcVerifier(settings: OidcSettings): (credential: string) => Promise<Caller | undefined> {
  const { issuer, audience } = settings;
  let keySet: JWTVerifyGetKey | undefined;
  return async (credential) => {
    const { createRemoteJWKSet, errors, jwtVerify } = await import("jose");
    try {
      keySet ??= createRemoteJWKSet(new URL(settings.jwksUrl ?? (await discoverKeys(issuer))));
      const checks = {
        issuer,
        audience,
        algorithms: ALGORITHMS,
        requiredClaims: ["exp"],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      };
      return callerOfClaims((await jwtVerify(credential, keySet, checks)).payload as Json, settings);
    } catch (cause) {
      const isProvidersFault =
        !(cause instanceof errors.JOSEError) || ["ERR_JWKS_TIMEOUT", "ERR_JOSE_GENERIC"].includes(cause.code);
      if (!isProvidersFault) return undefined;
      throw new WeirError("unavailable", `The identity provider's keys could not be fetched: ${messageOf(cause)}`, {
        retryable: true,
        cause,
      });
    }
  };
}

async function discoverKeys(issuer: string): Promise<string> {
  const url = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const response = await fetch(url, { signal: AbortSignal.timeout(DISCOVERY_TIMEOUT_MS) });
  return z.object({ jwks_uri: z.url() }).parse(await response.json()).jwks_uri;
}
