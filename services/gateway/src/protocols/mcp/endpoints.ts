import { isJsonObject, JsonObjectSchema, ownValue, parse, WeirError } from "@weir/core";
import { z } from "zod";
import manifest from "../../../../../package.json" with { type: "json" };
import type { Admitted } from "../../http/admission.ts";
import { answeringErrors, RpcIdSchema, type RpcMessage, rpcMessageOf, rpcResult, unknownMethod } from "../json-rpc.ts";
import { enabledAgents } from "../turn/models.ts";
import { callTool } from "./call-tool.ts";
import { Connection, SESSION_HEADER } from "./connection.ts";
import { toolsOf } from "./tools.ts";

/** The newest first. https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#streamable-http */
const VERSIONS: readonly string[] = ["2025-11-25", "2025-06-18", "2025-03-26"];
const TOOLS_PER_PAGE = 1_000;

const InitializeSchema = z.object({ protocolVersion: z.string(), capabilities: JsonObjectSchema });
const ListSchema = z.object({ cursor: z.string().regex(/^\d+$/, "give a nextCursor").transform(Number).default(0) });

export const METHODS: Readonly<
  Record<string, (c: Admitted, connection: Connection, message: RpcMessage) => Promise<Response>>
> = {
  ping: async (c, _connection, message) => c.json(rpcResult(message, {})),
  async "tools/list"(c, { api }, message) {
    const { cursor } = parse(ListSchema, message.params, { what: "The request" });
    const tools = toolsOf(await enabledAgents(api));
    const end = cursor + TOOLS_PER_PAGE;
    return c.json(
      rpcResult(message, { tools: tools.slice(cursor, end), nextCursor: end < tools.length ? String(end) : undefined }),
    );
  },
  "tools/call": callTool,
};

export async function receive(c: Admitted): Promise<Response> {
  const message = await rpcMessageOf(c);
  if (message.method === "initialize") return answeringErrors(c, message, {}, () => initialize(c, message));
  const version = c.req.header("mcp-protocol-version");
  if (version !== undefined && !VERSIONS.includes(version))
    throw new WeirError("invalid_input", `Weir speaks these versions of MCP: ${VERSIONS.join(", ")}.`);
  const connection = await Connection.of(c);
  const { id, method, params, result } = message;
  if (id !== undefined && id !== null && method !== undefined) {
    return answeringErrors(c, message, {}, async () => {
      const handle = ownValue(METHODS, method);
      if (!handle) throw unknownMethod(message, METHODS);
      return handle(c, connection, message);
    });
  }
  if (id !== undefined && id !== null) await connection.postNotice("mcp.elicited", id, result);
  else if (method === "notifications/cancelled")
    await connection.postNotice("mcp.cancelled", parse(RpcIdSchema, params.requestId, { what: "The requestId" }));
  return c.body(null, 202);
}

async function initialize(c: Admitted, message: RpcMessage): Promise<Response> {
  const { protocolVersion, capabilities } = parse(InitializeSchema, message.params, { what: "The request" });
  const { elicitation } = capabilities;
  const elicits = isJsonObject(elicitation) && (elicitation.form !== undefined || elicitation.url === undefined);
  c.header(SESSION_HEADER, await Connection.create(c.var.admission.api, elicits));
  return c.json(
    rpcResult(message, {
      protocolVersion: VERSIONS.includes(protocolVersion) ? protocolVersion : VERSIONS[0],
      capabilities: { tools: {} },
      serverInfo: { name: "weir", version: manifest.version },
    }),
  );
}

/** Rejects a GET for a server-initiated stream with 405, as MCP specifies. Weir sends nothing outside a call. */
export async function declineStream(c: Admitted): Promise<Response> {
  return c.body(null, 405, { allow: "POST, DELETE" });
}

/** Cancels what is open. The session's log stays. */
export async function endSession(c: Admitted): Promise<Response> {
  const { api, session } = await Connection.of(c);
  await api.send(session, { kind: "cancel" });
  return c.body(null, 204);
}
