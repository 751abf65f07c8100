import type { Secrets } from "@weir/agent";
import { type Json, messageOf, parse, WeirError } from "@weir/core";
import { EndpointSchema } from "@weir/messages";
import type { z } from "zod";
import { CallSecrets } from "../call-secrets.ts";
import { HttpClients } from "./http-clients.ts";
import { statusError } from "./http-handler.ts";
import { readBody } from "./read-body.ts";

const FETCH_TIMEOUT_MS = 60_000;
const AGENT_CARD_PATHS = [".well-known/agent-card.json", ".well-known/agent.json"];

/** The JSON or YAML document at a URL, or else the agent card that A2A keeps under it. */
export async function fetchDocument(given: z.input<typeof EndpointSchema>, store: Secrets): Promise<unknown> {
  const endpoint = parse(EndpointSchema, given, { what: "The document's address" });
  const secrets = new CallSecrets(store);
  const http = new HttpClients();
  async function get(url: string): Promise<unknown> {
    const response = await http.fetchFor(endpoint, secrets)(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
    const body = await readBody(response);
    if (!response.ok) throw statusError(`GET ${url}`, response, "");
    return toDocument(body, url);
  }
  try {
    return await get(endpoint.url);
  } catch (error) {
    const answered = error instanceof WeirError && error.code !== "unreachable";
    for (const path of answered && !/\.(?:json|ya?ml)$/i.test(endpoint.url) ? AGENT_CARD_PATHS : []) {
      const card = await get(endpoint.url.replace(/\/*$/, `/${path}`)).catch(() => undefined);
      if (card) return card;
    }
    throw secrets.cleanError(error, "unreachable", `GET ${endpoint.url}`);
  } finally {
    await http.close();
  }
}

async function toDocument(body: Json, url: string): Promise<unknown> {
  const refuse = (why: string): WeirError =>
    new WeirError("invalid_document", `${url} is not a JSON or YAML document: ${why}`);
  if (typeof body === "string" && body.trimStart().startsWith("<"))
    throw refuse("it is a web page. Give the URL of the file itself.");
  const { parse: parseYaml } = await import("yaml");
  let document: unknown;
  try {
    document = typeof body === "string" ? parseYaml(body, { merge: true, logLevel: "error" }) : body;
  } catch (error) {
    throw refuse(messageOf(error).replace(/:?\n[\s\S]*/, "."));
  }
  if (typeof document !== "object" || document === null) throw refuse("it holds no fields.");
  return document;
}
