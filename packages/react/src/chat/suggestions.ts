import type { SessionView } from "./live-session.ts";

const MAX_AT_START = 4;
const MAX_LATER = 3;

/** The last reply's suggestions, then the application's examples. What the user has already said is left out. */
export function suggestionsFor({ application, status, transcript: { entries } }: SessionView): string[] {
  const last = entries.at(-1);
  const reply = last?.kind === "reply" ? last.reply : undefined;
  const isAsking = reply?.kind === "question" || (last?.kind === "question" && status.questions.length > 0);
  const said = new Set(entries.flatMap((entry) => (entry.kind === "said" ? [entry.value] : [])));
  const offered = new Set([...(reply?.suggestions ?? []), ...(isAsking ? [] : (application?.examples ?? []))]);
  return [...offered].filter((text) => !said.has(text)).slice(0, said.size === 0 ? MAX_AT_START : MAX_LATER);
}
