import { DefaultAgentCardResolver } from "@a2a-js/sdk/client";
import { isJsonObject, messageOf, parse, WeirError } from "@weir/core";
import { type Credential, checkAdapter, type EndpointSchema } from "@weir/messages";
import { z } from "zod";
import type { Imported } from "../adapter.ts";
import { describe, slug } from "../agent-names.ts";

const ApiKeySchema = z.object({
  scheme: z.object({ value: z.object({ location: z.enum(["header", "query", "cookie"]), name: z.string() }) }),
});

const CardSchema = z.object({
  name: z.string().min(1),
  description: z.string().default(""),
  supportedInterfaces: z.array(
    z.object({
      url: z.string(),
      protocolBinding: z.string(),
      protocolVersion: z.string().optional(),
      tenant: z.string().optional(),
    }),
  ),
  capabilities: z.object({ streaming: z.boolean().optional() }).optional(),
  securitySchemes: z.record(z.string(), z.unknown()).default({}),
  skills: z.array(z.object({ name: z.string(), description: z.string().default("") })).default([]),
});

export interface A2aOptions extends Partial<z.input<typeof EndpointSchema>> {
  /** An agent card of protocol 1.0 or 0.3. */
  readonly card: unknown;
  /** Its path or URL, for messages. */
  readonly source: string;
  /** A reference to the key or bearer token that the card asks for. For other schemes, give `auth`. */
  readonly secret?: string;
  /** From the card by default. */
  readonly name?: string;
}

export function isAgentCard(value: unknown): boolean {
  return isJsonObject(value) && ("supportedInterfaces" in value || ("skills" in value && "url" in value));
}

/** One agent for the card, since a message in A2A is sent to an agent and not to one of its skills. */
export function importA2a({ card: written, source, secret, name, ...endpoint }: A2aOptions): Imported {
  const card = parse(CardSchema, normalize(written, source), {
    what: `The agent card ${source}`,
    code: "invalid_document",
  });
  const offered = card.supportedInterfaces.find(({ protocolBinding }) =>
    ["JSONRPC", "HTTP+JSON"].includes(protocolBinding.toUpperCase()),
  );
  if (!offered)
    throw new WeirError("invalid_document", `The agent card ${source} offers neither JSON-RPC nor HTTP+JSON.`);
  const url = endpoint.url ?? offered.url;
  const adapter = {
    ...endpoint,
    kind: "a2a",
    url,
    auth: endpoint.auth ?? (secret ? [credentialFor(card.securitySchemes, secret)] : []),
    binding: offered.protocolBinding.toUpperCase(),
    protocolVersion: offered.protocolVersion || undefined,
    tenant: offered.tenant,
    streaming: card.capabilities?.streaming,
  };
  const agent = checkAdapter({
    name: name || slug(card.name),
    description: describe(card.description, ...card.skills.map((skill) => `${skill.name}: ${skill.description}`)),
    inputs: {
      message: { type: "string", description: "What to ask" },
      data: { "x-optional": true, description: "JSON to send with it" },
    },
    outputs: {
      text: { type: "string", description: "The answer" },
      parts: { type: "array", description: "Its data and files" },
    },
    labels: { trusted: false },
    adapter: JSON.parse(JSON.stringify(adapter)),
  });
  return { agents: [agent], skipped: [], notes: [`Calls go to ${url}.`] };
}

function normalize(card: unknown, source: string): unknown {
  try {
    return new DefaultAgentCardResolver({ legacyCompat: { enabled: true } }).normalizeAgentCard(card);
  } catch (cause) {
    throw new WeirError("invalid_document", `The agent card ${source} is not valid: ${messageOf(cause)}`, { cause });
  }
}

function credentialFor(schemes: Record<string, unknown>, secret: string): Credential {
  const key = ApiKeySchema.safeParse(Object.values(schemes)[0]).data?.scheme.value;
  return key ? { kind: "apiKey", in: key.location, name: key.name, secret } : { kind: "bearer", secret };
}
