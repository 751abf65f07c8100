/**
 * Every guess that the reader may make, with its cost. A reading's cost is the sum of its guesses, and the cheapest
 * reading wins. The costs were tuned on labelled questions, as docs/benchmarks.md says.
 */
const COSTS = {
  // How a name was said.
  /** A part that says nothing is left out: "date" for `order_date`. */
  abridged: 0.02,
  /** "Cancellations" for `cancelled_on`. */
  inflected: 0.08,
  /** "Department" for `dept`. */
  abbreviated: 0.15,
  /** A noun such as "code" or "score" is left out. */
  generic: 0.15,
  /** "Premium" for `annual_premium`. */
  shortened: 0.2,
  /** "Freight" for `freight_charge`. */
  headless: 0.35,
  synonym: 0.3,
  /** The words come from the column's description. */
  described: 0.3,
  misspelt: 0.3,
  /** "Heaviest" for a column of weights. */
  scale: 0.15,
  /** "Revenue" or "spent" for a column of money. */
  moneyWord: 0.32,
  /** "People" more often means customers than staff. */
  staffAsPeople: 0.4,
  /** "Shipped" for the table of shipments. */
  tableAsVerb: 0.18,
  /** The words name a column, and also a table. */
  columnForTable: 0.55,
  /** A function word is also a name in the catalog, and is not read as that. */
  shadowed: 0.55,
  /** Words that make one phrase, such as "last month", are read apart. */
  piece: 0.33,
  /** A word is taken to be small talk. */
  chatter: 0.1,

  // How a value was said.
  /** The value's column is not named. */
  bareValue: 0.08,
  /** A word that has another meaning is read as a value. */
  commonWord: 0.15,
  /** "Ada" for the one Ada Ng. */
  partialName: 0.1,
  /** "Nurses" for every title that ends in that word. */
  partialValue: 0.38,
  /** A bare number is read as a text. */
  numberAsText: 0.5,
  /** A bare number is read as a row's key. */
  bareKey: 0.3,
  /** A place is named without "from" or "to", in a table that has both. */
  undirected: 0.35,
  /** A word is read as the test that a column is filled in. */
  presence: 0.18,
  /** "Unpaid" is read as the opposite of `paid`. */
  opposite: 0.2,

  // Which column was meant, where none was named.
  impliedColumn: 0.1,
  /** The column is in a table that the question does not mention. */
  distantColumn: 0.4,
  /** Another column is about as likely. */
  doubtfulColumn: 0.7,

  // How the tables are connected.
  unnamedTable: 0.2,
  /** A table only connects two others. */
  linkTable: 0.08,
  /** Two tables are related only through a parent that they share. */
  siblings: 0.6,
  /** A word near one table's name is found in a parent table, or in a child table. */
  nearParent: 0.15,
  nearChild: 0.2,
  /** The same, where "of" or an adjective's position ties the word to that table. */
  ofParent: 0.3,
  ofChild: 0.4,
  /** The same, where the two words form one name. */
  compoundParent: 0.55,
  compoundChild: 0.7,

  // The shape of the question.
  /** A minor assumption, too small to decide between readings by itself. */
  slight: 0.1,
  /** The less likely of two meanings, which wins only if the other does not fit. */
  secondChoice: 0.35,
  /** The wording more likely means something that no reading can express. */
  unlikely: 1,
  unplaced: 2.5,
} as const;

export type Guess = keyof typeof COSTS;

/** By itself, a guess up to this cost only ranks readings. */
const SAFE_COST = 0.2;

/** A candidate, with the guesses that led to it. */
export interface Scored<T> {
  readonly value: T;
  readonly guesses: readonly Guess[];
}

type Guessed = Pick<Scored<unknown>, "guesses">;

export const costOf = ({ guesses }: Guessed): number => guesses.reduce((sum, guess) => sum + COSTS[guess], 0);

/** These rank readings, but are seldom wrong where there is no rival. */
const ROUTINE: readonly Guess[] = ["abridged", "bareValue", "linkTable", "unnamedTable"];
/** Several small guesses together are doubtful too. This much of their total is free of doubt. */
const SAFE_TOTAL = 0.15;

/** A long question is more often misread, so each word beyond the first few adds to that total. */
const SAFE_WORDS = 8;
const WORD_COST = 0.04;

/** How likely a reading of a question of so many words is to be wrong, even if it has no rival. */
export function doubtOf({ guesses }: Guessed, words: number): number {
  const excess = guesses.reduce((sum, guess) => sum + Math.max(0, COSTS[guess] - SAFE_COST), 0);
  const total = costOf({ guesses: guesses.filter((guess) => !ROUTINE.includes(guess)) });
  return Math.max(excess, total + WORD_COST * Math.max(0, words - SAFE_WORDS) - SAFE_TOTAL);
}

/** One candidate. A guess that is `false` or undefined is not made, so callers can write `isVague && "slight"`. */
export function scored<T>(value: T, ...guesses: readonly (Guess | false | undefined)[]): Scored<T>[] {
  return [{ value, guesses: guesses.filter((guess) => typeof guess === "string") }];
}

export const both = (a: readonly Guess[], b: readonly Guess[]): readonly Guess[] =>
  a.length === 0 ? b : b.length === 0 ? a : [...a, ...b];

/** Applies `next` to each candidate, and keeps the guesses of both. */
export function extend<A, B>(candidates: readonly Scored<A>[], next: (value: A) => readonly Scored<B>[]): Scored<B>[] {
  const extended: Scored<B>[] = [];
  for (const first of candidates)
    for (const { value, guesses } of next(first.value)) extended.push({ value, guesses: both(first.guesses, guesses) });
  return extended;
}

/** Every way to choose one candidate for each item. */
export function chooseEach<A, B>(items: readonly A[], choices: (item: A) => readonly Scored<B>[]): Scored<B[]>[] {
  return items.reduce(
    (sofar, item) => extend(sofar, (done) => extend(choices(item), (one) => scored([...done, one]))),
    scored<B[]>([]),
  );
}
