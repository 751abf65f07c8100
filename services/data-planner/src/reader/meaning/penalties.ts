/**
 * What each guess about the shape of a question adds to a reading's cost. The grammar prices guesses about single
 * clauses on the same scale. The values were tuned on labelled questions, as docs/benchmarks.md says.
 */
export const PENALTY = {
  /** A clause that stands where it can mean nothing. */
  misplaced: 2,
  /** A wording that more likely means something that no reading can say. */
  unlikely: 1,
  /** The lesser of two meanings, which wins only where the other does not fit. */
  secondChoice: 0.35,
  /** A small liberty, which settles nothing alone. */
  slight: 0.1,
  /** Each table that only connects others, or that only a column or a value points to. */
  unnamedTable: 0.1,
  /** Two tables that are related only by having the same parent, which was not named. */
  siblings: 0.5,
  /** A clause is read in another table than the wording points to, where a row has one row there or many. */
  attachment: {
    time: { one: 0.45, many: 0.7 },
    amount: { one: 0.7, many: 0.7 },
    compound: { one: 0.5, many: 0.7 },
    owned: { one: 0.25, many: 0.5 },
    nearby: { one: 0.2, many: 0.25 },
  },
} as const;
