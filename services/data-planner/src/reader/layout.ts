import { grainOf, isToOne, pathBetween } from "./join-tree.ts";
import {
  type Attribute,
  type Condition,
  entitiesTested,
  entityOf,
  fieldTerm,
  isGrouped,
  isMeasure,
  type Measure,
  type Reading,
  type Term,
  termsOf,
  unique,
} from "./reading.ts";
import { captionOf, type Entity, type Field, isKey, isText, type Link } from "./schema.ts";

/** One column of an answer. */
export type Column = Exclude<Term, { readonly kind: "things" }>;

/** The shape of a reading's answer: which table its rows come from, and which columns it has. */
export interface Layout {
  /** The table that has one row for each row that is shown or added up. */
  readonly grain: Entity;
  readonly columns: readonly Column[];
  /** The columns that tell the answer's rows apart, whether or not it shows them. */
  readonly identity: readonly Field[];
  /** The table of which each row of the answer is one row, if there is one. */
  readonly rowEntity: Entity | undefined;
  /** The table whose rows are kept even with a count of zero, since the question is about low counts. */
  readonly evenIfEmpty: Entity | undefined;
}

/**
 * The layout of a reading's answer. Undefined if no single query can give it, as when a join would count a row twice.
 */
export function layoutOf(reading: Reading): Layout | undefined {
  const { subject, links, groupBy } = reading;
  const terms = termsOf(reading);
  const grain = grainOf([subject, ...terms.map(entityOf)], links);
  if (!grain || !terms.filter(isMeasure).every((measure) => countsOnce(measure, grain, reading))) return undefined;
  if (!reading.where.every((condition) => isInOnePlace(condition, grain, reading))) return undefined;
  // Refuse aggregates of two tables, since the join would make each count only the rows that match the other's.
  if (groupBy.length === 0 && new Set(reading.show.filter(isMeasure).map(entityOf)).size > 1) return undefined;
  const [group] = groupBy;
  if (groupBy.some((each) => each.kind === "things" && each.entity.key.length === 0)) return undefined;
  const columns = columnsOf(reading);
  const things = groupBy.length === 1 && group?.kind === "things" ? group.entity : undefined;
  if (isGrouped(reading)) {
    const identity = groupBy.some(({ kind }) => kind === "period") ? [] : groupBy.flatMap(fieldsOf);
    return {
      grain,
      columns,
      identity,
      rowEntity: things,
      evenIfEmpty: wantsLowCounts(reading) && things !== grain ? things : undefined,
    };
  }
  const shown = columns.flatMap((column) => (column.kind === "field" ? [column.field] : []));
  const rowEntity = reading.distinct ? undefined : grain;
  return { grain, columns, identity: rowEntity?.key ?? shown, rowEntity, evenIfEmpty: undefined };
}

/** The columns that identify an attribute's value. */
export const fieldsOf = (attribute: Attribute): readonly Field[] =>
  attribute.kind === "things" ? attribute.entity.key : [attribute.field];

/** The foreign keys by which the rows that are added up refer to the things that they are grouped by. */
export function groupReferences({ groupBy, links }: Reading, grain: Entity): Link["on"] {
  return groupBy.flatMap((each) => {
    const step = each.kind === "things" ? pathBetween(grain, each.entity, links).at(-1) : undefined;
    return step && step.to === step.link.parent ? step.link.on : [];
  });
}

function countsOnce(measure: Measure, grain: Entity, { links, subject }: Reading): boolean {
  const entity = entityOf(measure);
  if (measure.kind === "share" && !measure.of.flatMap(entitiesTested).every((each) => isToOne(grain, each, links)))
    return false;
  if (isToOne(entity, grain, links)) return true;
  if (measure.kind === "count") return entity.key.length === 1;
  // A sum must not count repeated rows. An average may if the grain is the subject: "the average age of players"
  // weights each person by their rows as a player.
  return measure.kind === "aggregate" && measure.fn !== "sum" && (measure.fn !== "avg" || grain === subject);
}

/** A condition is tested in the query's own rows, or in those of one branch of its tree. */
function isInOnePlace(condition: Condition, grain: Entity, { links }: Reading): boolean {
  const places = entitiesTested(condition).map(
    (entity) => pathBetween(grain, entity, links).findLast(({ fansOut }) => fansOut)?.to,
  );
  return new Set(places).size <= 1;
}

function wantsLowCounts({ having, top }: Reading): boolean {
  const admitsNone = having.some(
    ({ measure, op, value }) => measure.kind === "count" && (op.startsWith("<") || value === 0),
  );
  return admitsNone || top?.countsZero === true;
}

/**
 * The answer's columns: groups that were not asked for by name, then what was asked for, then the values that it is
 * ranked by.
 */
function columnsOf(reading: Reading): Column[] {
  const { show, groupBy, having, order, top } = reading;
  const isShown = (each: Attribute): boolean =>
    each.kind === "things" && show.some((term) => !isMeasure(term) && entityOf(term) === each.entity);
  const groups = [...groupBy, ...(top?.within ?? [])].filter(
    (each) =>
      !isShown(each) &&
      !show.some((term) => term.kind === "field" && each.kind === "field" && term.field === each.field),
  );
  const terms = [
    ...groups,
    ...show,
    ...namesBeside(reading),
    ...order.map(({ by }) => by),
    ...having.map(({ measure }) => measure),
  ];
  return unique(
    terms.flatMap((term): Term[] =>
      term.kind === "things" ? shownOf(term.entity, Boolean(term.inFull), reading).map(fieldTerm) : [term],
    ) as Column[],
  );
}

/** The names or keys of the rows, if the answer would otherwise be a bare list of values. */
function namesBeside(reading: Reading): Term[] {
  const { show, subject, distinct, where, top } = reading;
  const [only, ...others] = show;
  if (only?.kind !== "field" || others.length > 0 || distinct || top?.count === 1 || isGrouped(reading)) return [];
  const { distinct: different = 0, sampled = 0, nulls = 0 } = only.field.column.profile ?? {};
  const isBare =
    (isText(only.field) && different < sampled - nulls) ||
    (subject.labels.length > 0 && reading.order.length === 0 && !isKey(only.field));
  const repeats = only.field.entity === subject && isBare;
  const isNamed = where.some(
    (each) =>
      each.kind === "is" && each.values.length === 1 && [...subject.key, ...subject.labels].includes(each.field),
  );
  const names = (subject.labels.length > 0 ? subject.labels : subject.key).filter(({ column }) => !column.sensitive);
  return repeats && !isNamed && !names.includes(only.field) ? names.map(fieldTerm) : [];
}

/**
 * The columns that represent a table's rows in an answer: just the name beside other columns, the key and the name when
 * rows are picked out, and otherwise all.
 */
function shownOf(entity: Entity, inFull: boolean, reading: Reading): Field[] {
  const { key, labels, fields } = entity;
  const all = fields.filter(({ column, derived }) => !column.sensitive && column.type !== "binary" && !derived);
  const isNamed = labels.length > 0 && !isGrouped(reading) && reading.show.length > 1;
  if (isNamed) return labels;
  const isBrief = isGrouped(reading) || (reading.show.length > 1 ? key.length > 0 : !inFull && labels.length > 0);
  return isBrief ? [...key, ...captionOf(entity)] : all;
}
