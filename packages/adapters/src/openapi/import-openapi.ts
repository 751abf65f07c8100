import { type JsonObject, ownValue, parse, uniqueName, WeirError } from "@weir/core";
import {
  type AgentRegistrationInput,
  AgentRegistrationSchema,
  type Credential,
  checkAdapter,
  type EndpointSchema,
} from "@weir/messages";
import type { z } from "zod";
import type { Imported } from "../adapter.ts";
import { agentName, describe, slug } from "../agent-names.ts";
import { dereference } from "../port-schema.ts";
import {
  type Document,
  OperationSchema,
  type Parameter,
  PathItemSchema,
  parseDocument,
  type Servers,
} from "./document.ts";
import { bodyPorts, findBody, responsePorts } from "./operation-body.ts";
import { listParameters, parameterPorts } from "./operation-parameters.ts";
import { type AuthOptions, checkSchemeNames, chooseCredentials } from "./operation-security.ts";

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];
const IDEMPOTENCY_HEADER = /^(?:x-)?idempotency-(?:key|token)$/i;

export interface OpenApiOptions
  extends AuthOptions,
    Pick<z.input<typeof EndpointSchema>, "headers" | "ca" | "redirects"> {
  readonly document: unknown;
  /** Its path or URL, for messages and for a server that is given relative to it. */
  readonly source: string;
  /** Replaces the document's servers. */
  readonly baseUrl?: string;
  /** Starts each agent's name. From the document's title by default. */
  readonly prefix?: string;
}

interface Place {
  readonly path: string;
  readonly method: string;
  readonly item: JsonObject;
}

/** An agent for each operation. One that cannot be imported is listed with its reason, and the rest go on. */
export function importOpenApi(options: OpenApiOptions): Imported {
  const document = parseDocument(options.document, options.source);
  checkSchemeNames(document, options, options.source);
  const agents = new Map<string, AgentRegistrationInput>();
  const skipped: Imported["skipped"][number][] = [];
  const notes = new Set<string>();
  const attempt = (name: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof WeirError)) throw error;
      skipped.push({ name, reason: error.message });
    }
  };

  for (const [path, written] of Object.entries(document.paths ?? {}).filter(([key]) => !key.startsWith("x-"))) {
    attempt(path, () => {
      const item = dereference(written, document.root);
      for (const method of Object.keys(item).filter((key) => METHODS.includes(key))) {
        attempt(`${method.toUpperCase()} ${path}`, () => {
          const agent = importOperation({ path, method, item }, document, options, notes);
          const name = uniqueName(agent.name, "_", (wanted) => agents.has(wanted));
          agents.set(name, { ...agent, name });
        });
      }
    });
  }
  if (agents.size === 0) {
    const [first] = skipped;
    const why = first
      ? `none of its operations can be imported. ${first.name}: ${first.reason}`
      : 'it has no operations under "paths".';
    throw new WeirError("invalid_document", `${options.source} gives no agents: ${why}`);
  }
  return { agents: [...agents.values()], skipped, notes: [...notes] };
}

function importOperation(
  { path, method, item }: Place,
  document: Document,
  options: OpenApiOptions,
  notes: Set<string>,
): AgentRegistrationInput {
  const operation = parse(OperationSchema, item[method], { what: "it" });
  const shared = parse(PathItemSchema, item, { what: "its path" });
  const baseUrl = serverUrl(operation.servers ?? shared.servers ?? document.servers, document, options);
  const { auth, unmet } = chooseCredentials(operation.security ?? document.security ?? [], baseUrl, document, options);
  for (const scheme of unmet) notes.add(`Calls that need "${scheme}" go without it. Give --secret ${scheme}=env:NAME.`);

  const listed = listParameters([...(shared.parameters ?? []), ...(operation.parameters ?? [])], path, document);
  const keyHeader = listed.find((parameter) => parameter.in === "header" && IDEMPOTENCY_HEADER.test(parameter.name));
  const own = listed.filter((parameter) => parameter !== keyHeader && !isSupplied(parameter, auth, options));
  const { inputs, parameters } = parameterPorts(own, document);
  const found = findBody(operation, own, document);
  const bodiless = method === "get" || method === "head";
  if (found?.required && bodiless)
    throw new WeirError("invalid_document", `it needs a body, which ${method.toUpperCase()} cannot carry`);
  const body = found && !bodiless ? bodyPorts(found, inputs, document) : undefined;

  const { headers, ca, redirects, prefix = slug(document.info?.title ?? "api") } = options;
  // Some documents tell operations on one path apart by a fragment, which is no part of a request.
  const url = baseUrl + path.replace(/#.*/, "").replace(/^(?!\/)/, "/");
  const agent = checkAdapter({
    name: agentName(prefix, operation.operationId ?? method + path),
    description: describe(operation.summary, operation.description) || `${method.toUpperCase()} ${path}`,
    inputs: { ...inputs, ...body?.inputs },
    outputs: responsePorts(operation, document),
    effect: operation["x-weir-effect"] ?? (keyHeader && !bodiless ? "idempotent" : undefined),
    labels: { trusted: false },
    adapter: {
      ...{
        kind: "http",
        method: method.toUpperCase(),
        url,
        auth,
        headers,
        ca,
        redirects,
        parameters,
        body: body?.body,
      },
      // A write that has happened must not fail because its response departs from the document.
      ...{ output: "body", checkOutputs: false, idempotencyHeader: keyHeader?.name },
    },
  });
  return parse(AgentRegistrationSchema, JSON.parse(JSON.stringify(agent)), { what: "its agent" });
}

/** A parameter that a credential or a fixed header fills is no input. */
function isSupplied(
  { name, in: place }: Parameter,
  auth: readonly Credential[],
  { headers = {} }: OpenApiOptions,
): boolean {
  const same = (other: string): boolean => other.toLowerCase() === name.toLowerCase();
  const isKey = auth.some(
    (credential) => credential.kind === "apiKey" && credential.in === place && same(credential.name),
  );
  return isKey || (place === "header" && Object.keys(headers).some(same));
}

function serverUrl(servers: Servers | undefined, document: Document, { baseUrl, source }: OpenApiOptions): string {
  const { host, basePath = "/", schemes = ["https"] } = document;
  const [server = { url: host ? `${schemes.includes("https") ? "https" : "http"}://${host}${basePath}` : basePath }] =
    servers ?? [];
  const written = server.url.replace(
    /\{([^{}]+)\}/g,
    (whole, name: string) => ownValue(server.variables, name)?.default ?? whole,
  );
  const from = /^https?:\/\//.test(source) ? source : undefined;
  const url =
    baseUrl ?? (URL.canParse(written, from) && !written.includes("{") ? new URL(written, from).href : undefined);
  if (url === undefined)
    throw new WeirError("invalid_document", "the document does not say where its server is. Give --base-url.");
  return url.replace(/\/+$/, "");
}
