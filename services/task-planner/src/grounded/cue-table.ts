/** Named features with their values. */
export type Cues = readonly (readonly [cue: string, value: number])[];

/** A change smaller than this is not made, which leaves most of each row alone. */
const NEGLIGIBLE = 2e-3;

/** The weights of a linear model with many outputs: a row for each cue, and a column for each output. */
export class CueTable {
  readonly #rows = new Map<string, Float32Array>();
  readonly #width: number;

  constructor(width: number) {
    this.#width = width;
  }

  sum(cues: Cues, base?: Float32Array): Float32Array {
    const sums = base?.slice() ?? new Float32Array(this.#width);
    for (const [cue, value] of cues) {
      const row = this.#rows.get(cue);
      if (row) for (let i = 0; i < sums.length; i++) (sums[i] as number) += value * (row[i] as number);
    }
    return sums;
  }

  add(cues: Cues, slope: Float32Array, rate: number): void {
    const columns: number[] = [];
    for (let i = 0; i < slope.length; i++) if (Math.abs(slope[i] as number) > NEGLIGIBLE) columns.push(i);
    for (const [cue, value] of cues) {
      let row = this.#rows.get(cue);
      if (!row) {
        row = new Float32Array(this.#width);
        this.#rows.set(cue, row);
      }
      for (const i of columns) (row[i] as number) += rate * value * (slope[i] as number);
    }
  }
}
