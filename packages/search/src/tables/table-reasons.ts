import { listWords } from "../reasons.ts";
import { MIN_SHOWN_SIMILARITY } from "../vocabulary.ts";
import { stem, terms } from "../words.ts";
import type { QuestionWord } from "./question.ts";
import type { TableEntry } from "./table-entry.ts";

/** Explains a hit: for each word of the question, the strongest field that has that word or a related one. */
export function wordReasons(entry: TableEntry, words: readonly QuestionWord[]): string[] {
  const places = new Map<string, string[]>();
  for (const { word, related } of words) {
    const [term] =
      [...related].find(
        ([other, termSimilarity]) => termSimilarity >= MIN_SHOWN_SIMILARITY && entry.terms.has(other),
      ) ?? [];
    if (term === undefined) continue;
    const lead = `${placeOf(entry, term)} ${term === stem(word) ? "matches" : "is related to"}`;
    places.set(lead, [...(places.get(lead) ?? []), word]);
  }
  return [...places].flatMap(([lead, matched]) => listWords(lead, matched));
}

function placeOf({ table }: TableEntry, term: string): string {
  const holds = (text: string | undefined): boolean => text !== undefined && terms(text).includes(term);
  if (holds(table.name)) return "its name";
  const named = table.columns.find((column) => holds(column.name));
  if (named) return `the column ${named.name}`;
  if (holds(table.group)) return "its source's name";
  const valued = table.columns.find((column) => holds(column.values?.join(" ")));
  if (valued) return `a value of ${valued.name}`;
  if (holds(table.description)) return "its description";
  const described = table.columns.find((column) => holds(column.description));
  if (described) return `the description of ${described.name}`;
  return holds(table.groupDescription) ? "its source's description" : "a past question";
}
