/**
 * What each guess about the shape of a question adds to a reading's cost. The grammar prices guesses about single
 * clauses on the same scale, where `judgeReadings` accepts a sum of up to about 0.6.
 */
export const DOUBT = {
  /** A clause that stands where it can mean nothing. */
  stray: 2,
  /** A column that is said again, to no further effect. */
  echo: 0.25,
  /** Two nouns in a row are more likely one name that the catalog does not have. */
  compoundNoun: 0.7,
  /** Rows differ anyway, so "how many different" more likely counts a column's values. */
  distinctRows: 0.3,
  /** "How many cities" may or may not count each once. */
  countedColumn: 0.6,
  /** In "the average price and score", the score is more likely averaged too. */
  unaggregated: 0.6,
  /** "Albums by X" are not albums that are called X. */
  ownName: 0.9,
  /** "The highest price" is more likely an aggregate than a ranking. */
  rankedFigure: 1,
  /** Amid a sentence, "report" or "return" is a verb of the data's own. */
  innerRequest: 0.7,
  /** Things are asked for, and their columns are not: by how many columns name them. */
  shownBy: { oneLabel: 0.3, fullName: 0.4, allColumns: 0.5 },
  thingsAmongColumns: 0.4,
  /** Columns stand beside an aggregate, with no "each" to say that they group it. */
  unaskedGroups: { ofRows: 0.3, ofValues: 0.7 },
  /** A ranking and an "each" may rank the groups, or rank within each. */
  rankedGroups: 1,
  /** An aggregate for each row of its own table. */
  groupsOfOne: 0.7,
  /** Groups of which the question shows no column. */
  unnamedGroups: 0.7,
  /** An "each" with nothing to aggregate. */
  idleEach: 1,
  /** All rows that belong to the extreme one: found by its value, or cut short by a limit. */
  severalAtExtreme: { byValue: 0.5, byLimit: 1.5 },
  /** An order with no key: by how many columns there are to choose from. */
  sortKey: { only: 0.1, first: 0.9 },
  /** A clause is read in another table than the wording points to, where a row has one row there or many. */
  attachment: { owned: { one: 0.4, many: 0.9 }, nearby: { one: 0.2, many: 0.2 }, name: { one: 0, many: 0.2 } },
} as const;
