import { addTo, dot, scaleTo } from "./vector-math.ts";

/** How much a name counts beside the text that it heads. */
const NAME_WEIGHT = 0.3;
/** A description counts as this many uses. */
const DESCRIPTION_WEIGHT = 2;
/** A mean is taken as if it had this many more members, so that a handful of documents do not cancel each other. */
const MEAN_PRIOR = 5;
/** With this many uses, what they show counts half. */
const HALF_TRUST_USES = 3;
const COMMON_GROUND_WEIGHT = 0.4;
const BREADTH_WEIGHT = 0.6;
const USE_HANDICAP = 0.15;

export interface Meaning {
  readonly name: Float32Array;
  readonly text: Float32Array;
  readonly uses: readonly Float32Array[];
  /** The sum of `uses`, where there are any. */
  readonly useSum: Float32Array | undefined;
}

/** A document's score for a query is `dot(query, direction) + bias`. */
export interface Profile {
  readonly direction: Float32Array;
  readonly bias: number;
}

export function meaningOf(name: Float32Array, text: Float32Array, uses: readonly Float32Array[]): Meaning {
  const useSum =
    uses.length === 0
      ? undefined
      : uses.reduce(
          (sum, use) => addTo(sum, use),
          text.map(() => 0),
        );
  return { name, text, uses, useSum };
}

/**
 * Points each document towards what sets it apart: its description less the mean description, and its past requests
 * less the mean request. Without the second subtraction, any request would resemble whatever has been used.
 */
export function profilesOf(meanings: readonly Meaning[]): Profile[] {
  const dimensions = meanings[0]?.text.length ?? 0;
  const meanText = new Float32Array(dimensions);
  const meanName = new Float32Array(dimensions);
  for (const { text, name } of meanings) {
    addTo(meanText, text, 1 / (meanings.length + MEAN_PRIOR));
    addTo(meanName, name, 1 / (meanings.length + MEAN_PRIOR));
  }
  const used = meanings.filter(({ useSum }) => useSum !== undefined);
  const meanUse = addTo(new Float32Array(dimensions), meanText, MEAN_PRIOR / (used.length + MEAN_PRIOR));
  for (const { useSum, uses } of used)
    addTo(meanUse, useSum as Float32Array, 1 / uses.length / (used.length + MEAN_PRIOR));
  const usualCohesion = meanCohesion(used);

  const directions = new Float32Array(meanings.length * dimensions);
  const ownName = new Float32Array(dimensions);
  return meanings.map((meaning, at) => {
    const count = meaning.uses.length;
    const direction = directions.subarray(at * dimensions, (at + 1) * dimensions);
    direction.set(meaning.text);
    ownName.set(meaning.name);
    scaleTo(addTo(direction, meanText, -1));
    scaleTo(addTo(direction, scaleTo(addTo(ownName, meanName, -1), NAME_WEIGHT)));
    if (meaning.useSum) {
      scaleTo(addTo(addTo(scaleTo(direction, DESCRIPTION_WEIGHT), meaning.useSum), meanUse, -count));
    }
    // Varied requests lie far from their own mean, so a document that serves many kinds is held to a lower bar.
    const breadth = cohesionTrust(meaning) * (usualCohesion - cohesion(meaning));
    // Use raises a document's cosines with related requests too. This levels it with the documents that have none.
    const handicap = (USE_HANDICAP * count) / (count + HALF_TRUST_USES);
    return { direction, bias: BREADTH_WEIGHT * breadth - handicap + COMMON_GROUND_WEIGHT * dot(direction, meanUse) };
  });
}

/** The mean cosine between two different uses of a document. */
function cohesion({ useSum, uses: { length } }: Meaning): number {
  return useSum && length > 1 ? (dot(useSum, useSum) - length) / (length * (length - 1)) : 0;
}

function cohesionTrust({ uses: { length } }: Meaning): number {
  return Math.max(0, length - 1) / (length + HALF_TRUST_USES);
}

function meanCohesion(meanings: readonly Meaning[]): number {
  const trust = meanings.reduce((sum, meaning) => sum + cohesionTrust(meaning), 0);
  return meanings.reduce((sum, meaning) => sum + cohesionTrust(meaning) * cohesion(meaning), 0) / (trust || 1);
}
