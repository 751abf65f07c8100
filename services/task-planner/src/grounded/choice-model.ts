import { timeSlice } from "@weir/agent";
import { softmax } from "@weir/core";

export type Features<Name extends string> = { readonly [Key in Name]?: number };
export type Weights<Name extends string> = Readonly<Record<Name, number>>;

/**
 * One option of a choice, as groups of features that are summed. Merging the groups would cost more than all the
 * arithmetic on them.
 */
export type Option<Name extends string> = readonly Features<Name>[];

/** Some options, and the one that was taken. */
export interface Choice<Name extends string> {
  readonly options: readonly Option<Name>[];
  readonly taken: number;
}

const MAX_NEWTON_STEPS = 14;
const CONVERGED = 0.02;
/** Options less likely than this are left out of the Hessian, which is most of the work. */
const NEGLIGIBLE = 1e-3;
const MAX_STEP = 2;

export function weigh<Name extends string>(weights: Weights<Name>, option: Option<Name>): number {
  let sum = 0;
  for (const features of option) for (const name in features) sum += weights[name] * (features[name] as number);
  return sum;
}

/**
 * Fits a conditional logit model by Newton's method. The weights are regularized towards `prior` with the given
 * strength, so with no choices they equal the prior.
 */
export async function fitChoices<Name extends string>(
  choices: readonly Choice<Name>[],
  prior: Weights<Name>,
  strength: number,
): Promise<Weights<Name>> {
  const names = Object.keys(prior) as Name[];
  const columns = new Map(names.map((name, i) => [name, i]));
  const toVector = (option: Option<Name>): Float64Array => {
    const vector = new Float64Array(names.length);
    for (const features of option)
      for (const name in features) (vector[columns.get(name) as number] as number) += features[name] ?? 0;
    return vector;
  };
  const tables = choices.map(({ options, taken }) => ({ rows: options.map(toVector), taken }));

  const [start, weights] = [toVector([prior]), toVector([prior])];
  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    await timeSlice();
    const gradient = weights.map((weight, i) => strength * ((start[i] as number) - weight));
    const hessian = names.map((_, i) => weights.map((_weight, j) => (i === j ? strength : 0)));
    for (const { rows, taken } of tables) addChoice(rows, taken, weights, gradient, hessian);
    const change = solve(hessian, gradient);
    const size = Math.max(...change.map(Math.abs));
    if (size < CONVERGED) break;
    addScaled(weights, change, Math.min(1, MAX_STEP / size));
  }
  return Object.fromEntries(names.map((name, i) => [name, weights[i]])) as Weights<Name>;
}

function addChoice(
  rows: Float64Array[],
  taken: number,
  weights: Float64Array,
  gradient: Float64Array,
  hessian: Float64Array[],
): void {
  const shares = softmax(rows.map((row) => inner(row, weights)));
  const [mean, offset] = [new Float64Array(weights.length), new Float64Array(weights.length)];
  for (const [k, row] of rows.entries()) addScaled(mean, row, shares[k] as number);
  addScaled(gradient, rows[taken] as Float64Array, 1);
  addScaled(gradient, mean, -1);
  for (const [k, row] of rows.entries()) {
    const share = shares[k] as number;
    if (share < NEGLIGIBLE) continue;
    offset.set(row);
    addScaled(offset, mean, -1);
    for (let i = 0; i < offset.length; i++)
      addScaled(hessian[i] as Float64Array, offset, share * (offset[i] as number));
  }
}

function inner(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

function addScaled(sum: Float64Array, added: Float64Array, scale: number): void {
  if (scale !== 0) for (let i = 0; i < sum.length; i++) (sum[i] as number) += scale * (added[i] as number);
}

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
export function solve(matrix: readonly Float64Array[], side: Float64Array): Float64Array {
  const rows = matrix.map((row, i) => Float64Array.of(...row, side[i] as number));
  for (const [i, pivot] of rows.entries()) {
    for (const row of rows) if (row !== pivot) addScaled(row, pivot, -(row[i] as number) / (pivot[i] as number));
  }
  return Float64Array.from(rows, (row, i) => (row.at(-1) as number) / (row[i] as number));
}
