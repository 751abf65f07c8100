import { canonicalJson, isJsonObject, type Json, ownValue, valueAt } from "@weir/core";
import type { SourceEdits } from "@weir/messages";

type Part = Json | undefined;

/** A declaration always restores these, so that reading it tells what is protected. */
const PROTECTIONS: ReadonlySet<string> = new Set(["sensitive", "labels"]);
/** The lists that are merged item by item, and the path to the name of an item. */
const ITEM_NAMES: Readonly<Record<string, readonly string[]>> = {
  metrics: ["name"],
  terms: ["term"],
  examples: ["question"],
  synonyms: [],
};

/**
 * A three-way merge, for a source that is declared again, as `weir.yaml` does at each start. What the declaration has
 * changed since `before` is applied. Everything else stays as it is `stored`, with the edits that people made since.
 */
export function reapplyEdits(stored: SourceEdits, before: SourceEdits, declared: SourceEdits): SourceEdits {
  return merge("", stored as Part, before as Part, declared as Part) as SourceEdits;
}

function merge(field: string, stored: Part, before: Part, declared: Part): Part {
  if (stored === undefined || declared === undefined) return declared ?? stored;
  if (isJsonObject(stored) && isJsonObject(declared)) {
    const base = PROTECTIONS.has(field) ? undefined : before;
    const keys = [...new Set([...Object.keys(stored), ...Object.keys(declared)])];
    return Object.fromEntries(
      keys.map((key) => [key, merge(key, ownValue(stored, key), valueAt(base, [key]), ownValue(declared, key))]),
    );
  }
  const namePath = ownValue(ITEM_NAMES, field);
  if (namePath && Array.isArray(stored) && Array.isArray(declared))
    return mergeItems(namePath, stored, Array.isArray(before) ? before : [], declared);
  return isSame(before, declared) && !PROTECTIONS.has(field) ? stored : declared;
}

function mergeItems(namePath: readonly string[], stored: Json[], before: Json[], declared: Json[]): Json[] {
  const nameOf = (item: Json): string => String(valueAt(item, namePath)).toLowerCase();
  const namesake = (item: Json, list: Json[]): Part => list.find((other) => nameOf(other) === nameOf(item));
  const current = declared.flatMap((item) =>
    isSame(namesake(item, before), item) ? (namesake(item, stored) ?? []) : item,
  );
  const addedSince = stored.filter((item) => namesake(item, [...before, ...declared]) === undefined);
  return [...current, ...addedSince];
}

const isSame = (a: Part, b: Part): boolean => canonicalJson(a) === canonicalJson(b);
