import { didYouMean, WeirError } from "@weir/core";
import type { CatalogColumn, CatalogSource } from "@weir/messages";
import { tablesOf } from "../catalog/find-table.ts";
import type { Option } from "../physical/option.ts";
import { column, isIn } from "../plan/expression.ts";
import { addressOf, type ColumnAddress, type Plan, project, scan, select, type TableAddress } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { nameColumnsOf } from "../values/stored-values.ts";
import { columnToAsk, mostDistinctFirst, type PhraseTarget } from "./column-to-ask.ts";
import { modelSources } from "./model-source.ts";
import { type KeyPair, sharedKeys } from "./shared-keys.ts";

const MAX_LOOKUP_COLUMNS = 24;
const MAX_VALUES_ASKED = 60;

/** The values that a phrase stands for: a plan whose columns, one by one, are values of `keys`. */
export interface PhraseMatch extends Option {
  readonly keys: readonly CatalogColumn[];
  readonly via: string;
  readonly fromModel: boolean;
  /** The matching values, if the phrase is just another spelling of them. */
  readonly spelled?: readonly string[];
  /** The values that the phrase itself means, if related values from a graph were added. */
  readonly exact?: readonly string[];
}

/**
 * Finds the values of a table that a phrase stands for: directly, or through another table or a model. An exact
 * spelling wins over a partial match. Returns undefined if no registered data resolves the phrase.
 */
export async function resolveInData(
  wanted: PhraseTarget,
  queryContext: QueryContext,
): Promise<PhraseMatch | undefined> {
  const { phrase, target, prefix } = wanted;
  const columns = wanted.columns.length > 0 ? wanted.columns : nameColumnsOf(target);
  for (const exact of [true, false]) {
    for (const within of columns) {
      const values = await queryContext.values.resolve(within, phrase, exact);
      if (values.length === 0) continue;
      const plan: Plan = { kind: "resolve", phrase, within, exact, name: `${prefix}.value`, inputs: [] };
      return {
        name: "resolve",
        plan,
        keys: [within.column],
        via: addressOf(target),
        fromModel: false,
        spelled: exact ? values : undefined,
      };
    }
    const found = await tableMatches(wanted, exact, queryContext);
    const key = found[0]?.keys[0];
    if (key)
      return queryContext.chooser.choose(`"${phrase}"`, [...found, ...(await modelMatches(wanted, key, queryContext))]);
  }
  return undefined;
}

/** Asks a model which values a phrase stands for. Throws if no model can be asked. */
export async function resolveByModel(wanted: PhraseTarget, queryContext: QueryContext): Promise<PhraseMatch> {
  const key = queryContext.model.mayInterpret ? await columnToAsk(wanted, queryContext) : undefined;
  if (key) return queryContext.chooser.choose(`"${wanted.phrase}"`, await modelMatches(wanted, key, queryContext));
  const held = wanted.columns.flatMap(
    (address) => address.column.profile?.values.map(({ value }) => String(value)) ?? [],
  );
  const where =
    wanted.columns.length > 0 ? ` as its ${wanted.columns.map((address) => address.column.name).join(" or ")}` : "";
  const advice = queryContext.model.name
    ? ""
    : " Register a table that lists it, or set WEIR_MODEL so that a model can say what it covers.";
  throw new WeirError(
    "no_such_value",
    `No row of ${addressOf(wanted.target)} has "${wanted.phrase}"${where}.${didYouMean(wanted.phrase, held)}${advice}`,
  );
}

/** The columns of other tables that may give a name to some of the target's rows, with the keys that lead there. */
export function lookupColumns(
  target: TableAddress,
  sources: readonly CatalogSource[],
): (ColumnAddress & { pairs: KeyPair[] })[] {
  return tablesOf(sources).flatMap((other) => {
    const pairs = sharedKeys(target, other);
    const naming = pairs.length > 0 ? nameColumnsOf(other) : [];
    return naming
      .filter((address) => !pairs.some(([, key]) => key === address.column))
      .map((address) => ({ ...address, pairs }));
  });
}

async function tableMatches(
  { phrase, target, columns, prefix }: PhraseTarget,
  exact: boolean,
  { catalog, values }: QueryContext,
): Promise<PhraseMatch[]> {
  const sources = await catalog.near([phrase, ...target.table.columns.map(({ name }) => name)].join(" "));
  const isAbout = ([own]: KeyPair): boolean =>
    columns.length === 0 || columns.some((address) => address.column === own);
  const matches: PhraseMatch[] = [];
  for (const other of lookupColumns(target, sources)
    .filter(({ pairs }) => pairs.some(isAbout))
    .slice(0, MAX_LOOKUP_COLUMNS)) {
    const held = await values.resolve(other, phrase, exact);
    if (held.length === 0) continue;
    const pairs = other.pairs.toSorted(([a], [b]) => mostDistinctFirst(a, b));
    const rows = select(scan(other, prefix), [isIn(`${prefix}.${other.column.name}`, held)]);
    const plan = project(
      rows,
      pairs.map(([, key]) => ({ name: `${prefix}.${key.name}`, expression: column(`${prefix}.${key.name}`) })),
    );
    const name = `look it up in ${addressOf(other)}.${other.column.name}`;
    matches.push({ name, plan, keys: pairs.map(([own]) => own), via: addressOf(other), fromModel: false });
  }
  return matches;
}

/**
 * Turns the condition "this column is within that phrase" into a question for a model (Q2NL, query to natural
 * language). A model cannot know a table's own ids.
 */
async function modelMatches(
  { phrase, prefix }: PhraseTarget,
  key: CatalogColumn,
  queryContext: QueryContext,
): Promise<PhraseMatch[]> {
  if (key.type !== "text" || !queryContext.model.mayInterpret) return [];
  const question = `List every ${key.name} that "${phrase}" includes, each by its plain name alone.`;
  const columns = [{ name: key.name, type: key.type }];
  return (await modelSources(queryContext)).map((source) => ({
    name: `ask ${source.name}`,
    plan: {
      kind: "q2nl",
      source,
      question,
      columns,
      maxRows: MAX_VALUES_ASKED,
      names: [`${prefix}.${key.name}`],
      inputs: [],
    },
    keys: [key],
    via: source.name,
    fromModel: true,
  }));
}
