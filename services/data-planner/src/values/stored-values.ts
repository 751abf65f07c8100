import { canonicalJson, editDistance, WeirError } from "@weir/core";
import type { CatalogColumn } from "@weir/messages";
import { column, type Expression, likeIgnoringCase } from "../plan/expression.ts";
import {
  addressOf,
  type ColumnAddress,
  distinct,
  limit,
  type Plan,
  type Row,
  scan,
  select,
  type TableAddress,
} from "../plan/plan.ts";
import { ProbeBatcher } from "./probe-batcher.ts";
import { includesAll, keyOf, wordsIn } from "./words.ts";

const MAX_RESOLVED_VALUES = 2000;
/** Longer values are prose, which a phrase does not name. */
const MAX_NAME_LENGTH = 60;
const LETTERS_PER_TYPO = 6;

interface Held {
  readonly value: string;
  /** The texts by which the value is matched: the value itself and, if it is a code, its meaning. */
  readonly keys: readonly string[];
}

function holdsNames({ type, sensitive, profile }: CatalogColumn): boolean {
  return type === "text" && !sensitive && (profile?.meanLength ?? 0) <= MAX_NAME_LENGTH;
}

/** The columns of a table whose values a phrase may name. */
export function nameColumnsOf({ source, table }: TableAddress): ColumnAddress[] {
  if (source.connection.kind === "described" || source.connection.kind === "model") return [];
  return table.columns.filter(holdsNames).map((column) => ({ source, table, column }));
}

/** Finds the values that a column really holds: in its profile where that is complete, and otherwise in the source. */
export class StoredValues {
  readonly #probes: ProbeBatcher;
  readonly #probed = new Map<string, Promise<readonly Row[]>>();

  constructor(probe: (plan: Plan) => Promise<readonly Row[]>) {
    this.#probes = new ProbeBatcher(probe);
  }

  /**
   * Resolves a phrase to stored values: those with the same spelling, else those that contain all its words, else near
   * misspellings.
   */
  async resolve(address: ColumnAddress, phrase: string, exact = false): Promise<string[]> {
    const spelled = (await this.spelled(address, [phrase])).get(keyOf(phrase));
    if (spelled || exact) return spelled ?? [];
    const containing = await this.containing(address, phrase);
    if (containing.length > 0) return containing;
    const wanted = keyOf(phrase);
    const typos = /\d/.test(wanted) ? 0 : Math.min(2, Math.floor(wanted.length / LETTERS_PER_TYPO));
    const near = profiled(address).filter(({ keys }) =>
      keys.some((key) => Math.abs(key.length - wanted.length) <= typos && editDistance(key, wanted) <= typos),
    );
    return near.length === 1 ? near.map(({ value }) => value) : [];
  }

  /** The stored values that equal these phrases, ignoring case and plurals, keyed by `keyOf(phrase)`. */
  async spelled(address: ColumnAddress, phrases: readonly string[]): Promise<Map<string, string[]>> {
    const found = new Map<string, string[]>();
    if (phrases.length === 0) return found;
    const wanted = new Set(phrases.map(keyOf));
    const test = (name: string): Expression => ({
      kind: "spelled",
      spellings: [...new Set(phrases.flatMap((phrase) => [phrase.toLowerCase(), keyOf(phrase), `${keyOf(phrase)}s`]))],
      operands: [column(name)],
    });
    for (const { value, keys } of await this.#held(address, test)) {
      for (const key of keys) if (wanted.has(key)) found.set(key, [...(found.get(key) ?? []), value]);
    }
    return found;
  }

  async containing(address: ColumnAddress, phrase: string): Promise<string[]> {
    const words = wordsIn(phrase)
      .filter(({ filler }) => !filler)
      .map(({ text }) => text);
    if (words.length === 0) return [];
    // Search without the last letter, so that "city" also finds "cities".
    const operands = (name: string): Expression[] =>
      words.map((word) => likeIgnoringCase(name, ["", word.replace(/y$/, ""), ""]));
    const held = await this.#held(address, (name) => ({ kind: "and", operands: operands(name) }));
    if (held.length > MAX_RESOLVED_VALUES) {
      throw new WeirError(
        "ambiguous",
        `"${phrase}" is part of more than ${MAX_RESOLVED_VALUES} values of ${addressOf(address)}.${address.column.name}. Which do you mean?`,
      );
    }
    return held.filter(({ keys }) => keys.some((key) => includesAll(key.split(" "), words))).map(({ value }) => value);
  }

  async #held(address: ColumnAddress, condition: (column: string) => Expression): Promise<readonly Held[]> {
    const known = profiled(address);
    if (address.column.profile?.complete) return known;
    const test = condition(`probe.${address.column.name}`);
    const key = canonicalJson([addressOf(address), test]);
    const plan = limit(distinct(select(scan(address, "probe", [address.column]), [test])), MAX_RESOLVED_VALUES + 1);
    const probed = this.#probed.get(key) ?? this.#probes.run(address, plan);
    this.#probed.set(key, probed);
    const values = (await probed).map(([value]) => String(value)).sort();
    const coded = known.filter(({ keys }) => keys.length > 1);
    return [
      ...coded,
      ...values
        .filter((value) => !coded.some((held) => held.value === value))
        .map((value) => ({ value, keys: [keyOf(value)] })),
    ];
  }
}

const profiles = new WeakMap<CatalogColumn, readonly Held[]>();

function profiled({ column }: ColumnAddress): readonly Held[] {
  const held =
    profiles.get(column) ??
    (column.profile?.values ?? []).map(({ value, meaning }) => ({
      value: String(value),
      keys: [...new Set([String(value), ...(meaning ? [meaning] : [])].map(keyOf))],
    }));
  profiles.set(column, held);
  return held;
}
