import { type Sketched, SketchTable, sketch } from "@weir/store";
import { LRUCache } from "lru-cache";
import type { TextVectors } from "./text-vectors.ts";
import { dot, highest, scoresOf } from "./vector-math.ts";
import { contentWords, stem } from "./words.ts";

/** Words are related once their cosine exceeds this. Their similarity runs from 0 there to 1 at a cosine of 1. */
const MIN_RELATED_COSINE = 0.3;
/** A lower similarity still affects the rank, but is too weak to show as a reason. */
export const MIN_SHOWN_SIMILARITY = 0.35;
const MAX_RELATED_TERMS = 48;
/** This many words are shortlisted by their sketches, and then compared exactly. */
const SHORTLIST = 200;
const MAX_REMEMBERED_WORDS = 4096;
/** The similarity of a word to a name that contains it or is its prefix, and to an abbreviation of a few letters. */
const SPELLING = { part: 0.8, letters: 0.6 };
const MIN_PART_LENGTH = 4;
/** Such as "dept" and "qty": no vowel after the second letter. */
const CONTRACTION = /^..[^aeiou]{1,3}$/;

/** The terms related to a word, each with its similarity from 0 to 1, most similar first. */
export type RelatedTerms = ReadonlyMap<string, number>;

interface Word {
  readonly text: string;
  readonly term: string;
  readonly meaning: Sketched | undefined;
  useCount: number;
}

/** What is derived from the words, until they change. */
interface View {
  readonly words: readonly Word[];
  readonly sketches: SketchTable;
  readonly related: LRUCache<string, RelatedTerms>;
}

/** The words of a catalog, for query expansion: "vocalist" finds `singer`, and "department" finds `dept`. */
export class Vocabulary {
  readonly #words = new Map<string, Word>();
  #view: View | undefined;

  /** Either every word has a vector, or none has. */
  add(text: string, vector: Float32Array | undefined): void {
    const known = this.#words.get(text);
    if (known) known.useCount++;
    else {
      this.#words.set(text, { text, term: stem(text), meaning: vector && sketch(vector), useCount: 1 });
      this.#view = undefined;
    }
  }

  /** Undoes one `add`. */
  release(text: string): void {
    const known = this.#words.get(text);
    if (known === undefined || --known.useCount > 0) return;
    this.#words.delete(text);
    this.#view = undefined;
  }

  /** For each word, its stem and its related terms. Only words that are new to the vocabulary are embedded. */
  async relatedTo(
    words: readonly string[],
    vectors: Pick<TextVectors, "ofQueries">,
  ): Promise<Map<string, RelatedTerms>> {
    this.#view ??= viewOf([...this.#words.values()]);
    const view = this.#view;
    const found = new Map<string, RelatedTerms>();
    for (const word of words) {
      let related: RelatedTerms | undefined = isNumber(word) ? new Map([[word, 1]]) : view.related.get(word);
      if (related === undefined) {
        const vector = this.#words.get(word)?.meaning?.vector ?? (await vectors.ofQueries([word]))?.[0];
        related = findRelated(word, vector, view);
        view.related.set(word, related);
      }
      found.set(word, related);
    }
    return found;
  }
}

export const isNumber = (word: string): boolean => /^\p{N}/u.test(word);

/** The distinct words of a text that query expansion can reach: all but stop words and numbers. */
export function vocabularyOf(text: string): string[] {
  return [...new Set(contentWords(text))].filter((word) => !isNumber(word));
}

function viewOf(words: Word[]): View {
  return {
    words,
    sketches: new SketchTable(words.flatMap(({ meaning }) => meaning ?? [])),
    related: new LRUCache({ maxSize: MAX_REMEMBERED_WORDS, sizeCalculation: () => 1 }),
  };
}

function findRelated(word: string, vector: Float32Array | undefined, view: View): RelatedTerms {
  const term = stem(word);
  const found: [string, number][] = [[term, 1], ...(vector ? semanticNeighbours(vector, view) : [])];
  for (const other of word.length < MIN_PART_LENGTH ? [] : view.words) {
    const termSimilarity = spellingSimilarity(word, term, other);
    if (termSimilarity > 0) found.push([other.term, termSimilarity]);
  }
  return mostSimilar(found);
}

/** Merges the related terms of several words, keeping each term's highest similarity. */
export function mergeRelated(
  expansions: readonly RelatedTerms[],
  weightOf: (at: number) => number = () => 1,
): Map<string, number> {
  const nearest = new Map<string, number>();
  for (const [at, related] of expansions.entries()) {
    const weight = weightOf(at);
    for (const [term, termSimilarity] of related)
      nearest.set(term, Math.max(weight * termSimilarity, nearest.get(term) ?? 0));
  }
  return nearest;
}

/** The most similar terms, each with the highest similarity that it was given. */
export function mostSimilar(found: [term: string, termSimilarity: number][]): RelatedTerms {
  const related = new Map<string, number>();
  for (const [term, termSimilarity] of found.sort(([, a], [, b]) => b - a)) {
    if (related.size < MAX_RELATED_TERMS && !related.has(term)) related.set(term, termSimilarity);
  }
  return related;
}

function semanticNeighbours(vector: Float32Array, view: View): [string, number][] {
  const words = highest(view.sketches.roughCosines(sketch(vector)), SHORTLIST).map((at) => view.words[at] as Word);
  const cosines = scoresOf(words, ({ meaning }) => (meaning ? dot(vector, meaning.vector) : 0));
  return highest(cosines, MAX_RELATED_TERMS)
    .filter((at) => (cosines[at] as number) > MIN_RELATED_COSINE)
    .map((at) => [
      (words[at] as Word).term,
      Math.min(1, ((cosines[at] as number) - MIN_RELATED_COSINE) / (1 - MIN_RELATED_COSINE)),
    ]);
}

/** Names are cut short (`inst`), run together (`laptimes`) and contracted (`dept`). */
function spellingSimilarity(word: string, term: string, { text: name, term: nameTerm }: Word): number {
  if (name.length > word.length) {
    const isHeld = name.endsWith(word) || (term.length >= MIN_PART_LENGTH && nameTerm.endsWith(term));
    return isHeld || (term.length >= MIN_PART_LENGTH && name.startsWith(term)) ? SPELLING.part : 0;
  }
  if (name.length < MIN_PART_LENGTH - 1 || name[0] !== word[0]) return 0;
  if (word.startsWith(name)) return name.length < MIN_PART_LENGTH ? SPELLING.letters : SPELLING.part;
  return CONTRACTION.test(name) && hasInOrder(word, name) ? SPELLING.letters : 0;
}

function hasInOrder(word: string, letters: string): boolean {
  let at = 0;
  for (const letter of word) if (letter === letters[at]) at++;
  return at === letters.length;
}
