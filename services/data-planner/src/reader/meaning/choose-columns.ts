import { entitiesTested, fieldTerm, isAttribute, isMeasure, type Reading, type Term, unique } from "../reading.ts";
import {
  datesOf,
  distinctShare,
  type Entity,
  isAdditive,
  isLabel,
  isMoney,
  isNumeric,
  isOrdered,
  isOwnKey,
  isPeople,
} from "../schema.ts";
import { DOUBT } from "./doubts.ts";
import { conditionsOf, type Outline } from "./outline.ts";
import { type Step, scored } from "./step.ts";

/** Settles what the answer shows: what the message asks for, and otherwise what its question word or the last answer does. */
export const chooseColumns: Step = (reading, outline) => {
  const { has, trade, fn } = outline;
  const showing = (terms: readonly Term[]): Reading => ({ ...reading, show: unique(terms) });
  const asked = askedFor(outline);
  const namesNoColumn = asked.every(({ kind }) => kind === "things");
  if (
    trade &&
    (asked.length === 0 || asked.some(({ kind }) => kind === "count")) &&
    !has.has("who") &&
    !has.has("when")
  ) {
    const sold = { kind: "aggregate", fn: "sum", field: trade.quantity } as const;
    const isGoods = (term: Term): boolean =>
      term.kind === "count" && [trade.goods, trade.quantity.entity].includes(term.entity) && !has.has("distinct");
    if (asked.length > 0) return scored(showing(asked.map((term) => (isGoods(term) ? sold : term))));
    if (has.has("howMuch")) return [];
    if (outline.countsThem) return scored(showing([sold]));
    return trade.goods
      ? scored({ ...showing([{ kind: "things", entity: trade.goods }, sold]), subject: trade.goods })
      : [];
  }
  if (has.has("everything") && !namesNoColumn) return [];
  if (outline.countsThem) return counted(reading, outline);
  if (fn) {
    const fields = unique(
      reading.show.flatMap((term) => ("field" in term && isNumeric(term.field) ? [term.field] : [])),
    );
    const [field] = fields;
    return field && fields.length === 1 && asked.length === 0
      ? scored({ ...showing([{ kind: "aggregate", fn, field }]), order: [] })
      : [];
  }
  if (namesNoColumn && (has.has("when") || has.has("howMuch"))) {
    const entity = outline.subject ?? reading.subject;
    const fields = has.has("when") ? datesOf(entity) : entity.fields.filter(isMoney);
    const isNamed = conditionsOf(outline).length + outline.ranks.length + reading.where.length > 0 && !has.has("verb");
    return fields.flatMap((field) =>
      scored(
        showing([fieldTerm(field)]),
        isNamed && !(has.has("when") && isPeople(entity)) ? DOUBT.slight : DOUBT.secondChoice,
      ),
    );
  }
  if (asked.length > 0) {
    const kept = has.has("also") && !asked.some(isMeasure) ? reading.show : [];
    return scored({ ...showing([...kept, ...asked]), distinct: listsValues(asked, outline) });
  }
  if (has.has("everything")) return scored(showing([{ kind: "things", entity: reading.subject, inFull: true }]));
  if (reading.show.length > 0) return scored({ ...reading, distinct: reading.distinct || has.has("distinct") });
  // "What happened to loan 7?" names things, and does not ask for them.
  if (
    outline.things.length > 0 &&
    !has.has("who") &&
    outline.each.length === 0 &&
    !has.has("share") &&
    !has.has("rate")
  )
    return [];
  if (has.has("who") && !isPeople(reading.subject))
    return peopleNear(reading.subject).flatMap((entity) =>
      scored({ ...showing([{ kind: "things", entity }]), subject: entity, related: [reading.subject] }),
    );
  return scored(showing([{ kind: "things", entity: reading.subject, inFull: outline.ranks.length === 0 }]));
};

/** Things that are only named are shown in full. Those that are picked out, or whose columns are named, are not. */
function askedFor({ show, has, ranks }: Outline): Term[] {
  const hasColumnsOf = (entity: Entity): boolean =>
    show.some(
      (term) => term.kind === "field" && term.field.entity === entity && (isLabel(term.field) || isOwnKey(term.field)),
    );
  const inFull = has.has("everything") || (show.length === 1 && ranks.length === 0);
  return show.flatMap((term): Term[] =>
    term.kind !== "things" ? [term] : hasColumnsOf(term.entity) && !inFull ? [] : [{ ...term, inFull }],
  );
}

/** "Show all genres" asks for a column's values, where "the genres of books" asks for one of each row. */
function listsValues(asked: readonly Term[], outline: Outline): boolean {
  const [only] = asked;
  if (outline.has.has("distinct")) return asked.every(({ kind }) => kind === "field");
  const isAlone =
    asked.length === 1 &&
    !outline.subject &&
    !outline.refersTo &&
    outline.by.length + outline.each.length + outline.ranks.length === 0;
  const isOfOthers = conditionsOf(outline).flatMap(entitiesTested).length > 0 && !outline.has.has("which");
  return (
    isAlone &&
    !isOfOthers &&
    only?.kind === "field" &&
    !isLabel(only.field) &&
    distinctShare(only.field) <= (isOrdered(only.field) ? 0.25 : 0.99) &&
    !isAdditive(only.field)
  );
}

/** "How many is that?" counts the rows of the last answer. */
const counted: Step = (reading, { show }) => {
  const [only] = reading.groupBy.length > 0 ? reading.groupBy : reading.show;
  const count = { kind: "count", entity: reading.subject } as const;
  const attributes = show.filter(
    (term) => isAttribute(term) && !(term.kind === "things" && term.entity === reading.subject),
  );
  if (show.some(isMeasure)) return show.some(({ kind }) => kind === "count") ? scored({ ...reading, show }) : [];
  const plain = { ...reading, distinct: false, order: [], skip: 0 };
  if (reading.distinct && only?.kind === "field" && show.length === 0)
    return scored({ ...plain, show: [{ kind: "aggregate", fn: "distinct", field: only.field }] });
  return scored({ ...plain, show: [...attributes, count] });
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
