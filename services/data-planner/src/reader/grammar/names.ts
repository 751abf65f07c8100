/** Parsers for the words that name a table or a column. */

import { isStopWord, type Token, wordClass } from "@weir/search";
import { isPercentage } from "../amounts.ts";
import { costOf } from "../guesses.ts";
import type { Naming } from "../link/find-names.ts";
import type { Linked } from "../link/link-question.ts";
import { covers, type Mention } from "../link/mention.ts";
import { isParticiple, partsOf } from "../link/word-forms.ts";
import { type Entity, type Field, isDated, isLabel, isQuantity, isText, type Link } from "../schema.ts";
import { DETERMINER, DISTINCT, PAUSE, POSSESSIVE } from "./lexicon.ts";
import {
  after,
  andThen,
  assume,
  before,
  either,
  guessing,
  map,
  memoized,
  mention,
  onlyBefore,
  optional,
  type Parser,
  sequence,
  upTo,
  where,
  words,
} from "./parser.ts";
import type { Column, Table } from "./phrase.ts";
import { RELATING, STATIVE } from "./verbs.ts";

/** A name that costs less than this is surely meant, unless its word is needed for something else. */
const SURE_COST = 0.14;
const SURE_VERB_COST = 0.36;

const COMMON_VERB = either(RELATING, STATIVE);

export const determiners = memoized(upTo(2, either(DETERMINER, POSSESSIVE)));

/** Whether a table is in the conversation, or the question names it or one of its values. */
function isEvoked({ names, values, known }: Linked, entity: Entity): boolean {
  return (
    known.includes(entity) ||
    names.some(
      ({ value }) => (value.kind === "table" ? value.entity : !isDated(value.field) && value.field.entity) === entity,
    ) ||
    values.some(({ value }) => value.field.entity === entity)
  );
}

/** Whether a name is a common verb that only happens to be in the name of an unrelated table's column. */
function isStrayVerb(input: Linked, { value, start, end }: Mention<Naming>): boolean {
  const isCommon = COMMON_VERB(input, start).some((verb) => verb.end >= end);
  return (
    value.kind === "column" &&
    value.form === "verb" &&
    isCommon &&
    !isEvoked(input, value.field.entity) &&
    input.scope.some((entity) => isEvoked(input, entity)) &&
    isDated(value.field)
  );
}

/**
 * Whether a name is really the verb of a command, as in "cancel order 7". It is not if it has a subject ("did we
 * cancel"), or is part of a figure's name ("refund rate").
 */
function isCommand({ tokens, names }: Linked, { value, start, end, guesses }: Mention<Naming>): boolean {
  const word = tokens[start]?.word ?? "";
  const isOfVerb =
    value.kind === "value" ? partsOf(String(value.value)).some(isParticiple) : guesses.includes("inflected");
  const isBare = guesses.length > 0 && !isParticiple(word) && !/(?:s|ing|ion|ment|al)$/.test(word);
  if (!isOfVerb || !isBare) return false;
  const [lead = "", next] = [tokens[start - 1]?.word, tokens[end]];
  if (value.form === "verb") return /^(?:i|you)$/.test(lead) && !tokens.some((token) => token.word === "did");
  const hasObject =
    /^(?:article|pronoun|quantifier|demonstrative)$/.test(wordClass(next?.word ?? "") ?? "") ||
    /^(?:number|id|percent|code|symbol)$/.test(next?.kind ?? "") ||
    names.some((name) => name.start === end && name.value.kind === "table");
  return hasObject && /^(?:|please|and|then|not|,)$/.test(lead);
}

export const naming: Parser<Naming> = memoized((input, at) =>
  input.names.filter((name) => name.start === at && !isStrayVerb(input, name) && !isCommand(input, name)),
);

/** The foreign key that a column such as `assignee_id` holds. People mean the row that it refers to, and not the id. */
function linkOf(field: Field): Link | undefined {
  const link = field.entity.links.find(({ on }) => on.length === 1 && on[0]?.child === field);
  return link?.parent !== field.entity && /^(?:id|to|by)$/.test(field.words.at(-1) ?? "") ? link : undefined;
}

const isId = ({ word }: Token): boolean => /id'?s?$|^numbers?$/.test(word);

export const table: Parser<Table> = memoized((input, at) =>
  naming(input, at).flatMap(({ value: named, end, guesses }) => {
    const { form } = named;
    const link = named.kind === "column" && !input.tokens.slice(at, end).some(isId) ? linkOf(named.field) : undefined;
    if (named.kind === "table")
      return named.isNegated ? [] : [{ value: { kind: "table", entity: named.entity, form }, end, guesses }];
    const isParentNamed = naming(input, at).some(
      (other) =>
        other.end === end &&
        other.value.kind === "table" &&
        other.value.entity === link?.parent &&
        costOf(other) <= costOf({ guesses }),
    );
    return link && !isParentNamed && !named.isNegated
      ? [{ value: { kind: "table", entity: link.parent, form, through: link.on[0]?.child }, end, guesses }]
      : [];
  }),
);

export const entity: Parser<Entity> = map(table, ({ entity: named, form }) => (form === "verb" ? undefined : named));

const plainColumn: Parser<Column> = memoized((input, at) =>
  naming(input, at).flatMap(({ value: named, end, guesses }) => {
    if (
      named.kind !== "column" ||
      named.isNegated ||
      (linkOf(named.field) && !input.tokens.slice(end - 1, end).some(isId))
    )
      return [];
    const isTableToo = table(input, at).some((other) => other.end === end && costOf(other) <= costOf({ guesses }));
    const isOwnName = isLabel(named.field) && guesses.length === 0;
    const value: Column = { kind: "column", fields: [named.field], form: named.form };
    return [
      { value, end, guesses: isTableToo ? [...guesses, isOwnName ? "secondChoice" : "columnForTable"] : guesses },
    ];
  }),
);

const columnThat = (accept: (field: Field) => boolean): Parser<Column> =>
  where(plainColumn, ({ fields }) => accept(fields[0]));

/** Parses "name" or "full name", for a table that stores the name in two columns, or calls it a full name. */
const fullName: Parser<Column> = after(
  either(
    guessing("slight", words("name|names")),
    words("full name|full names|first and last name|first and last names"),
  ),
  assume(({ scope }) =>
    scope.flatMap(({ labels: [first, ...others] }): Column[] =>
      first && (others.length > 0 || /^(?:full|display) name$/.test(first.words.join(" ")))
        ? [{ kind: "column", fields: [first, ...others], form: "singular" }]
        : [],
    ),
  ),
);

/** A column, with the words that people put around one: "email address", "kind of engine". */
export const column: Parser<Column> = memoized(
  either(
    plainColumn,
    fullName,
    map(
      guessing("slight", before(columnThat(isDated), words("date|dates"))),
      (found): Column => ({ ...found, form: "singular" }),
    ),
    guessing(
      "generic",
      before(
        columnThat(isQuantity),
        words("value|values|amount|amounts|number|numbers|level|levels|size|score|scores|figure|figures"),
      ),
    ),
    guessing(
      "generic",
      before(
        columnThat(isText),
        either(
          words("name|names|title|titles|type|types|number|numbers|address|addresses"),
          onlyBefore(words("no"), either(PAUSE, words("for|of"))),
        ),
      ),
    ),
    guessing("generic", before(columnThat(isPercentage), words("rate|rates"))),
    guessing("generic", after(words("amount of|value of"), columnThat(isQuantity))),
    guessing(
      "generic",
      andThen(
        sequence(words("name of|names of|kinds of|types of|kind of|type of|sort of"), determiners, optional(DISTINCT)),
        ([noun]) => columnThat((each) => isText(each) && (noun.startsWith("name") || !isLabel(each))),
      ),
    ),
  ),
);

export const field: Parser<Field> = memoized(
  map(column, ({ fields }) => (fields.length === 1 ? fields[0] : undefined)),
);

/** Yields each field in scope that `accept` allows, and consumes nothing. It is for words that imply a field. */
export const implied = (accept: (field: Field) => boolean): Parser<Field> =>
  assume(({ scope }) => scope.flatMap(({ fields }) => fields.filter(accept)));

export const metric: Parser<{ entity: Entity; name: string }> = (input, at) =>
  map(
    mention(({ metrics }) => metrics),
    ({ table: id, name }) => {
      const owner = input.schema.entities.find((each) => each.id === id);
      return owner && { entity: owner, name };
    },
  )(input, at);

/** Whether a date column is only named through a synonym, as `created_on` is by "filed". */
const isLooseEvent = ({ value, guesses }: Mention<Naming>): boolean =>
  value.kind === "column" && isDated(value.field) && guesses.includes("synonym");

/**
 * Adds a guess to a match whose word is also a name in the catalog ("order", "release", "records"), or a part of one.
 * With `mayOpen`, a message's first word is spared, as in "order them by age".
 */
export function unlessNamed<T>(parser: Parser<T>, mayOpen = true): Parser<T> {
  return (input, at) =>
    parser(input, at).map((match) => {
      const head = input.tokens.findIndex(({ word }, index) => index >= at && index < match.end && !isStopWord(word));
      const spans = (name: Mention<unknown>): boolean =>
        covers(name, head) && name.end >= match.end && name.start <= head && (name.start <= at || name.end > match.end);
      const isSure = (name: Mention<Naming>): boolean =>
        costOf(name) < (name.value.form === "verb" ? SURE_VERB_COST : SURE_COST) &&
        !isStrayVerb(input, name) &&
        !isCommand(input, name);
      const isNamed =
        input.values.some((value) => spans(value) && costOf(value) < SURE_VERB_COST) ||
        ((at > 0 || !mayOpen) && input.names.some((name) => spans(name) && isSure(name) && !isLooseEvent(name)));
      return isNamed ? { ...match, guesses: [...match.guesses, "shadowed"] } : match;
    });
}

/** Adds a guess to a word that implies a column, if it is also in a column's name. */
export function unlessColumn<T>(parser: Parser<T>): Parser<T> {
  return (input, at) => {
    const isNamed = input.names.some(
      (name) => name.start === at && name.value.kind !== "table" && !name.guesses.includes("synonym"),
    );
    return (isNamed ? guessing("secondChoice", parser) : parser)(input, at);
  };
}
