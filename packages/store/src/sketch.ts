/** A vector with one bit for the sign of each of its numbers. */
export interface Sketched {
  readonly vector: Float32Array;
  readonly signs: Int32Array;
}

export function sketch(vector: Float32Array): Sketched {
  const signs = new Int32Array(Math.ceil(vector.length / 32));
  for (let i = 0; i < vector.length; i++) {
    signs[i >> 5] = (signs[i >> 5] as number) | (Number((vector[i] as number) > 0) << (i % 32));
  }
  return { vector, signs };
}

/** The signs of many vectors in one block of memory, since fetching them costs more than comparing them. */
export class SketchTable {
  readonly #signs: Int32Array;
  readonly #count: number;
  /** By how many signs differ. */
  #cosineOf = new Float64Array();

  constructor(sketches: readonly Sketched[]) {
    const width = sketches[0]?.signs.length ?? 0;
    this.#count = sketches.length;
    this.#signs = new Int32Array(sketches.length * width);
    for (const [at, { signs }] of sketches.entries()) this.#signs.set(signs, at * width);
  }

  /**
   * Estimates cosines from the share of signs that differ, which is about the angle divided by pi (Charikar,
   * "Similarity Estimation Techniques from Rounding Algorithms", 2002). The error is about 0.07: enough to shortlist,
   * not to rank.
   */
  roughCosines({ vector, signs }: Sketched): Float64Array {
    const table = this.#signs;
    const cosines = new Float64Array(this.#count);
    if (this.#cosineOf.length !== vector.length + 1) {
      this.#cosineOf = Float64Array.from({ length: vector.length + 1 }, (_, bits) =>
        Math.cos((Math.PI * bits) / vector.length),
      );
    }
    const cosineOf = this.#cosineOf;
    for (let at = 0, next = 0; at < cosines.length; at++) {
      let differing = 0;
      for (let i = 0; i < signs.length; i++) differing += countBits((signs[i] as number) ^ (table[next++] as number));
      cosines[at] = cosineOf[differing] as number;
    }
    return cosines;
  }
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
