import type { RequestType } from "@weir/messages";
import { z } from "zod";
import type { Context } from "./context.ts";
import { type Agent, type AgentDefinition, defineAgent } from "./define-agent.ts";
import { describedAs, type PortSchemas } from "./ports.ts";

const SERVICE_TIMEOUT_MS = 60 * 60_000;
const ANY_VALUE = describedAs(z.unknown(), {});

export type ServeOptions = Omit<
  AgentDefinition<PortSchemas, PortSchemas>,
  "name" | "description" | "inputs" | "outputs" | "listen" | "process" | "dryRun"
>;

/**
 * An agent that answers one request tag. Hosting it replaces the built-in service for that tag. Writes run one at a
 * time, and may run twice after a crash, so make them idempotent.
 *
 * @example serve(agentSearch, async ({ query }, ctx) => index.search(ctx.session.tenant, query));
 */
export function serve<Request extends z.ZodType, Reply extends z.ZodType>(
  type: RequestType<Request, Reply>,
  handle: (request: z.output<Request>, ctx: Context) => z.input<Reply> | Promise<z.input<Reply>>,
  options: ServeOptions = {},
): Agent {
  const agent = defineAgent({
    name: type.tag,
    description: type.summary,
    inputs: { request: ANY_VALUE },
    // The reply is not validated here, since the requester parses it.
    outputs: { reply: ANY_VALUE },
    listen: { request: { include: [type.tag] } },
    timeoutMs: SERVICE_TIMEOUT_MS,
    ...(type.mode === "write" && { serial: true, effect: "idempotent" }),
    ...options,
    process: async ({ request }, ctx) => ({ reply: (await handle(request as z.output<Request>, ctx)) ?? null }),
  });
  // A getter, so that the request's schema is built only when a firing is first checked against it.
  const inputs = {
    get request(): Request {
      return type.request;
    },
  };
  return { ...agent, inputs };
}
