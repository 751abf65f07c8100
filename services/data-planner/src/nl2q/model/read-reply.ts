import { z } from "zod";

export type Reply = { readonly kind: "query" | "question" | "declined"; readonly text: string };

const WrappedSchema = z.union([
  z.object({ sql: z.string() }).transform(({ sql }) => sql),
  z.object({ query: z.string() }).transform(({ query }) => query),
]);

/** What a model's answer comes to, without the fence, the JSON or the chatter that it may have put around a query. */
export function readReply(answer: string): Reply {
  const [, verdict, rest = ""] = /^\W*(CANNOT|ASK)\b\W*(.*)/s.exec(answer) ?? [];
  if (verdict !== undefined) return { kind: verdict === "ASK" ? "question" : "declined", text: rest.trim() };
  const fenced = /```(?:\w*\n)?(.*?)(?:```|$)/s.exec(answer)?.[1];
  const text = (fenced ?? answer).trim();
  if (text.startsWith("{")) return { kind: "query", text: unwrapped(text) };
  if (fenced !== undefined) return { kind: "query", text };
  const opening = /^(?:[^\n]*:\s*)??(?=\(?(?:SELECT|WITH|MATCH)\b)/m.exec(text);
  const query = opening ? text.slice(opening.index + opening[0].length) : text;
  // A sentence on a line of its own ends it.
  return { kind: "query", text: query.split(/\n\s*(?=(?:This|The|Note|Here|It|Explanation)\b)/)[0] ?? "" };
}

function unwrapped(json: string): string {
  try {
    return WrappedSchema.safeParse(JSON.parse(json)).data ?? json;
  } catch {
    return json; // The check of the query says what is wrong with it.
  }
}
