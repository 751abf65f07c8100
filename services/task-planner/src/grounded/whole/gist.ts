import { dot, isStopWord, type Kin, nearestOf, splitWords, stem, terms, Vocabulary, vocabularyOf } from "@weir/search";
import type { Catalog, Entry } from "../../catalog.ts";
import { findMentions, type Mention } from "../../text/mentions.ts";
import { embedForCatalog, type ReadOptions } from "../read-request.ts";

const MAX_WORDS = 32;
const MAX_NAMES = 4;
const MAX_COUNTED_NAME_WORDS = 3;
const BLANK = "x";

/** A request with the names in it set apart, since "a poster of X" asks the same whatever X is. */
export interface Gist {
  /** Its other words, each with the catalog's terms that are akin to it. */
  readonly kin: readonly Kin[];
  /** How surely it says each of the catalog's terms, from 0 to 1. */
  readonly said: ReadonlyMap<string, number>;
  /** The stems of what is left, and their pairs with the blanks. */
  readonly cues: ReadonlySet<string>;
  readonly vector: Float32Array | undefined;
  /** How its names are written, and the words beside them. Empty where it has none. */
  readonly nameCues: ReadonlySet<string>;
  readonly nameVectors: readonly Float32Array[];
  /** The cosine of its first name with an agent's. The model knows a little of which titles are films. */
  namesNear(agent: Entry): number;
}

export async function readGist(request: string, options: ReadOptions): Promise<Gist> {
  const { catalog, vectors, isKept } = options;
  const embed = (texts: readonly string[]): Promise<Float32Array[] | undefined> =>
    isKept ? vectors.ofDocuments(texts) : vectors.ofQueries(texts);
  const names = findNames(request, catalog);
  const frame = names.reduceRight(
    (text, { start, end }) => text.slice(0, start) + BLANK.toUpperCase() + text.slice(end),
    request,
  );
  const words = vocabularyOf(frame).filter((word) => word !== BLANK);
  const vocabulary = await vocabularyFor(options);
  const kin = [...(await vocabulary.kinOf(words.slice(0, MAX_WORDS), { ofQueries: embed })).values()];
  // Which words are names changes with the catalog, so these could not be found again to be forgotten, and are not stored.
  const texts = [frame, ...names.slice(0, MAX_NAMES).map(({ text }) => text)];
  const [vector, ...nameVectors] = (await vectors.ofQueries(texts)) ?? [];
  return {
    kin,
    said: nearestOf(kin),
    cues: cuesOfFrame(frame),
    vector,
    nameCues: new Set(names.flatMap(cuesOfName)),
    nameVectors,
    namesNear: await compareWithAgents(nameVectors[0], options),
  };
}

function cuesOfFrame(frame: string): Set<string> {
  const stems = splitWords(frame).map(stem);
  const pairs = stems.slice(1).map((word, i) => [stems[i], word]);
  return new Set([...stems, ...pairs.filter((pair) => pair.includes(BLANK)).map((pair) => pair.join(" "))]);
}

async function compareWithAgents(name: Float32Array | undefined, options: ReadOptions): Promise<Gist["namesNear"]> {
  if (!name) return () => 0;
  const { entries } = options.catalog;
  const spelt = entries.map(({ nameWords }) => nameWords.join(" "));
  const vectors = (await embedForCatalog(spelt, options)) ?? [];
  const cosines = new Map(vectors.map((vector, i) => [entries[i], dot(name, vector)]));
  return (agent) => cosines.get(agent) ?? 0;
}

/** "TV" is capitalised, but names nothing where the agents' own names have it. */
function findNames(request: string, catalog: Catalog): Mention[] {
  return findMentions(request, () => true).filter(
    ({ kind, text }) =>
      kind === "quote" || (kind === "name" && !terms(text).every((term) => catalog.namedWith(term) > 0)),
  );
}

function cuesOfName({ text, before, after }: Mention): string[] {
  const words = splitWords(text);
  const length = Math.min(MAX_COUNTED_NAME_WORDS, words.length);
  return [`<${before[0] ?? ""}`, `>${after[0] ?? ""}`, `#${length}`, `#${words.some(isStopWord)}`];
}

const vocabularies = new WeakMap<Catalog, Vocabulary>();

async function vocabularyFor({ catalog, vectors }: ReadOptions): Promise<Vocabulary> {
  const known = vocabularies.get(catalog);
  if (known) return known;
  const words = vocabularyOf(catalog.entries.map(({ text }) => text).join(" "));
  const embedded = await vectors.ofDocuments(words);
  const vocabulary = new Vocabulary();
  for (const [i, word] of words.entries()) vocabulary.add(word, embedded?.[i]);
  vocabularies.set(catalog, vocabulary);
  return vocabulary;
}

/** The cosine of two sets of cues, each of which counts by `weightOf`. */
export function likenessOfCues(
  a: ReadonlySet<string>,
  b: ReadonlySet<string>,
  weightOf: (cue: string) => number,
): number {
  let [shared, left, right] = [0, 0, 0];
  for (const cue of a) {
    left += weightOf(cue);
    if (b.has(cue)) shared += weightOf(cue);
  }
  for (const cue of b) right += weightOf(cue);
  return shared / (Math.sqrt(left * right) || 1);
}

/** The mean cosine of the names in one request with those in another. */
export function likenessOfNames(a: Gist, b: Gist): number {
  let sum = 0;
  for (const one of a.nameVectors) for (const other of b.nameVectors) sum += dot(one, other);
  return sum / (a.nameVectors.length * b.nameVectors.length || 1);
}
