import type { Trade } from "../grammar/clause.ts";
import { root } from "../link/word-forms.ts";
import {
  type AggregateFunction,
  entitiesTested,
  entityOf,
  fieldTerm,
  isAttribute,
  isMeasure,
  type Reading,
  type Scored,
  same,
  type Term,
  unique,
} from "../reading.ts";
import {
  datesOf,
  distinctShare,
  type Entity,
  type Field,
  holdsYears,
  isAdditive,
  isDated,
  isKey,
  isLabel,
  isMoney,
  isNumeric,
  isOrdered,
  isOwnKey,
  isPeople,
  isReference,
  isText,
  moneyFieldOf,
} from "../schema.ts";
import { conditionsOf, type Outline } from "./outline.ts";
import { PENALTY } from "./penalties.ts";
import { identified } from "./restrict.ts";
import { type Step, scored } from "./step.ts";

/**
 * Chooses the answer's columns: those that the message asks for, or else those implied by its question word or the last
 * answer.
 */
export const chooseColumns: Step = (reading, outline) => {
  const { has, trade } = outline;
  const asked = askedFor(outline);
  const namesNoColumn = asked.every(({ kind }) => kind === "things");
  const isOfTrade = asked.length === 0 || asked.some(({ kind }) => kind === "count");
  if (trade && isOfTrade && !has.has("who") && !has.has("when")) return traded(reading, trade, outline);
  if (has.has("everything") && !namesNoColumn) return [];
  if (outline.countsThem) return counted(reading, outline);
  if (outline.fn)
    return asked.length === 0 && !has.has("which") && !has.has("who") ? aggregated(reading, outline.fn) : [];
  if (namesNoColumn && (has.has("when") || has.has("howMuch"))) return impliedColumn(reading, outline);
  if (asked.length === 0) return impliedThings(reading, outline);
  if (has.has("when") && !asked.some((term) => "field" in term && (isDated(term.field) || holdsYears(term.field))))
    return [];
  const kept = has.has("also") && !asked.some(isMeasure) ? reading.show : [];
  const isOfPeople = asked.some((term) => term.kind !== "field" || isText(term.field) || isKey(term.field));
  const isList = listsValues(asked, reading, outline);
  // "List the branches" more likely means a table of that name than the values of a column.
  const isOfValues = isList && !has.has("distinct") && !has.has("which") && !outline.asksWhichValues;
  const show = unique([...kept, ...withImpliedSum(asked, reading, outline)]);
  return scored(
    { ...reading, show, distinct: isList || (kept.length > 0 && reading.distinct) },
    (has.has("who") && !isOfPeople ? PENALTY.unlikely : 0) + (isOfValues ? 2 * PENALTY.slight : 0),
  );
};

const sumOf = (field: Field): Term => ({ kind: "aggregate", fn: "sum", field });

/**
 * Chooses the columns for a verb of buying or selling. "How many lamps did we sell" sums the quantity, and "what did
 * they buy" lists the goods with their quantities.
 */
function traded(reading: Reading, { quantity, goods }: Trade, { show, has, countsThem }: Outline): Scored<Reading>[] {
  const isGoods = (term: Term): boolean =>
    term.kind === "count" && [goods, quantity.entity].includes(term.entity) && !has.has("distinct");
  if (show.length > 0)
    return scored({ ...reading, show: show.map((term) => (isGoods(term) ? sumOf(quantity) : term)) });
  if (countsThem) return scored({ ...reading, show: [sumOf(quantity)] });
  if (!goods || has.has("howMuch")) return [];
  return scored({ ...reading, subject: goods, show: [{ kind: "things", entity: goods }, sumOf(quantity)] });
}

/** Applies a bare aggregate, as in "and the average?", to the one numeric column of the last answer. */
function aggregated(reading: Reading, fn: AggregateFunction): Scored<Reading>[] {
  if (fn === "sum" && reading.groupBy.length > 0) {
    const show = reading.show.filter(isMeasure);
    const addsUp = show.length > 0 && show.every((term) => term.kind === "count" || same(term, { ...term, fn }));
    return addsUp && !reading.top && reading.having.length === 0
      ? scored({ ...reading, show, groupBy: [], order: [] })
      : [];
  }
  const [field = moneyFieldOf(reading.subject), ...others] = unique(
    reading.show.flatMap((term) => ("field" in term && isNumeric(term.field) ? [term.field] : [])),
  );
  const isRanking = (reading.groupBy.length > 0 || reading.top !== undefined) && (fn === "min" || fn === "max");
  if (!field || others.length > 0 || isRanking) return [];
  return scored({ ...reading, show: [{ kind: "aggregate", fn, field }], order: [] });
}

/**
 * Chooses the column that a question word implies: a date for "when", money for "how much". With a verb in the question
 * this is less certain, since it may imply another column.
 */
function impliedColumn(reading: Reading, outline: Outline): Scored<Reading>[] {
  const { has, ranks, subject = reading.subject } = outline;
  // In "how much has Ada paid", the money is in the table that "paid" tests.
  const owners = [subject, ...outline.things, ...conditionsOf(outline).flatMap(entitiesTested)];
  const payer = owners.find(({ fields }) => fields.some(isMoney)) ?? subject;
  const fields = has.has("when") ? datesOf(subject) : payer.fields.filter(isMoney);
  const isPlain = outline.verbs.every((verb) => /^ha(?:ve|s|d)$/.test(verb)) && !(has.has("when") && isPeople(subject));
  return fields.flatMap((field) => {
    const isSure =
      isPlain || ranks.some(({ clause }) => clause.kind === "extreme" && same(clause.by, fieldTerm(field)));
    const show = [isAdditive(field) && ranks.length === 0 ? sumOf(field) : fieldTerm(field)];
    return scored({ ...reading, show }, isSure ? PENALTY.slight : PENALTY.secondChoice);
  });
}

/**
 * Chooses what to show when nothing is asked for: the people that "who" means, the last answer's columns, or the rows.
 */
function impliedThings(reading: Reading, outline: Outline): Scored<Reading>[] {
  const { has } = outline;
  const { subject, show } = reading;
  const rows = { ...reading, show: [{ kind: "things", entity: subject, inFull: outline.ranks.length === 0 }] } as const;
  if (has.has("everything")) return scored(rows);
  // "Who trains Ada?" asks for other people, by the key that its verb names.
  const namesRole =
    conditionsOf(outline).some((each) => identified(each) === subject) && outline.mentioned.some(isReference);
  const people =
    has.has("who") && (namesRole || ![subject, ...show.map(entityOf)].some(isPeople))
      ? peopleNear(subject).filter((each) => !conditionsOf(outline).some((one) => identified(one) === each))
      : [];
  // If a row refers to several people, pick the one in the role that is named: "who is it assigned to?" asks for the
  // assignee.
  const inRole = people.filter((each) =>
    subject.links.some(
      ({ parent, on }) =>
        parent === each && outline.verbs.some((verb) => on[0]?.child.words[0]?.startsWith(root(verb))),
    ),
  );
  if (people.length > 0)
    return (inRole.length > 0 ? inRole : people).flatMap((entity) =>
      scored({ ...reading, show: [{ kind: "things", entity }], subject: entity, related: [subject] }),
    );
  if (show.length > 0) return scored({ ...reading, distinct: reading.distinct || has.has("distinct") });
  // "What happened to loan 7?" names things, and does not ask for them.
  const asksForOther =
    outline.things.length > 0 &&
    !outline.refersTo &&
    !has.has("who") &&
    outline.each.length + outline.ranks.length === 0;
  return asksForOther && !has.has("share") && !has.has("rate") ? [] : scored(rows);
}

/** Sums an amount where the wording implies it: "revenue in May" is one sum. */
function withImpliedSum(asked: readonly Term[], reading: Reading, outline: Outline): readonly Term[] {
  const [only, ...others] = asked;
  const isFirst = reading.show.length === 0 || reading.show.every(isMeasure);
  // "Repair costs this year" names its table only as a part of the column's name.
  const isTimed = !outline.subject && conditionsOf(outline).some(({ kind }) => kind === "during");
  const things = outline.things.filter((each) => !(isTimed && only && each === entityOf(only)));
  if (others.length > 0 || !isFirst || things.length + outline.ranks.length > 0 || outline.has.has("distinct"))
    return asked;
  if (only?.kind === "field" && isAdditive(only.field) && !outline.by.some(({ sorts }) => sorts))
    return [sumOf(only.field)];
  // "How much did Ada charge in May" adds up the prices of that month's rows.
  const isOverTime = isTimed && outline.has.has("howMuch");
  if (isOverTime && only?.kind === "field" && isMoney(only.field) && only.field.entity.labels.length === 0)
    return [sumOf(only.field)];
  const held = only?.kind === "count" && heldAmount(reading, outline);
  return held ? [held] : asked;
}

/** For named things, "how many are in stock" asks for the sum of the stock, and not for how many have any. */
function heldAmount({ where }: Reading, outline: Outline): Term | undefined {
  const held = conditionsOf(outline).find((each) => each.kind === "compare" && each.op === ">" && each.value === 0);
  return held?.kind === "compare" && [...where, ...conditionsOf(outline)].some(identified)
    ? sumOf(held.field)
    : undefined;
}

/** Replaces a sum over a single row by the column itself. */
export const withoutSumOfOne: Step = (reading) => {
  const [only, ...others] = reading.show;
  if (only?.kind !== "aggregate" || only.fn !== "sum" || others.length + reading.groupBy.length > 0)
    return scored(reading);
  const isOneRow = reading.where.some(
    (each) =>
      each.kind === "is" && each.values.length === 1 && isOwnKey(each.field) && each.field.entity === only.field.entity,
  );
  return scored(isOneRow ? { ...reading, show: [fieldTerm(only.field)] } : reading);
};

/**
 * The terms that the message asks for. A table that is only named is shown with all its columns, unless its rows are
 * picked out or its columns are named.
 */
function askedFor({ show, has, ranks }: Outline): Term[] {
  const hasColumnsOf = (entity: Entity, from: number): boolean =>
    show
      .slice(from)
      .some(
        (term) =>
          term.kind === "field" && term.field.entity === entity && (isLabel(term.field) || isOwnKey(term.field)),
      );
  // "The different products" are those of different names.
  const [only] = show;
  if (
    has.has("distinct") &&
    show.length === 1 &&
    only?.kind === "things" &&
    only.entity.labels.length === 1 &&
    !isPeople(only.entity)
  )
    return only.entity.labels.map(fieldTerm);
  const inFull = has.has("everything") || (show.length === 1 && ranks.length === 0);
  return show.flatMap((term, at): Term[] =>
    term.kind !== "things" ? [term] : hasColumnsOf(term.entity, at) && !inFull ? [] : [{ ...term, inFull }],
  );
}

/**
 * Whether the message asks for a column's distinct values, as "show all genres" does. "The genres of books" asks for
 * one for each row.
 */
function listsValues(asked: readonly Term[], reading: Reading, outline: Outline): boolean {
  const [only] = asked;
  if (outline.has.has("distinct")) return asked.every(({ kind }) => kind === "field");
  const isAlone = asked.length === 1 && outline.by.length + outline.each.length + outline.ranks.length === 0;
  const isOfOthers =
    outline.subject || outline.refersTo || (conditionsOf(outline).length > 0 && !outline.has.has("which"));
  // "What town is Ada in?" is about her row, which a follow-up may go on with.
  const isOfMany =
    outline.asksWhichValues &&
    ![...reading.where, ...conditionsOf(outline)].some((each) => only && identified(each) === entityOf(only)) &&
    !reading.top;
  return (
    isAlone &&
    (!isOfOthers || isOfMany === true) &&
    only?.kind === "field" &&
    !isLabel(only.field) &&
    distinctShare(only.field) <= (isOrdered(only.field) ? 0.25 : 0.99) &&
    !isAdditive(only.field)
  );
}

/** Turns a bare "how many is that?" into a count of the last answer's rows. */
const counted: Step = (reading, outline) => {
  const { show } = outline;
  const [only] = reading.groupBy.length > 0 ? reading.groupBy : reading.show;
  const count = { kind: "count", entity: reading.subject } as const;
  const attributes = show.filter(
    (term) => isAttribute(term) && !(term.kind === "things" && term.entity === reading.subject),
  );
  if (show.some(isMeasure)) return show.some(({ kind }) => kind === "count") ? scored({ ...reading, show }) : [];
  const plain = { ...reading, distinct: false, order: [], skip: 0 };
  if ((reading.distinct || outline.has.has("distinct")) && only?.kind === "field" && show.length === 0)
    return scored({ ...plain, show: [{ kind: "aggregate", fn: "distinct", field: only.field }] });
  return scored({ ...plain, show: [...attributes, heldAmount(reading, outline) ?? count] });
};

/** The people that "who" may ask for, by how few keys lead to them. */
function peopleNear(entity: Entity): Entity[] {
  const seen = new Set([entity]);
  for (let ring = [entity]; ring.length > 0; ) {
    ring = [...new Set(ring.flatMap(({ links }) => links.flatMap(({ child, parent }) => [child, parent])))].filter(
      (each) => !seen.has(each),
    );
    if (ring.some(isPeople)) return ring.filter(isPeople);
    for (const each of ring) seen.add(each);
  }
  return [];
}
