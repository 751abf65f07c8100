export type Features<Name extends string> = { readonly [Key in Name]?: number };
export type Weights<Name extends string> = Readonly<Record<Name, number>>;

/** Some options, and the one that was taken. */
export interface Choice<Name extends string> {
  readonly options: readonly Features<Name>[];
  readonly taken: number;
}

const NEWTON_STEPS = 8;
/** Options this unlikely add nothing to the curvature, which is most of the work. */
const NEGLIGIBLE = 1e-3;
const MAX_STEP = 2;

export function weigh<Name extends string>(weights: Weights<Name>, features: Features<Name>): number {
  let sum = 0;
  for (const name in features) sum += weights[name] * (features[name] as number);
  return sum;
}

export function softmax(scores: ArrayLike<number>): Float64Array {
  const shares = Float64Array.from(scores);
  const top = shares.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
  let sum = 0;
  for (let i = 0; i < shares.length; i++) {
    shares[i] = Math.exp((shares[i] as number) - top);
    sum += shares[i] as number;
  }
  return shares.map((share) => share / sum);
}

/**
 * Fits a conditional logit by Newton's method. The weights are drawn towards `prior` with the given strength, so with
 * no choices they are the prior, and they leave it as far as the evidence warrants.
 */
export function fitChoices<Name extends string>(
  choices: readonly Choice<Name>[],
  prior: Weights<Name>,
  strength: number,
): Weights<Name> {
  const names = Object.keys(prior) as Name[];
  const start = names.map((name) => prior[name]);
  const tables = choices.map(({ options }) => options.map((option) => names.map((name) => option[name] ?? 0)));
  let weights = start;
  for (let step = 0; step < NEWTON_STEPS && choices.length > 0; step++) {
    const slope = weights.map((weight, i) => strength * ((start[i] as number) - weight));
    const curvature = names.map((_, i) => Float64Array.from(names, (_name, j) => (i === j ? strength : 0)));
    for (const [i, rows] of tables.entries()) addChoice(rows, choices[i]?.taken ?? 0, weights, slope, curvature);
    const change = solve(curvature, slope);
    const scale = Math.min(1, MAX_STEP / Math.max(...change.map(Math.abs)));
    weights = weights.map((weight, i) => weight + scale * (change[i] as number));
  }
  return Object.fromEntries(names.map((name, i) => [name, weights[i]])) as Weights<Name>;
}

function addChoice(
  rows: number[][],
  taken: number,
  weights: number[],
  slope: number[],
  curvature: Float64Array[],
): void {
  const shares = softmax(rows.map((row) => row.reduce((sum, value, i) => sum + value * (weights[i] as number), 0)));
  const mean = weights.map((_, i) => rows.reduce((sum, row, k) => sum + (shares[k] as number) * (row[i] as number), 0));
  for (const [i, value] of (rows[taken] as number[]).entries()) (slope[i] as number) += value - (mean[i] as number);
  for (const [k, row] of rows.entries()) {
    const share = shares[k] as number;
    if (share < NEGLIGIBLE) continue;
    const offset = Float64Array.from(row, (value, i) => value - (mean[i] as number));
    for (const [i, line] of curvature.entries()) addScaled(line, offset, share * (offset[i] as number));
  }
}

export function addScaled(sum: Float64Array | Float32Array, added: ArrayLike<number>, scale: number): void {
  if (scale !== 0) for (let i = 0; i < sum.length; i++) (sum[i] as number) += scale * (added[i] as number);
}

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(matrix: readonly Float64Array[], sides: readonly number[]): number[] {
  const rows = matrix.map((row, i) => Float64Array.of(...row, sides[i] as number));
  for (const [i, pivot] of rows.entries()) {
    for (const row of rows) if (row !== pivot) addScaled(row, pivot, -(row[i] as number) / (pivot[i] as number));
  }
  return rows.map((row, i) => (row.at(-1) as number) / (row[i] as number));
}
