import type { CatalogTable } from "@weir/core";
import { type Field, plain } from "../query/query-tree.ts";
import { type Measure, tableMeasured } from "./clause.ts";
import { DOUBT } from "./doubts.ts";
import { keyOf, labelsOf } from "./nouns.ts";
import type { Outline } from "./outline.ts";

export interface Grouping {
  /** What to show, with the columns that tell the groups apart. */
  readonly measures: readonly Measure[];
  readonly groupBy: readonly Field[];
  readonly cost: number;
}

const isOfGroups = (measure: Measure): boolean => measure.kind !== "field";

/** What the question's aggregates are taken over. Undefined where one query cannot say it. */
export function groupingOf(outline: Outline, shown: readonly Measure[]): Grouping | undefined {
  const { each, ranks, sorts } = outline;
  const fields = shown.flatMap((measure) => (measure.kind === "field" ? [measure.field] : []));
  const eachFields = [...new Set(each.filter((part) => "column" in part))];
  const unshown = eachFields.filter((field) => !fields.includes(field));
  const ranked = ranks.map(({ clause }) => clause.measure);
  const aggregates = [...shown, ...ranked, ...sorts.flatMap(({ key }) => key ?? [])].filter(isOfGroups);
  if (aggregates.length === 0) {
    // "The best of each" needs a ranking within groups.
    if (each.length > 0 && ranks.length > 0) return undefined;
    return { measures: [...shown, ...unshown.map(plain)], groupBy: [], cost: unshown.length * DOUBT.idleEach };
  }
  // "How many X have several Y" needs an aggregate of groups.
  if (!ranked.every(isOfGroups) || (ranks.length > 0 && each.length + fields.length === 0)) return undefined;

  // In "the country with the most customers" the groups are the values shown. With "the artist" they are its rows, and
  // namesakes are not one group.
  const counted = new Set(aggregates.map(tableMeasured));
  const subjects = [...each.filter((part) => "columns" in part), ...ranks.flatMap(({ subject }) => subject ?? [])];
  const labelled = outline.entities.filter((table) => labelsOf(table).some((label) => fields.includes(label)));
  const tables = [...new Set([...subjects, ...labelled])].filter((table) => !counted.has(table));
  const unnamed = tables.filter((table) => !fields.some((field) => field.table === table));
  const added = [...unshown, ...(fields.length > 0 ? [] : unnamed.flatMap(identityOf))];
  const groupBy = [...new Set([...tables.flatMap(keyOf), ...eachFields, ...fields, ...added])];
  const asked = each.length + ranks.length > 0;
  if (asked && groupBy.length === 0) return undefined;

  const ofOne =
    subjects.some((table) => counted.has(table)) &&
    eachFields.length === 0 &&
    ranked.some(({ kind }) => kind !== "tally");
  const unasked = !asked && fields.length > 0 && shown.some(isOfGroups);
  const cost =
    (unasked ? DOUBT.unaskedGroups[tables.length > 0 ? "ofRows" : "ofValues"] : 0) +
    (ranks.length > 0 && each.length > 0 ? DOUBT.rankedGroups : 0) +
    (ofOne ? DOUBT.groupsOfOne : 0) +
    unnamed.length * DOUBT.unnamedGroups;
  const headings = added.map(plain);
  return { measures: outline.eachFirst ? [...headings, ...shown] : [...shown, ...headings], groupBy, cost };
}

function identityOf(table: CatalogTable): Field[] {
  const labels = labelsOf(table);
  return labels.length > 0 ? labels : keyOf(table);
}
