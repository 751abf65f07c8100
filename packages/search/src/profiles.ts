import { type Sketched, SketchTable, sketch } from "@weir/store";
import { addTo, dot, normalize } from "./vector-math.ts";

/** The weight of a document's name, where its description has 1. */
const NAME_WEIGHT = 0.3;
/** A description weighs as much as this many past requests. */
const DESCRIPTION_WEIGHT = 2;
/**
 * Shrinks a mean towards zero, as if it had this many more members. Otherwise centering would cancel out a handful of
 * documents.
 */
const MEAN_PRIOR = 5;
/** The number of past requests at which their evidence gets about half of its full weight. */
const HALF_TRUST_USES = 3;
const MEAN_USE_PULL = 0.85;
const BREADTH_WEIGHT = 1;
const GENERICNESS_WEIGHT = 2.3;
const USE_PENALTY = 0.15;

export interface DocumentVectors {
  readonly name: Float32Array;
  readonly text: Float32Array;
  readonly uses: readonly Float32Array[];
  /** The sum of `uses`, where there are any. */
  readonly useSum: Float32Array | undefined;
}

interface Profile {
  readonly direction: Sketched;
  readonly bias: number;
}

interface Descriptions {
  readonly count: number;
  readonly mean: Float32Array;
  /** Keyed by the description's vector. */
  readonly directions: ReadonlyMap<Float32Array, Sketched>;
}

export function documentVectors(
  name: Float32Array,
  text: Float32Array,
  uses: readonly Float32Array[],
): DocumentVectors {
  let useSum: Float32Array | undefined;
  for (const use of uses) useSum = addTo(useSum ?? new Float32Array(use.length), use);
  return { name, text, uses, useSum };
}

/**
 * One vector for each document: its description minus the mean description, plus its past requests minus the mean
 * request. Without the second centering, every query would resemble every document that has been used.
 */
export class Profiles {
  readonly #profiles: readonly Profile[];
  readonly #sketches: SketchTable;
  readonly #biases: Float64Array;
  readonly #descriptions: Descriptions;
  readonly #meanUse: Float32Array;

  /** Past requests change far more often than descriptions, so unchanged descriptions are reused from `earlier`. */
  constructor(documents: readonly DocumentVectors[], earlier?: Profiles) {
    const known = earlier ? earlier.#descriptions : undefined;
    const isCurrent = known?.count === documents.length && documents.every(({ text }) => known.directions.has(text));
    this.#descriptions = isCurrent ? known : describe(documents);
    const { mean, directions } = this.#descriptions;

    const used = documents.filter(({ useSum }) => useSum !== undefined);
    const share = 1 / (used.length + MEAN_PRIOR);
    this.#meanUse = mean.map((value) => value * MEAN_PRIOR * share);
    for (const { useSum, uses } of used) addTo(this.#meanUse, useSum as Float32Array, share / uses.length);
    const genericness = ({ useSum }: DocumentVectors): number =>
      useSum ? dot(useSum, this.#meanUse) / (Math.sqrt(dot(useSum, useSum)) || 1) : 0;
    const [meanCohesion, meanGenericness] = [weightedMean(used, cohesion), weightedMean(used, genericness)];

    this.#profiles = documents.map((document) => {
      const described = directions.get(document.text) as Sketched;
      if (document.useSum === undefined) return { direction: described, bias: 0 };
      const count = document.uses.length;
      const learned = addTo(
        addTo(document.useSum.slice(), this.#meanUse, -count),
        described.vector,
        DESCRIPTION_WEIGHT,
      );
      // Varied requests have low cosines with their own mean, so a document that serves many kinds gets a bonus.
      const breadth = BREADTH_WEIGHT * (meanCohesion - cohesion(document));
      // Generic requests have high cosines with every query, so a document that serves those gets a penalty.
      const distinction = GENERICNESS_WEIGHT * (meanGenericness - genericness(document));
      // Past requests raise a document's cosine with loosely related queries too. This keeps unused documents
      // competitive.
      const penalty = (USE_PENALTY * count) / (count + HALF_TRUST_USES);
      return {
        direction: sketch(normalize(learned)),
        bias: evidenceWeight(document) * (breadth + distinction) - penalty,
      };
    });
    this.#sketches = new SketchTable(this.#profiles.map(({ direction }) => direction));
    this.#biases = new Float64Array(this.#profiles.map(({ bias }) => bias));
  }

  /** The score of the document at this position, for a query from `prepareQuery`. */
  score(query: Sketched, at: number): number {
    const { direction, bias } = this.#profiles[at] as Profile;
    return dot(query.vector, direction.vector) + bias;
  }

  /** An approximation of every document's `score`, from the signs of the vectors. */
  roughScores(query: Sketched): Float64Array {
    return addTo(this.#sketches.roughCosines(query), this.#biases);
  }

  /** Moves a query towards the mean request, which acts as a prior for the documents that are usually wanted. */
  prepareQuery(query: Float32Array): Sketched {
    return sketch(addTo(query.slice(), this.#meanUse, MEAN_USE_PULL));
  }
}

function describe(documents: readonly DocumentVectors[]): Descriptions {
  const mean = new Float32Array(documents[0]?.text.length ?? 0);
  const meanName = mean.slice();
  for (const { text, name } of documents) {
    addTo(mean, text, 1 / (documents.length + MEAN_PRIOR));
    addTo(meanName, name, 1 / (documents.length + MEAN_PRIOR));
  }
  const directions = documents.map(({ text, name }) => {
    const direction = normalize(addTo(text.slice(), mean, -1));
    return [
      text,
      sketch(normalize(addTo(direction, normalize(addTo(name.slice(), meanName, -1)), NAME_WEIGHT))),
    ] as const;
  });
  return { count: documents.length, mean, directions: new Map(directions) };
}

/** The mean cosine between two different uses of a document. */
function cohesion({ useSum, uses: { length } }: DocumentVectors): number {
  return useSum && length > 1 ? (dot(useSum, useSum) - length) / (length * (length - 1)) : 0;
}

/** The weight of the evidence in a document's past requests, from 0 to 1. A single request has none. */
function evidenceWeight({ uses: { length } }: DocumentVectors): number {
  return Math.max(0, length - 1) / (length + HALF_TRUST_USES);
}

function weightedMean(documents: readonly DocumentVectors[], measure: (document: DocumentVectors) => number): number {
  const trust = documents.reduce((sum, document) => sum + evidenceWeight(document), 0);
  return documents.reduce((sum, document) => sum + evidenceWeight(document) * measure(document), 0) / (trust || 1);
}
