/** For vectors of unit length, their cosine. Four running sums let the processor overlap the additions. */
export function dot(a: Float32Array, b: Float32Array): number {
  let w = 0;
  let x = 0;
  let y = 0;
  let z = 0;
  let i = 0;
  for (const end = a.length - 3; i < end; i += 4) {
    w += (a[i] as number) * (b[i] as number);
    x += (a[i + 1] as number) * (b[i + 1] as number);
    y += (a[i + 2] as number) * (b[i + 2] as number);
    z += (a[i + 3] as number) * (b[i + 3] as number);
  }
  for (; i < a.length; i++) w += (a[i] as number) * (b[i] as number);
  return w + x + y + z;
}

/** Adds `vector` times `factor` to `target`, in place. */
export function addTo<T extends Float32Array | Float64Array>(target: T, vector: T, factor = 1): T {
  for (let i = 0; i < target.length; i++) target[i] = (target[i] as number) + (vector[i] as number) * factor;
  return target;
}

/** Scales a vector to unit length, in place. A vector of zeros stays as it is. */
export function normalize(vector: Float32Array): Float32Array {
  const factor = 1 / (Math.sqrt(dot(vector, vector)) || 1);
  for (let i = 0; i < vector.length; i++) vector[i] = (vector[i] as number) * factor;
  return vector;
}

/** The position of the candidate that is nearest to `vector`, and its cosine. With no candidate, -1 and 0. */
export function nearest(vector: Float32Array, candidates: readonly Float32Array[]): { at: number; cosine: number } {
  const best = { at: -1, cosine: 0 };
  candidates.forEach((candidate, at) => {
    const cosine = dot(vector, candidate);
    if (best.at < 0 || cosine > best.cosine) Object.assign(best, { at, cosine });
  });
  return best;
}

/** The positions of the `limit` highest scores, highest first. A score of -Infinity is left out. */
export function highest(scores: Float64Array, limit: number): number[] {
  const floor = limit < scores.length ? nthHighest(scores.slice(), limit) : Number.NEGATIVE_INFINITY;
  const [above, tied]: [number[], number[]] = [[], []];
  for (let at = 0; at < scores.length; at++) {
    const score = scores[at] as number;
    if (score > floor) above.push(at);
    else if (score === floor && Number.isFinite(floor) && tied.length < limit) tied.push(at);
  }
  return [...above.sort((a, b) => (scores[b] as number) - (scores[a] as number) || a - b), ...tied].slice(0, limit);
}

/** Hoare's selection, which leaves the values in another order. */
function nthHighest(values: Float64Array, nth: number): number {
  const wanted = Math.max(0, nth - 1);
  for (let low = 0, high = values.length - 1; low < high; ) {
    const pivot = values[wanted] as number;
    let [left, right] = [low, high];
    while (left <= right) {
      while ((values[left] as number) > pivot) left++;
      while ((values[right] as number) < pivot) right--;
      if (left > right) break;
      const swapped = values[left] as number;
      values[left++] = values[right] as number;
      values[right--] = swapped;
    }
    if (right < wanted) low = left;
    if (wanted < left) high = right;
  }
  return values[wanted] as number;
}

export function scoresOf<T>(items: readonly T[], score: (item: T) => number): Float64Array {
  const scores = new Float64Array(items.length);
  for (let at = 0; at < items.length; at++) scores[at] = score(items[at] as T);
  return scores;
}
