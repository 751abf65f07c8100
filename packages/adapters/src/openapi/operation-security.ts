import { didYouMean, type JsonObject, ownValue, parse, WeirError } from "@weir/core";
import type { Credential } from "@weir/messages";
import { z } from "zod";
import { dereference } from "../port-schema.ts";
import type { Document, Security } from "./document.ts";

const SchemeSchema = z.object({
  type: z.string(),
  scheme: z.string().toLowerCase().optional(),
  in: z.enum(["header", "query", "cookie"]).catch("header"),
  name: z.string().optional(),
  flows: z.object({ clientCredentials: z.object({ tokenUrl: z.string() }).optional() }).optional(),
  flow: z.string().optional(),
  tokenUrl: z.string().optional(),
});

export interface AuthOptions {
  /** References to secrets, by the name of the document's security scheme. `*` serves every other scheme. */
  readonly secrets?: Readonly<Record<string, string>>;
  /** The user of a basic scheme, or the client id of an OAuth2 one. */
  readonly username?: string;
  /** Replaces the document's. */
  readonly tokenUrl?: string;
}

function schemesOf(document: Document): JsonObject {
  return document.components?.securitySchemes ?? document.securityDefinitions ?? {};
}

export function checkSchemeNames(document: Document, { secrets = {} }: AuthOptions, source: string): void {
  const names = Object.keys(schemesOf(document));
  const unknown = Object.keys(secrets).find((name) => name !== "*" && !names.includes(name));
  if (unknown === undefined) return;
  throw new WeirError("invalid_input", `${source} has no security scheme "${unknown}".${didYouMean(unknown, names)}`);
}

/** The credentials of the first alternative that there are secrets for, or else the schemes that want one. */
export function chooseCredentials(
  security: Security,
  baseUrl: string,
  document: Document,
  options: AuthOptions,
): { readonly auth: Credential[]; readonly unmet: string[] } {
  const { secrets = {} } = options;
  const alternatives = security.map(Object.entries<string[] | null>).filter((schemes) => schemes.length > 0);
  const named = alternatives.find((schemes) => schemes.every(([name]) => Object.hasOwn(secrets, name)));
  const chosen =
    named ?? alternatives.find((schemes) => schemes.every(([name]) => ownValue(secrets, name) ?? secrets["*"]));
  if (!chosen) {
    const optional = alternatives.length < security.length;
    // Many documents leave out the authentication that their servers demand.
    const undeclared = secrets["*"] && Object.keys(schemesOf(document)).length === 0 ? secrets["*"] : undefined;
    return {
      auth: undeclared ? [{ kind: "bearer", secret: undeclared }] : [],
      unmet: optional ? [] : (alternatives[0] ?? []).map(([name]) => name),
    };
  }
  const auth = chosen.map(([name, scopes]): Credential => {
    const written = dereference(ownValue(schemesOf(document), name), document.root);
    const scheme = parse(SchemeSchema, written, { what: `its security scheme "${name}"` });
    return toCredential(scheme, {
      ...options,
      secret: ownValue(secrets, name) ?? secrets["*"] ?? "",
      scopes: scopes ?? [],
      baseUrl,
    });
  });
  return { auth, unmet: [] };
}

function toCredential(
  scheme: z.output<typeof SchemeSchema>,
  { secret, username, tokenUrl, scopes, baseUrl }: AuthOptions & { secret: string; scopes: string[]; baseUrl: string },
): Credential {
  const type = scheme.type === "http" ? scheme.scheme : scheme.type;
  if (type === "apiKey") return { kind: "apiKey", in: scheme.in, name: scheme.name ?? "", secret };
  if (type === "basic") return { kind: "basic", username, secret };
  const granting =
    tokenUrl ?? (scheme.flow === "application" ? scheme.tokenUrl : scheme.flows?.clientCredentials?.tokenUrl);
  if (type === "oauth2" && granting) {
    return { kind: "oauth2", tokenUrl: new URL(granting, `${baseUrl}/`).href, clientId: username, scopes, secret };
  }
  // The other flows need a person at a browser, so their secret is an access token.
  if (type === "bearer" || type === "oauth2" || type === "openIdConnect") return { kind: "bearer", secret };
  throw new WeirError("invalid_document", `it needs ${type} authentication, which Weir does not speak`);
}
