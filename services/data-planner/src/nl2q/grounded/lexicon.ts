/**
 * The closed classes of English that a query is made of. Whatever belongs to a domain comes from the catalog.
 * Bars part the phrases of a class.
 */
import { cue, either, type Parser, token, words } from "./parser.ts";

export const DETERMINER = words(
  "the|a|an|all|any|some|their|its|his|her|this|that|these|those|all of|corresponding|one or more|at least one",
);

export const COPULA = words("is|are|was|were|be|been|being");

export const PREPOSITION = words("in|on|at|to|from|with|among|across|within|into|as|during|about");

export const REQUEST = words(`what|show|list|find|give|return|tell|display|get|report|select|compute|calculate|
  retrieve|identify|provide|sort|order`);

/** Words that add nothing to a query. */
export const FILLER =
  words(`please|yet|he|she|me|us|we|i|you|it|they|them|there|do|does|did|can|could|would|also|just|out|ever|
  in total|altogether|exist|exists|respectively|overall|recorded|listed|on record|in the database|records of|records|
  list of|i want|to know|(|)`);

/**
 * Verbs that say only that two things are related, which a key or a value then settles. Those that may pick out some of
 * the related rows (cancel, fail, leave, win) are left out on purpose.
 */
export const RELATING_VERBS = `have has had having own hold held belong live reside work locate base situate come came
  make made produce write wrote written use take took taken play attend contain include offer provide associate relate
  correspond involve participate serve teach taught study go went gone get got receive give gave given place create
  share appear happen occur found operate run publish release carry feature stay compose affiliate process done assign`.split(
  /\s+/,
);

export const COUNT = words(
  "how many|number of|numbers of|total number of|count of|count|total count of|count the number of",
);

export const DISTINCT = words("distinct|different|unique|various|possible");

export const EACH = words("each|every|per|each of the|grouped by|group by|broken down by");

export const ALSO = words("and|,|, and|along with|together with|as well as|, as well as|plus");

export const NEGATION = words("not|no|never|without|not yet|except|excluding|other than|outside");

export const EVERYTHING = words("information|info|all details|all the details|all data|everything|all columns");

const HIGHEST = "highest|largest|greatest|biggest|maximum|max|maximal|top";
const LOWEST = "lowest|smallest|minimum|min|minimal|least|fewest";

export const AGGREGATE = either(
  cue("average|mean|avg", "avg"),
  cue("total|sum|total sum|combined", "sum"),
  cue(HIGHEST, "max"),
  cue(LOWEST, "min"),
);

/** Whether it asks for the high end. */
export const SUPERLATIVE = either(cue(`${HIGHEST}|most`, true), cue(LOWEST, false));

export const FREQUENT = words("common|commonly|frequent|frequently|often|popular|times|number of times");

export const COMPARISON = either(
  cue("more than|greater than|higher than|larger than|bigger than|above|over|exceeding|exceeds|exceed|>", ">"),
  cue("less than|fewer than|lower than|smaller than|below|under|<", "<"),
  cue("at least|no less than|no fewer than|greater than or equal to|>=", ">="),
  cue("at most|no more than|up to|less than or equal to|<=", "<="),
  cue("exactly|equal to|equals|equal|only|=", "="),
);

export const OR_BEYOND = either(
  cue("or more|or higher|or greater|or above|or later", ">="),
  cue("or less|or fewer|or lower|or below|or earlier", "<="),
);

export const IN_TIME = either(
  cue("after|later than", ">"),
  cue("before|earlier than|prior to", "<"),
  cue("since|on or after|in or after", ">="),
  cue("on or before|in or before", "<="),
);

export const TEXT_MATCH = either(
  cue("contain|contains|containing|include|includes|including", "anywhere"),
  cue("start with|starts with|starting with|begin with|begins with|beginning with", "start"),
  cue("end with|ends with|ending with|ending in|ends in", "end"),
);

export const SORTED = words("sorted|ordered|ranked|arranged|sort|order|in order|in the order");

/** Whether it descends. */
export const DIRECTION = either(
  cue(
    `ascending|increasing|alphabetical|alphabetic|alphabetically|lexicographic|lexicographical|from low to high|
    from lowest to highest|from smallest to largest|from least to greatest`,
    false,
  ),
  cue(
    `descending|decreasing|reverse alphabetical|reversed alphabetical|reversed lexicographical|from high to low|
    from highest to lowest|from largest to smallest|from greatest to least`,
    true,
  ),
);

/** An adjective that measures something: the words of the columns that would hold it, and which end it means. */
export interface Scale {
  readonly measures: readonly string[];
  readonly high: boolean;
  readonly comparative: string;
  readonly superlative: string;
}

export const SCALES: readonly Scale[] = [
  ...scale("age", ["older", "oldest|eldest"], ["younger", "youngest"]),
  ...scale("birth dob", ["younger", "youngest"], ["older", "oldest|eldest"]),
  ...scale("height", ["taller|higher", "tallest|highest"], ["shorter|lower", "shortest|lowest"]),
  ...scale("length duration minute second millisecond", ["longer", "longest"], ["shorter", "shortest"]),
  ...scale("weight", ["heavier", "heaviest"], ["lighter", "lightest"]),
  ...scale("price cost", ["more expensive", "most expensive"], ["cheaper", "cheapest|least expensive"]),
  ...scale("date year", ["more recent|newer", "most recent|latest|newest|most recently"], ["older", "earliest"]),
];

function scale(measures: string, high: [string, string], low: [string, string]): Scale[] {
  return [high, low].map(([comparative, superlative], index) => ({
    measures: measures.split(" "),
    high: index === 0,
    comparative,
    superlative,
  }));
}

const NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

export const NUMBER: Parser<number> = token(({ kind, text }) => {
  if (kind === "word") return NUMERALS.includes(text) ? NUMERALS.indexOf(text) : undefined;
  const value = /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : Number.NaN;
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;
});
