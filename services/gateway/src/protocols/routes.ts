import type { LocalApi } from "@weir/api";
import type { Admitted } from "../http/admission.ts";
import type { Handler } from "./handler.ts";
import { Models } from "./turn/models.ts";

export interface ProtocolRoute {
  readonly method: "get" | "post" | "delete";
  readonly path: string;
  handle(c: Admitted, api: LocalApi): Promise<Response>;
}

/** A protocol's code loads with its first request. */
function route(method: ProtocolRoute["method"], path: string, load: () => Promise<Handler>): ProtocolRoute {
  return {
    method,
    path,
    handle: async (c, api) => (await load())(c, new Models(c.var.admission, api.applications), api),
  };
}

const openAi = () => import("./openai/endpoints.ts");
const mcp = () => import("./mcp/endpoints.ts");
const a2a = () => import("./a2a/endpoints.ts");

/**
 * The routes of the other protocols. They reach Weir only through the authenticated caller's API, so they grant no
 * extra rights.
 */
export const PROTOCOL_ROUTES: readonly ProtocolRoute[] = [
  route("get", "/v1/models", async () => (await openAi()).listModels),
  route("get", "/v1/models/:model", async () => (await openAi()).showModel),
  route("post", "/v1/chat/completions", async () => (await openAi()).completeChat),
  route("post", "/v1/responses", async () => (await openAi()).createResponse),
  route("post", "/v1/mcp", async () => (await mcp()).receive),
  route("get", "/v1/mcp", async () => (await mcp()).declineStream),
  route("delete", "/v1/mcp", async () => (await mcp()).endSession),
  route("get", "/v1/a2a/:model/.well-known/agent-card.json", async () => (await a2a()).showCard),
  route("post", "/v1/a2a/:model", async () => (await a2a()).receive),
  route("post", "/v1/ag-ui/:model", async () => (await import("./ag-ui/run-agent.ts")).runAgent),
];
