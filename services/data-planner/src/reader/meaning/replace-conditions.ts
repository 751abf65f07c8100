import { type Scored, scored } from "../guesses.ts";
import { isToOne } from "../join-tree.ts";
import { root } from "../link/word-forms.ts";
import { conditionsOf, type Outline } from "../outline/outline.ts";
import {
  type Condition,
  entitiesTested,
  fieldsTested,
  identified,
  type Reading,
  readingOf,
  type Term,
} from "../reading.ts";
import { type Entity, type Field, isDated, isOwnKey } from "../schema.ts";
import type { Start } from "./step.ts";

/**
 * Moves the last question's period to another date column. After those opened in May, "and closed?" may ask for those
 * closed in May.
 */
function redated(reading: Reading, [said, ...others]: readonly Condition[]): Reading | undefined {
  if (!said || others.length > 0 || (said.kind !== "is" && said.kind !== "present")) return undefined;
  const isNamed = (date: Field): boolean =>
    said.kind === "is"
      ? date.words.map(root).includes(root(String(said.values[0]).toLowerCase()))
      : date === said.field;
  const field = said.field.entity.fields.find((each) => isDated(each) && isNamed(each));
  const at = reading.where.findIndex(
    (old) => old.kind === "during" && old.field.entity === field?.entity && old.field !== field,
  );
  const old = reading.where[at];
  return field && old?.kind === "during" ? { ...reading, where: reading.where.with(at, { ...old, field }) } : undefined;
}

/** What a condition is about. A follow-up's condition takes the place of one with the same slot. */
export function slotOf(condition: Condition): string {
  if (condition.kind === "during") return `time ${condition.field.entity.id}`;
  if (condition.kind === "not") return slotOf(condition.of[0]);
  const fields = fieldsTested(condition).map(({ id }) => id);
  return condition.kind === "among" || fields.length === 0
    ? JSON.stringify(condition)
    : (identified(condition)?.id ?? [...new Set(fields)].join());
}

/** Replaces old conditions by a follow-up's, as in "and France?" or "only red", wherever in the reading they are. */
export function replaced(reading: Reading, outline: Outline): Scored<Start>[] {
  const said = conditionsOf(outline);
  const used = new Set<Condition>();
  const denied = outline.restrictions.flatMap(({ where, isDenied }) => (isDenied ? where.map(slotOf) : []));
  const swapAll = (conditions: readonly Condition[]): Condition[] =>
    conditions.flatMap((old): Condition[] => {
      const rivals = said.filter((each) => slotOf(each) === slotOf(old));
      const inner = old.kind === "not" ? old.of[0] : old;
      if (inner.kind === "among") {
        const changed = { ...inner, reading: swap(inner.reading) };
        return [old.kind === "not" ? { kind: "not", of: [changed] } : changed];
      }
      if (rivals.length === 0) return denied.includes(slotOf(old)) && old.kind !== "not" ? [] : [old];
      if (rivals.every((each) => used.has(each))) return [];
      // "Include the red ones too" keeps the old value.
      if (outline.has.has("also")) rivals.unshift(old);
      for (const each of rivals) used.add(each);
      const isListed = (["and", "also"] as const).some((kind) => outline.has.has(kind));
      const isOneField = isListed && rivals.length > 1 && new Set(rivals.flatMap(fieldsTested)).size === 1;
      return isOneField ? [{ kind: "any", of: rivals }] : rivals;
    });
  const swap = (old: Reading): Reading => {
    const shares = new Map<string, Term>();
    const swapTerm = <T extends Term>(term: T): T => {
      if (term.kind !== "share") return term;
      shares.set(JSON.stringify(term), shares.get(JSON.stringify(term)) ?? { ...term, of: swapAll(term.of) });
      return shares.get(JSON.stringify(term)) as T;
    };
    return {
      ...old,
      where: swapAll(old.where),
      show: old.show.map(swapTerm),
      order: old.order.map((key) => ({ ...key, by: swapTerm(key.by) })),
    };
  };
  // After a question about one row by its key, a bare "2024" is another key, not a year.
  const isOneRow = reading.where.some(
    (each) => each.kind === "is" && isOwnKey(each.field) && each.field.entity === reading.subject,
  );
  if (isOneRow && said.some(({ kind }) => kind === "during")) return [];
  // "What about those with no loans?" takes the place of "with loans".
  const lacked = outline.restrictions.flatMap(({ things, where, isDenied }) =>
    isDenied && where.length === 0 ? things : [],
  );
  const edited = { ...swap(reading), related: reading.related.filter((each) => !lacked.includes(each)) };
  const restrictions = outline.restrictions.map((each) => ({
    ...each,
    where: each.where.filter((one) => !used.has(one)),
  }));
  const start = { reading: edited, outline: { ...outline, restrictions } };
  // After "in France", "and Berlin?" may add to that or take its place.
  const added = said.filter((each) => !used.has(each) && each.kind === "is").flatMap(entitiesTested);
  const isRival = (old: Condition): boolean => old.kind === "is" && !used.has(old) && added.includes(old.field.entity);
  const saysInstead =
    (outline.has.has("again") && !outline.reference) || (outline.has.has("and") && !outline.has.has("only"));
  const instead = { ...start, reading: { ...edited, where: edited.where.filter((old) => !isRival(old)) } };
  const isSwap =
    outline.subject !== undefined &&
    outline.asked.some(({ kind }) => kind === "count" || kind === "things") &&
    outline.subject !== reading.subject;
  // "Only the northern depots" restricts the last answer's rows by another table.
  if (
    isSwap &&
    outline.restrictions.length > 0 &&
    !outline.countsThem &&
    isToOne(reading.subject, outline.subject as Entity)
  )
    return scored({ ...start, outline: { ...start.outline, asked: [], subject: undefined } });
  if (isSwap && reading.where.length > 0 && !outline.countsThem) return [];
  if (isSwap)
    return scored(
      { ...start, reading: readingOf(outline.subject as Entity) },
      reading.groupBy.length > 0 && "unlikely",
    );
  const byOtherDate = saysInstead ? redated(reading, said) : undefined;
  return [
    ...scored(start),
    ...(saysInstead && edited.where.some(isRival) ? scored(instead) : []),
    ...(byOtherDate ? scored({ reading: byOtherDate, outline: { ...outline, restrictions: [] } }) : []),
  ];
}
