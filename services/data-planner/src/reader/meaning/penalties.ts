/**
 * What each guess about the shape of a question adds to a reading's cost. The grammar prices guesses about single
 * clauses on the same scale. The values were tuned on labelled questions, as docs/benchmarks.md says.
 */
export const PENALTY = {
  /** For a clause in a position where it has no meaning. */
  misplaced: 2,
  /** For a wording that more likely means something that no reading can express. */
  unlikely: 1,
  /** For the less likely of two meanings, which wins only if the other does not fit. */
  secondChoice: 0.35,
  /** For a minor assumption, too small to decide between readings by itself. */
  slight: 0.1,
  /** For each table that only connects others, or that only a column or a value points to. */
  unnamedTable: 0.1,
  /** For two tables that are related only through a common parent that was not named. */
  siblings: 0.5,
  /**
   * For a clause found in another table than the wording points to, by the kind of tie and by whether the join is to
   * one row or to many.
   */
  attachment: {
    time: { one: 0.45, many: 0.7 },
    amount: { one: 0.7, many: 0.7 },
    compound: { one: 0.5, many: 0.7 },
    owned: { one: 0.25, many: 0.5 },
    nearby: { one: 0.2, many: 0.25 },
  },
} as const;
