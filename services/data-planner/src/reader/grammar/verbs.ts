import { inflections } from "../link/word-forms.ts";
import { either, type Parser, words } from "./parser.ts";

const formsOf = (list: string): string[] =>
  list
    .trim()
    .split(/\s+/)
    .flatMap((phrase) => {
      const [verb = "", ...particles] = phrase.split("-");
      return inflections(verb).map((form) => [form, ...particles].join(" "));
    });

/** Any form of these verbs. A hyphen joins a verb to its particle. */
export const verbs = (list: string): Parser<string> => words(formsOf(list).join("|"));

/**
 * Verbs that say only that two things are related, so that a key or a value decides how. Verbs that may select some of
 * the related rows (cancel, fail, leave, win) are left out on purpose.
 */
export const RELATING = either(
  verbs(`have has had own hold belong live reside work locate base situate come come-in come-from make produce write take take-on
    take-place play contain include offer provide associate correspond involve participate teach study go get give place
    create appear happen occur found operate carry feature stay compose affiliate build file raise log represent perform conduct
    originate refer relate link connect direct design supply sit see need require drive fly bring bring-in generate look-after
    look-for deal-with manage cover support treat affect cause keep exist reach put grow speak sing climb lead meet know
    visit put-up put-in set-up sign-up enter stock ask-for ask want come-through go-through do`),
  words(
    "down as|listed|recorded|marked|flagged|classed|classified|rated|named|called|titled|labelled|labeled|added|set|set to",
  ),
);

/** Verbs that relate two things, but name a state where they have no object: "used cars", "which were sent". */
export const STATIVE =
  verbs(`open use attend serve publish release run process done assign handle employ enroll register
  submit book host store receive send issue report notify schedule allocate hire start launch request`);
