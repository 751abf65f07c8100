import type { TextVectors } from "../text-vectors.ts";
import { isNumber, mostSimilar, type RelatedTerms, type Vocabulary } from "../vocabulary.ts";
import { contentWords, splitWords, stem, terms } from "../words.ts";

const MAX_WORDS = 32;
/** Words for operations on rows. They keep a small weight, since a table may still be called `orders`. */
const OPERATORS: ReadonlySet<string> = new Set(
  terms(`list show find give get return tell display compute information count number total sum average minimum maximum
  distinct different unique order sort ascending descending alphabetical alphabetically top least highest lowest largest
  smallest greatest greater less larger smaller higher lower above below between contain letter substring one two three
  every either only whether corresponding along`),
);
/** In quotation marks, or capitalised within a sentence. */
const VALUE = /"[^"]*"|“[^”]*”|(?<![\p{L}\p{N}])'[^']*'|(?<=[\p{Ll},] )\p{Lu}\p{L}*/gu;
/** A name may shorten a word within `reach` words to its initial, as `lname` does for "last name". */
const INITIAL = { reach: 2, termSimilarity: 0.9, minWordLength: 4 };

/** A topic probably names a table or a column. A value looks like data, but is in no column's profile. */
export type Role = "topic" | "value" | "operator";

export interface QuestionWord {
  readonly word: string;
  readonly role: Role;
  readonly related: RelatedTerms;
}

export interface Question {
  readonly vector: Float32Array | undefined;
  readonly words: readonly QuestionWord[];
}

export interface Lexicon {
  readonly vocabulary: Vocabulary;
  readonly vectors: TextVectors;
  /** Whether some column is known to hold a value with this term. */
  isHeld(term: string): boolean;
}

export async function readQuestion(text: string, { vocabulary, vectors, isHeld }: Lexicon): Promise<Question> {
  const said = contentWords(text);
  const words = [...new Map(said.map((word) => [stem(word), word])).values()].slice(0, MAX_WORDS);
  const [vector] = (await vectors.ofQueries([text])) ?? [];
  const related = await vocabulary.relatedTo(words, vectors);
  const values = new Set(text.match(VALUE)?.flatMap(splitWords));
  const roleOf = (word: string): Role => {
    if (isNumber(word) || OPERATORS.has(stem(word))) return "operator";
    return values.has(word) && !isHeld(stem(word)) ? "value" : "topic";
  };
  const joined = joinedSpellings(said);
  return {
    vector,
    words: words.map((word) => ({
      word,
      role: roleOf(word),
      related: mostSimilar([...(related.get(word) ?? []), ...(joined.get(stem(word)) ?? [])]),
    })),
  };
}

/**
 * For each word's stem, the compound names that it could form with its neighbours: "lap times" gives `laptimes` and
 * `ltime`.
 */
function joinedSpellings(said: readonly string[]): Map<string, [term: string, termSimilarity: number][]> {
  const spellings = new Map<string, [string, number][]>();
  const add = (name: string, termSimilarity: number, ...parts: string[]): void => {
    for (const term of parts.map(stem))
      spellings.set(term, [...(spellings.get(term) ?? []), [stem(name), termSimilarity]]);
  };
  for (const [i, word] of said.slice(0, 2 * MAX_WORDS).entries()) {
    const before = said[i - 1];
    if (before !== undefined) add(before + word, 1, before, word);
    if (word.length < INITIAL.minWordLength) continue;
    for (const other of said.slice(Math.max(0, i - INITIAL.reach), i + INITIAL.reach + 1)) {
      if (other !== word) add(other[0] + word, INITIAL.termSimilarity, other, word);
    }
  }
  return spellings;
}
