import { JsonObjectSchema } from "@weir/core";
import { z } from "zod";

/** `POST /orders/7/refund {"amount":5}` for an imported API, or `issue-refund {"order":7}` for any agent. */
const CALL = /^(?:([A-Z]+) (\/[^\s?]*)(?:\?(\S*))?|([^{]+?))\s*(\{.*\})?$/s;

export interface ExpectedCall {
  readonly target: { readonly method: string; readonly path: string } | { readonly agent: string };
  /** The inputs that are not in the path. Undefined accepts any. */
  readonly inputs: Readonly<Record<string, unknown>> | undefined;
}

function readCall(text: string): ExpectedCall {
  const [, method, path, query, agent, body] = CALL.exec(text.trim()) ?? [];
  const target = method && path ? { method, path } : { agent: z.string().parse(agent) };
  const given = body === undefined ? undefined : JsonObjectSchema.parse(JSON.parse(body));
  return {
    target,
    inputs: query === undefined ? given : { ...Object.fromEntries(new URLSearchParams(query)), ...given },
  };
}

const CallsSchema = z.string().transform((text, ctx) => {
  try {
    // A semicolon inside a JSON text separates nothing.
    return (text.match(/(?:"(?:[^"\\]|\\.)*"|[^;])+/g) ?? []).map(readCall);
  } catch {
    ctx.addIssue('write a call as GET /path?a=1, POST /path {"a":1} or AGENT {"a":1}, with ";" between calls');
    return z.NEVER;
  }
});

const TruthSchema = z.strictObject({
  sql: z.string().min(1).optional(),
  call: CallsSchema.optional(),
  /** Words that the reply's text must hold, in any case. */
  contains: z.array(z.string().min(1)).min(1).optional(),
  /** The right reply, described for a person to judge. */
  text: z.string().optional(),
});
export type Truth = z.output<typeof TruthSchema>;

export const ConversationSchema = z.object({
  kind: z.string().optional(),
  turns: z.array(z.object({ say: z.string().regex(/\S/, "say something"), truth: TruthSchema.default({}) })).min(1),
});
export type LabelledConversation = z.output<typeof ConversationSchema>;
