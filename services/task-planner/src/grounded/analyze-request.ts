import { softmax } from "@weir/core";
import { contentWords, dot, type Span, splitClauses, stem, type TextVectors, terms } from "@weir/search";
import type { Catalog, Entry } from "../catalog.ts";
import { splitExclusions } from "../text/exclusions.ts";
import type { RequestText } from "./values.ts";

/** In a larger catalog, only the agents that keywords, a search or examples suggest are embedded. */
export const MAX_EMBEDDED_AGENTS = 500;
const SHORTLIST_BY_WORDS = 40;
const MAX_EMBEDDED_WORDS = 32;
/** The cosine similarity of two unrelated words is seldom above this. */
const UNRELATED_WORDS = 0.35;
/** The BM25 score that maps to 0.5 when scores are scaled into 0..1. BM25 itself has no upper bound. */
const HALF_MATCH = 8;
/**
 * The softmax sharpness with which a clause is divided among the agents that match it, for embeddings and for keywords.
 */
const SHARPNESS = { meaning: 14, words: 9 } as const;

/** How well an agent's own description suits a request. */
export interface Match {
  readonly entry: Entry;
  /**
   * Similarity to the whole request: `meaning` is the cosine of the embeddings, and `words` is BM25 scaled into 0..1.
   */
  readonly meaning: number;
  readonly words: number;
  /** The same two similarities, for each clause. */
  readonly clauseMeaning: readonly number[];
  readonly clauseWords: readonly number[];
  /** This agent's share, among all agents, of the match with the whole request and with each clause. */
  readonly share: number;
  readonly clauseShares: readonly number[];
  readonly vector: Float32Array | undefined;
}

export interface WordMatch {
  /** 1 for the same stem, less for a word of like meaning, and 0 for none. */
  readonly strength: number;
  /** The word's position in the request, from 0 to 1. */
  readonly place: number;
}

export interface RequestAnalysis extends RequestText {
  readonly exclusions: readonly Span[];
  readonly wordCount: number;
  readonly terms: ReadonlySet<string>;
  /** The word of the request that comes nearest to a word of an agent's name. */
  matchWord(word: string): WordMatch;
  readonly matches: ReadonlyMap<string, Match>;
  /** Undefined where there is no embedding model. */
  readonly vector: Float32Array | undefined;
}

export interface AnalysisOptions {
  readonly catalog: Catalog;
  readonly vectors: Pick<TextVectors, "ofDocuments" | "ofQueries">;
  /** Agents to consider even if they share no word with the request. */
  readonly suggested?: Iterable<string>;
  /**
   * Whether to store the request's vectors. That is done for accepted requests, which are analyzed again at every
   * training.
   */
  readonly isStored?: boolean;
  readonly today?: string;
}

export async function analyzeRequest(request: string, options: AnalysisOptions): Promise<RequestAnalysis> {
  const { catalog, vectors, suggested = [], isStored } = options;
  const { wanted, exclusions } = splitExclusions(request);
  const clauses = clausesOf(wanted);
  const texts = [wanted.trim(), ...clauses.map(({ text }) => text)];
  const scores = texts.map((text) => catalog.words.score(terms(text)));
  const entries =
    catalog.entries.length > MAX_EMBEDDED_AGENTS ? shortlist(catalog, scores, suggested) : catalog.entries;
  const agentVectors = await embedForCatalog(
    entries.map(({ text }) => text),
    options,
  );
  const textVectors = agentVectors && (await (isStored ? vectors.ofDocuments(texts) : vectors.ofQueries(texts)));
  const columns = scores.map((byEntry, t) => {
    const words = entries.map((entry) => saturate(byEntry.get(entry) ?? 0));
    const meaning = entries.map((_, i) =>
      textVectors?.[t] && agentVectors?.[i] ? dot(textVectors[t], agentVectors[i]) : 0,
    );
    const sharpness = SHARPNESS.words * (textVectors ? 1 : 2);
    const shares = softmax(words.map((score, i) => sharpness * score + SHARPNESS.meaning * (meaning[i] as number)));
    return { words, meaning, shares };
  });
  const matches = entries.map((entry, i): [string, Match] => {
    const [meaning = 0, ...clauseMeaning] = columns.map((column) => column.meaning[i] as number);
    const [words = 0, ...clauseWords] = columns.map((column) => column.words[i] as number);
    const [share = 0, ...clauseShares] = columns.map((column) => column.shares[i] as number);
    const vector = agentVectors?.[i];
    return [entry.name, { entry, meaning, words, share, clauseMeaning, clauseWords, clauseShares, vector }];
  });
  const said = contentWords(wanted);
  const matchWord = await wordMatcher(said, textVectors ? entries : [], options);
  return {
    wanted,
    exclusions,
    clauses,
    today: options.today,
    wordCount: said.length,
    terms: new Set(said.map(stem)),
    matchWord,
    matches: new Map(matches),
    vector: textVectors?.[0],
  };
}

/** Every text of an accepted request whose vector may be stored. */
export function storedTextsOf(request: string): string[] {
  const { wanted } = splitExclusions(request);
  return [request.trim(), wanted.trim(), ...clausesOf(wanted).map(({ text }) => text), ...contentWords(request)];
}

export const clausesOf = (request: string): Span[] => splitClauses(request, { atCommas: true });

const saturate = (score: number): number => score / (score + HALF_MATCH);

function shortlist(catalog: Catalog, scores: readonly Map<Entry, number>[], suggested: Iterable<string>): Entry[] {
  const best = scores.flatMap((byEntry) => [...byEntry].sort(([, a], [, b]) => b - a).slice(0, SHORTLIST_BY_WORDS));
  return [...new Set([...best.map(([entry]) => entry), ...[...suggested].flatMap((name) => catalog.get(name) ?? [])])];
}

const embedded = new WeakMap<Catalog, Map<string, Float32Array>>();

/** Embeds texts of the catalog, and caches their vectors for as long as the catalog is in memory. */
async function embedForCatalog(
  texts: readonly string[],
  { catalog, vectors }: AnalysisOptions,
): Promise<Float32Array[] | undefined> {
  const known = embedded.get(catalog) ?? new Map<string, Float32Array>();
  embedded.set(catalog, known);
  const lacking = texts.filter((text) => !known.has(text));
  const fresh = lacking.length > 0 ? await vectors.ofDocuments(lacking) : [];
  if (!fresh) return undefined;
  for (const [i, text] of lacking.entries()) known.set(text, fresh[i] as Float32Array);
  return texts.map((text) => known.get(text) as Float32Array);
}

async function wordMatcher(
  said: readonly string[],
  entries: readonly Entry[],
  options: AnalysisOptions,
): Promise<RequestAnalysis["matchWord"]> {
  const { vectors, isStored } = options;
  const named = [...new Set(entries.flatMap(({ nameWords }) => nameWords))];
  const embeddedWords =
    named.length > 0 ? [...new Set(said)].filter((word) => /^\D{3}/.test(word)).slice(0, MAX_EMBEDDED_WORDS) : [];
  const namedVectors = (await embedForCatalog(named, options)) ?? [];
  const wordVectors = (await (isStored ? vectors.ofDocuments(embeddedWords) : vectors.ofQueries(embeddedWords))) ?? [];
  const stems = said.map(stem);
  const matches = new Map<string, WordMatch>();
  const find = (word: string): WordMatch => {
    const at = stems.indexOf(stem(word));
    if (at >= 0) return { strength: 1, place: at / said.length };
    const vector = namedVectors[named.indexOf(word)];
    const cosines = vector ? wordVectors.map((other) => dot(vector, other)) : [];
    const best = Math.max(UNRELATED_WORDS, ...cosines);
    const place = Math.max(0, said.indexOf(embeddedWords[cosines.indexOf(best)] ?? "")) / (said.length || 1);
    return { strength: (best - UNRELATED_WORDS) / (1 - UNRELATED_WORDS), place };
  };
  return (word) => matches.get(word) ?? (matches.set(word, find(word)).get(word) as WordMatch);
}
