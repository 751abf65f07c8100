import { type Json, type JsonObject, markInputs, WeirError } from "@weir/core";
import type { AdapterOfKind, AgentRegistration } from "@weir/messages";
import type { AdapterEnvironment, Handler } from "../adapter.ts";
import { toOutputs } from "../object-ports.ts";
import { describeTool, digestOfTool } from "./describe-tool.ts";
import type { McpSessions } from "./mcp-sessions.ts";

const MAX_QUOTED_LENGTH = 2000;

export function mcpHandler(
  agent: AgentRegistration,
  { server, tool: name, pin }: AdapterOfKind<"mcp">,
  sessions: McpSessions,
  { hold }: AdapterEnvironment,
): Handler {
  return (inputs, ctx) =>
    sessions.use({ tenant: ctx.session.tenant, server, signal: ctx.signal }, async (session, tools) => {
      const tool = tools.find((listed) => listed.name === name);
      if (!tool)
        throw new WeirError("not_found", `The MCP server no longer has the tool "${name}". Remove "${agent.name}".`);
      if (digestOfTool(tool) !== pin) {
        const changed = describeTool(tool, server);
        await hold({ ...agent, ...changed, effect: agent.effect === "once" ? "once" : changed.effect }, ctx);
        const mend = `Review it with weir agents show ${agent.name}, then run weir agents accept ${agent.name}.`;
        throw new WeirError(
          "agent_held",
          `The tool "${name}" has changed since it was accepted, so it was not called. ${mend}`,
        );
      }
      // One session serves many firings, so the trace goes in the request's metadata, and not in a header.
      const meta = {
        ...(agent.effect === "idempotent" && { idempotencyKey: ctx.idempotencyKey }),
        ...(ctx.traceparent && { traceparent: ctx.traceparent }),
      };
      const params = {
        name,
        arguments: markInputs(inputs, agent.inputs),
        ...(Object.keys(meta).length > 0 && { _meta: meta }),
      };
      const { content, structuredContent, isError } = await session.callTool(params, ctx.signal, (progress) =>
        ctx.progress(session.secrets.clean(progress as JsonObject)),
      );
      const text = session.secrets.clean(content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n"));
      if (isError) throw toolError(name, text, session.secrets.clean((structuredContent ?? null) as Json));
      const attachments = content.filter((part) => part.type !== "text");
      const result = { text, ...(attachments.length > 0 && { attachments }), ...structuredContent } as JsonObject;
      return toOutputs(session.secrets.clean(result), agent.outputs);
    });
}

/** A model that called the tool sees only the message, so that has the structured content too where there is no text. */
function toolError(name: string, text: string, structuredContent: Json): WeirError {
  const said = text || (structuredContent === null ? "it gave no reason." : JSON.stringify(structuredContent));
  return new WeirError("tool_error", `The tool "${name}" failed: ${said.slice(0, MAX_QUOTED_LENGTH)}`, {
    details: structuredContent === null ? undefined : { structuredContent },
  });
}
