/** Named features with their values. */
export type SparseVector = readonly (readonly [feature: string, value: number])[];

/** Updates smaller than this are skipped, which leaves most of each row untouched. */
const NEGLIGIBLE = 2e-3;

/** The weights of a linear model with many outputs: a row for each feature, and a column for each output. */
export class SparseWeights {
  readonly #rows = new Map<string, Float32Array>();
  readonly #width: number;

  constructor(width: number) {
    this.#width = width;
  }

  sum(features: SparseVector, base?: Float32Array): Float32Array {
    const sums = base?.slice() ?? new Float32Array(this.#width);
    for (const [feature, value] of features) {
      const row = this.#rows.get(feature);
      if (row) for (let i = 0; i < sums.length; i++) (sums[i] as number) += value * (row[i] as number);
    }
    return sums;
  }

  add(features: SparseVector, gradient: Float32Array, rate: number): void {
    const columns: number[] = [];
    for (let i = 0; i < gradient.length; i++) if (Math.abs(gradient[i] as number) > NEGLIGIBLE) columns.push(i);
    for (const [feature, value] of features) {
      let row = this.#rows.get(feature);
      if (!row) {
        row = new Float32Array(this.#width);
        this.#rows.set(feature, row);
      }
      for (const i of columns) (row[i] as number) += rate * value * (gradient[i] as number);
    }
  }
}
