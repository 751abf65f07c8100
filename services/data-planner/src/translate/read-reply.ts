import { isCypher } from "./cypher/plan-cypher.ts";

export interface Reply {
  readonly kind: "sql" | "cypher" | "find" | "judge" | "ask" | "cannot";
  readonly text: string;
}

/** Parses a model's answer, removing any code fence or sentences around the query. */
export function readReply(answer: string): Reply {
  const fenced = /```(?:\w*\n)?(.*?)(?:```|$)/s.exec(answer)?.[1];
  const [, verdict, rest = ""] =
    /^\W*(CANNOT|ASK|FIND|JUDGE)\b[:*\s]*(.*)/s.exec(answer) ?? /^\s*(FIND|JUDGE):(.*)/s.exec(fenced ?? "") ?? [];
  if (verdict !== undefined)
    return { kind: verdict.toLowerCase() as Reply["kind"], text: rest.replace(/```\w*/g, "").trim() };
  const text = (fenced ?? withoutSentences(answer)).trim();
  return { kind: isCypher(text) ? "cypher" : "sql", text };
}

function withoutSentences(answer: string): string {
  const opening = /^(?:[^\n]*:\s*)??(?=\(?(?:SELECT|WITH|MATCH)\b)/m.exec(answer);
  const query = opening ? answer.slice(opening.index + opening[0].length) : answer;
  return query.split(/\n\s*(?=(?:This|The|Note|Here|It|Explanation)\b)/)[0] ?? "";
}
