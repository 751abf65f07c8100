import { isToOne } from "./join-tree.ts";
import { type Column, groupReferences, layoutOf } from "./layout.ts";
import { shift } from "./link/calendar.ts";
import { expandedWordsOf, plural } from "./link/word-forms.ts";
import {
  type AggregateFunction,
  type Comparison,
  type Condition,
  entitiesTested,
  entityOf,
  isMeasure,
  type Reading,
  type Term,
  termsOf,
  unique,
  type Value,
} from "./reading.ts";
import {
  type Entity,
  type Field,
  flagValues,
  isDated,
  isLabel,
  isNumeric,
  isOwnKey,
  isPeople,
  type Schema,
} from "./schema.ts";

const COMPARED: Readonly<Record<Comparison, string>> = {
  "=": "of",
  "<": "under",
  "<=": "at most",
  ">": "over",
  ">=": "at least",
};
const COUNTED: Readonly<Record<Comparison, string>> = {
  ...COMPARED,
  "=": "exactly",
  "<": "fewer than",
  ">": "more than",
};
const IN_TIME: Readonly<Record<Comparison, string>> = {
  "=": "on",
  "<": "before",
  "<=": "on or before",
  ">": "after",
  ">=": "on or after",
};
const FUNCTIONS: Readonly<Record<AggregateFunction, string>> = {
  sum: "total",
  avg: "average",
  min: "lowest",
  max: "highest",
  distinct: "number of different",
};

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const uncapitalized = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);
export const listed = (items: readonly string[], joint = "and"): string =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joint} ${items.at(-1)}` : (items[0] ?? "");

const thing = ({ words, id }: Entity): string => words.join(" ") || id;
export const things = (entity: Entity): string => plural(thing(entity));

export const fieldName = ({ column }: Field): string =>
  expandedWordsOf(column.name)
    .join(" ")
    .replace(/ (?:yn|flag)$/, "")
    .replace(/\bid\b/, "ID") || column.name;

/** A column's name, prefixed with its table's name unless that table is `home`. */
function qualified(field: Field, home: Entity): string {
  const isClear = field.entity === home || field.words.join(" ").includes(thing(field.entity));
  return isClear ? fieldName(field) : `${thing(field.entity)} ${fieldName(field)}`;
}

function termName(term: Term, home: Entity): string {
  switch (term.kind) {
    case "field":
      return qualified(term.field, home);
    case "things":
      return thing(term.entity);
    case "period":
      return term.unit;
    case "count":
      return `number of ${things(term.entity)}`;
    case "averageDays":
      return `average days from ${fieldName(term.since)} to ${fieldName(term.until)}`;
    case "metric":
      return term.name;
    case "share":
      return `percentage ${term.amount ? `of ${fieldName(term.amount)} ` : ""}${listed(term.of.map((each) => adjective(each, term.entity) ?? predicate(each, term.entity)))}`;
    case "aggregate": {
      const name = qualified(term.field, home);
      if (term.fn === "distinct") return `${FUNCTIONS.distinct} ${plural(term.field.words.join(" "))}`;
      if (isDated(term.field)) return `${term.fn === "max" ? "latest" : "earliest"} ${name}`;
      return term.fn === "sum" && term.field.words.includes("total")
        ? `sum of ${name}`
        : `${FUNCTIONS[term.fn]} ${name}`;
    }
  }
}

/** A heading for each column, with its table's name where the column's own would not say enough. */
export function headingsOf({ subject }: Reading, columns: readonly Column[], { source }: Schema): string[] {
  return columns.map((column) => {
    const isVague = column.kind === "field" && (isOwnKey(column.field) || isLabel(column.field));
    const isRepeated = columns.some(
      (other) => other !== column && termName(other, entityOf(other)) === termName(column, entityOf(column)),
    );
    const name = termName(column, isVague || isRepeated ? subject : entityOf(column));
    const counts = column.kind === "aggregate" && column.fn === "distinct";
    const unit =
      column.kind === "metric"
        ? source.metrics?.find((each) => each.name === column.name)?.unit
        : "field" in column && !counts
          ? column.field.column.unit
          : undefined;
    return capitalized(unit ? `${name} (${unit})` : name);
  });
}

/** Describes an answer's rows in English: "Number of overdue loans of Ada Ng, 1 to 30 November 2026". */
export function describe(reading: Reading): string {
  const { show, groupBy, order, top, skip } = reading;
  const measured = show.find(isMeasure);
  const home = measured ? entityOf(measured) : reading.subject;
  const isRows = (term: Term): boolean => (term.kind === "things" || term.kind === "count") && term.entity === home;
  const asked = show
    .filter((term) => !isRows(term) && !(measured && !isMeasure(term)))
    .map((term) => termName(term, home));
  const lead = [...(show.some((term) => isRows(term) && isMeasure(term)) ? ["number"] : []), ...asked];
  const [first] = order;
  const zeroes = top?.countsZero === undefined ? [] : [`${top.countsZero ? "including" : "excluding"} those with none`];
  if (
    top &&
    first &&
    top.count > 1 &&
    top.within.length === 0 &&
    lead.length === 0 &&
    skip === 0 &&
    !("field" in first.by && isDated(first.by.field))
  ) {
    const rows = describe({
      ...reading,
      top: undefined,
      order: [],
      where: reading.where.filter(({ kind }) => kind !== "during"),
    });
    const times = reading.where.flatMap((each) => (each.kind === "during" ? [time(each, entityOf(first.by))] : []));
    return [
      `${first.descending ? "Top" : "Bottom"} ${top.count} ${uncapitalized(rows)} by ${termName(first.by, home)}`,
      ...times,
      ...zeroes,
    ].join(", ");
  }
  const parts = [
    lead.length > 0
      ? `${reading.distinct ? "different " : ""}${listed(lead)} ${measured?.kind === "share" ? "among" : "of"}`
      : "",
    rowsOf(reading, home),
    measured && groupBy.length > 0 ? `by ${listed(groupBy.map((each) => termName(each, home)))}` : "",
  ];
  const tails = [
    ...reading.where.flatMap((each) => (each.kind === "during" ? [time(each, home)] : [])),
    ...(first && !top ? [`sorted by ${termName(first.by, home)}${first.descending ? ", descending" : ""}`] : []),
    ...(skip > 0 ? [`after the first ${skip}`] : []),
    ...zeroes,
  ];
  return capitalized([[...parts, ranking(reading, home)].filter(Boolean).join(" "), ...tails].join(", "));
}

/**
 * Describes competing readings. Where two would read the same, each also names the keys and dates that only it uses.
 */
export function describeApart(readings: readonly Reading[]): string[] {
  const unsaid = (reading: Reading): Field[] => [
    ...reading.links.flatMap(({ on }) => on.map(({ child }) => child)),
    ...termsOf(reading).flatMap((term) => (term.kind === "period" ? [term.field] : [])),
  ];
  return readings.map((reading) => {
    const text = describe(reading);
    const alike = readings.filter((other) => describe(other) === text);
    const own = unique(unsaid(reading)).filter((field) => !alike.every((other) => unsaid(other).includes(field)));
    const names = own.map((field) => `${thing(field.entity)} ${fieldName(field)}`);
    return names.length > 0 ? `${text}, by way of ${listed(names)}` : text;
  });
}

/** Notes on the rows that belong to no group of a grouped answer. */
export function ungroupedNotes(reading: Reading): string[] {
  const grain = layoutOf(reading)?.grain;
  return (grain && !reading.top ? groupReferences(reading, grain) : [])
    .filter(({ child }) => child.column.profile?.nulls)
    .map(({ child, parent }) => `${capitalized(things(child.entity))} with no ${thing(parent.entity)} are left out.`);
}

function ranking({ top, order: [first], having }: Reading, home: Entity): string {
  const tests = having.map(({ measure, op, value }) =>
    measure.kind === "count"
      ? `${COUNTED[op]} ${value} ${things(measure.entity)}`
      : `${termName(measure, home)} ${COMPARED[op]} ${value}`,
  );
  if (top && first) {
    const ends = "field" in first.by && isDated(first.by.field) ? ["earliest", "latest"] : ["lowest", "highest"];
    const key = termName(first.by, home).replace(/^(?:highest|lowest|latest|earliest) /, "single ");
    const within = top.within.length > 0 ? ` for each ${listed(top.within.map((each) => termName(each, home)))}` : "";
    tests.push(`the ${top.count > 1 ? `${top.count} ` : ""}${ends[Number(first.descending)]} ${key}${within}`);
  }
  return tests.length > 0 ? `with ${listed(tests)}` : "";
}

/** Describes the subject's rows, with all their conditions except those on time. */
function rowsOf({ where, related, subject }: Reading, home: Entity): string {
  const conditions = withWholeNames(where.filter(({ kind }) => kind !== "during"));
  const key = conditions.find((each) => each.kind === "is" && isOwnKey(each.field) && each.field.entity === home);
  const adjectives = conditions.filter((each) => each !== key && adjective(each, home));
  const noun =
    key?.kind === "is"
      ? `${key.values.length > 1 ? things(home) : thing(home)} ${listed(key.values.map(String))}`
      : things(home);
  const tested = where.flatMap(entitiesTested);
  const others = [...new Set([subject, ...related])].filter(
    (entity) => entity !== home && !tested.includes(entity) && entity !== subject,
  );
  const rest = [
    ...conditions.filter((each) => each !== key && !adjectives.includes(each)).map((each) => predicate(each, home)),
    ...others.map((each) => `with ${things(each)}`),
  ];
  const phrases = rest
    .toSorted((a, b) => Number(a.startsWith("with")) - Number(b.startsWith("with")))
    .map((text, index, all) =>
      index > 0 && text.startsWith("with ") && all[index - 1]?.startsWith("with ") ? text.replace("with", "and") : text,
    );
  return [...adjectives.map((each) => adjective(each, home)), noun, ...phrases].join(" ");
}

/** Merges conditions on a first and a last name, so that they are described as one name. */
function withWholeNames(conditions: readonly Condition[]): Condition[] {
  const testOf = (label: Field | undefined): Value | undefined =>
    conditions.flatMap((each) =>
      each.kind === "is" && each.field === label && each.values.length === 1 ? each.values : [],
    )[0];
  return conditions.flatMap((each): Condition[] => {
    if (each.kind !== "is" || !isLabel(each.field)) return [each];
    const parts = each.field.entity.labels.map(testOf);
    if (parts.includes(undefined)) return [each];
    return each.field === each.field.entity.labels[0]
      ? [{ ...each, values: parts.length > 1 ? [parts.join(" ")] : each.values }]
      : [];
  });
}

/** A status condition as an adjective to put before the noun. Undefined for any other condition. */
function adjective(condition: Condition, home: Entity): string | undefined {
  if (condition.kind !== "is" || condition.field.entity !== home) return undefined;
  const isStatus = ["status", "stage"].includes(condition.field.words.join());
  return isStatus && condition.values.every((value) => /^[a-z]{3,}$/i.test(String(value)))
    ? valuesOf(condition).toLowerCase()
    : undefined;
}

function valuesOf({ field, values }: { field: Field; values: readonly Value[] }): string {
  const meaningOf = (value: Value): string =>
    field.column.profile?.values.find((each) => each.value === value)?.meaning ?? String(value);
  return listed(values.map(meaningOf), "or");
}

function predicate(condition: Condition, home: Entity): string {
  const name = "field" in condition ? qualified(condition.field, home) : "";
  switch (condition.kind) {
    case "is": {
      const { field, values } = condition;
      if (isLabel(field) && field.entity === home) return `named ${valuesOf(condition)}`;
      if (isLabel(field))
        return `${isPeople(field.entity) && isToOne(home, field.entity) ? "of" : `with ${thing(field.entity)}`} ${valuesOf(condition)}`;
      if (isOwnKey(field) && field.entity !== home) return `of ${thing(field.entity)} ${valuesOf(condition)}`;
      const flag = flagValues(field);
      if (!flag) return `with ${name} ${valuesOf(condition)}`;
      const [owner, isSet] = [field.entity === home ? "" : `with ${things(field.entity)} `, values[0] === flag.yes];
      const [verb, ...rest] = fieldName(field).split(" ");
      if (verb === "has") return `${owner}that have ${isSet ? "" : "no "}${rest.join(" ")}`;
      return `${owner}that are ${isSet ? "" : "not "}${fieldName(field).replace(/^is /, "")}`;
    }
    case "compare":
      return `with ${name} ${COMPARED[condition.op]} ${[condition.value, condition.field.column.unit ?? []].flat().join(" ")}`;
    case "versus":
      return `with ${name} ${COMPARED[condition.op]} the ${condition.other ? fieldName(condition.other) : "average"}`;
    case "daysAfter": {
      const { op, days, since } = condition;
      return `with ${name} ${days === 0 ? IN_TIME[op] : `${COUNTED[op]} ${days} days after`} the ${fieldName(since)}`;
    }
    case "during":
      return `with ${name} ${period(condition)}`;
    case "contains":
      return `with ${name} ${condition.at ? `${condition.at}ing with` : "containing"} "${condition.text}"`;
    case "present":
      return `with a known ${name}`;
    case "term":
      return `that count as "${condition.name}"`;
    case "among":
      return step(condition) ?? `among ${inner(condition.reading)}`;
    case "not":
      return denied(condition.of[0], home) + (condition.orMissing ? ", or with none" : "");
    default: {
      const [low, high] = condition.of;
      if (
        condition.kind === "all" &&
        low?.kind === "compare" &&
        high?.kind === "compare" &&
        low.op + high.op === ">=<=" &&
        low.field === high.field
      )
        return `with ${qualified(low.field, home)} between ${low.value} and ${high.value}`;
      return listed(
        condition.of.map((part, index) => predicate(part, home).replace(index > 0 ? /^with / : /^$/, "")),
        condition.kind === "all" ? "and" : "or",
      );
    }
  }
}

/** Describes a condition that follows a table's key to itself: "whose manager is among the employees named Ada Ng". */
function step({ fields: [own], reading }: Condition & { kind: "among" }): string | undefined {
  const [other] = reading.show;
  if (!own || other?.kind !== "field" || other.field === own) return undefined;
  const role = fieldName(isOwnKey(own) ? other.field : own).replace(/ ID$/, "");
  return isOwnKey(own) ? `that are the ${role} of ${inner(reading)}` : `whose ${role} is among ${inner(reading)}`;
}

function inner(reading: Reading): string {
  const text = describe({ ...reading, show: reading.groupBy[0]?.kind === "field" ? reading.show : [] });
  return `the ${uncapitalized(text)}`;
}

function denied(condition: Condition, home: Entity): string {
  const flag = condition.kind === "is" && flagValues(condition.field);
  if (flag) return predicate({ ...condition, values: [condition.values[0] === flag.yes ? flag.no : flag.yes] }, home);
  if (condition.kind === "not") return predicate(condition.of[0], home);
  if (condition.kind === "present") return `with no ${qualified(condition.field, home)}`;
  if (condition.kind === "is") return `with ${qualified(condition.field, home)} other than ${valuesOf(condition)}`;
  const [lacked, ...others] = condition.kind === "among" ? condition.reading.related : [];
  if (condition.kind !== "among" || !lacked || others.length > 0) return `not ${predicate(condition, home)}`;
  return `with no ${inner({ ...condition.reading, subject: lacked, related: [] }).replace(/^the /, "")}`;
}

/** Describes a condition on time. It names the column, unless that is simply the table's own date. */
function time(condition: Condition & { kind: "during" }, home: Entity): string {
  const { field } = condition;
  const isOnly = field.entity === home && field.words.every((word) => word === "date" || home.words.includes(word));
  return isOnly ? period(condition) : `${qualified(field, home)} ${period(condition)}`;
}

const YEARS = new Intl.DateTimeFormat("en-GB", { year: "numeric", timeZone: "UTC" });
const DAYS = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

function period({ field, from, to }: Condition & { kind: "during" }): string {
  const last = to && shift(to, -1, "day");
  const isYears = isNumeric(field) || [from, to].every((day) => day?.endsWith("-01-01") ?? true);
  const format = isYears ? YEARS : DAYS;
  if (from && last) return format.formatRange(new Date(from), new Date(last)).replace(/\s*–\s*/u, " to ");
  return from ? `since ${format.format(new Date(from))}` : `before ${format.format(new Date(to as string))}`;
}
