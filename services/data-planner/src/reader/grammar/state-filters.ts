import { isParticiple, root } from "../link/word-forms.ts";
import { not } from "../reading.ts";
import { type Field, flagValues, isDated, isLabel, isOwnKey, isQuantity, isReference } from "../schema.ts";
import { bare, type Filter, filter, negated } from "./clause.ts";
import { compare } from "./column-tests.ts";
import { field, implied } from "./nouns.ts";
import { after, andThen, either, map, notBefore, type Parser, penalized, token, where, words } from "./parser.ts";
import { span } from "./periods.ts";

const nullable = where(field, (each) => !isOwnKey(each) && !isLabel(each) && each.column.type !== "boolean");

export const presence: Parser<Filter> = either(
  penalized(
    0.35,
    map(
      after(
        words("have a|has a|have an|has an|with a|with an"),
        where(nullable, ({ column }) => Boolean(column.profile?.nulls)),
      ),
      (of) => filter({ kind: "present", field: of }),
    ),
  ),
  penalized(
    0.2,
    map(
      after(
        words("no|without|without a|without an|missing|missing a|missing an"),
        where(nullable, (of) => !isQuantity(of) || Boolean(of.column.profile?.nulls)),
      ),
      (of) => filter(not({ kind: "present", field: of })),
    ),
  ),
);

/** Parses a negated word, and yields its base: "paid" for "unpaid", "active" for "inactive". */
const opposite = token(({ word }) => /^(?:un|in)(.{4,})/.exec(word)?.[1]);

/** Parses a word such as "active" or "inactive" as a test of a boolean column. */
export const flag: Parser<Filter> = (input, at) => {
  const holding = (answer: "yes" | "no") => (of: Field) => {
    const values = flagValues(of);
    return values && bare(filter(compare(of, "=", values[answer])));
  };
  const denied = andThen(opposite, (word) => implied((each) => each.words.at(-1) === word));
  return either(map(field, holding("yes")), map(denied, holding("no")))(input, at);
};

/**
 * Parses "paid" or "unassigned" as a null test of a date or a reference that is filled in when that happens. It does
 * not apply if the table also has the word as a status, since the two may disagree.
 */
export const happened: Parser<Filter> = andThen(
  either(
    token(({ word }) => ({ word, isDone: true })),
    map(opposite, (word) => ({ word, isDone: false })),
  ),
  ({ word, isDone }) => {
    if (!isParticiple(word)) return either();
    const isStatus = ({ column }: Field): boolean =>
      column.profile?.values.some(({ value }) => String(value).toLowerCase() === word) ?? false;
    const records = (of: Field): boolean =>
      Boolean(of.column.profile?.nulls) &&
      (isDated(of) || isReference(of) || of.words.at(-1) === "to") &&
      of.words.some((part) => [root(word), `${root(word)}e`].includes(root(part))) &&
      !of.entity.fields.some(isStatus);
    return map(notBefore(implied(records), either(span, words("to|by"))), (of) => {
      const found = bare(filter({ kind: "present", field: of }));
      return isDone ? found : negated(found);
    });
  },
);
