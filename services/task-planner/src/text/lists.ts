import type { Mention } from "./mentions.ts";

const GAP = /^(?:,|,? (and|or|&)) $/;

/** Values of one kind that a request names in a row, such as "Paris, Rome and Berlin". */
export interface List {
  readonly items: readonly Mention[];
  /** True if each item is wanted separately. It is false with "or", and for "Paris, France and Austin, Texas". */
  readonly isOfEach: boolean;
}

/**
 * Finds the lists of values in a request. Commas alone do not make a list, since "Paris, France" is one place. Nor does
 * "between X and Y".
 */
export function findLists(request: string, mentions: readonly Mention[]): List[] {
  const rows: { items: Mention[]; conjunctions: (string | undefined)[] }[] = [];
  for (const mention of mentions.filter(({ kind }) => kind !== "phrase")) {
    const row = rows.at(-1);
    const last = row?.items.at(-1);
    const gap = last?.kind === mention.kind ? GAP.exec(request.slice(last.end, mention.start)) : null;
    if (row && gap) {
      row.items.push(mention);
      row.conjunctions.push(gap[1]);
    } else rows.push({ items: [mention], conjunctions: [] });
  }
  return rows
    .filter(({ items, conjunctions }) => conjunctions.some(Boolean) && items[0]?.before[0] !== "between")
    .map(({ items, conjunctions }) => ({
      items,
      isOfEach: conjunctions.at(-1) !== undefined && !conjunctions.includes("or"),
    }));
}
