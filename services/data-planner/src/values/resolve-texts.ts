import type { Scalar } from "@weir/connectors";
import { editDistance, WeirError } from "@weir/core";
import { column, type Expression, isIn, likeIgnoringCase } from "../plan/expression.ts";
import { addressOf, type ColumnAddress, distinct, limit, scan, select } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { layoutOf } from "../sql/times.ts";
import { keyOf } from "./words.ts";

/** Further texts of one query are bound as they were written. */
const MAX_RESOLVED = 40;
const MAX_CANDIDATES = 200;
const MAX_SHOWN = 12;
const LETTERS_SOUGHT = 4;

type Prober = Pick<QueryContext, "probe">;

export interface TestedText {
  readonly address: ColumnAddress;
  readonly text: string;
}

export interface Meanings {
  /** The stored values that a value in the query stands for, or else that value itself. */
  meaningOf(address: ColumnAddress, given: Scalar): readonly Scalar[];
  /** One note for each text that no row holds exactly as written. */
  readonly notes: readonly string[];
}

const columnKey = (address: ColumnAddress): string => JSON.stringify([addressOf(address), address.column.name]);
const textKey = (address: ColumnAddress, given: Scalar): string => `${columnKey(address)}${JSON.stringify(given)}`;
const quoted = (values: readonly Scalar[]): string => values.map((held) => JSON.stringify(held)).join(", ");

/**
 * Finds the values that columns really hold for the texts that a model wrote: in another case or number, by a code's
 * meaning, by a synonym, or as initials. A near miss is never taken, since it may be someone else's name. Throws
 * `no_such_value`, with values that are held, where a column holds none of the texts that it is tested for.
 */
export async function resolveTexts(all: readonly TestedText[], queryContext: Prober): Promise<Meanings> {
  const unique = new Map(all.map((test) => [textKey(test.address, test.text), test]));
  const doubtful = [...unique.values()].filter((test) => !isTakenAsWritten(test)).slice(0, MAX_RESOLVED);
  const resolved = await Promise.all(
    doubtful.map(async (test) => ({ ...test, values: await heldFor(test, queryContext) })),
  );
  const meanings = new Map(resolved.map(({ address, text, values }) => [textKey(address, text), values]));
  const isMatched = (address: ColumnAddress): boolean =>
    all.some(
      (test) =>
        columnKey(test.address) === columnKey(address) && meanings.get(textKey(address, test.text))?.length !== 0,
    );
  const fatal = resolved.find(({ address }) => !isMatched(address));
  if (fatal) throw await noSuchValue(fatal, queryContext);
  return {
    meaningOf(address, given) {
      const values = meanings.get(textKey(address, given));
      return values?.length ? values : [given];
    },
    notes: resolved.flatMap(({ address, text, values }) => {
      if (values.length === 0) return `No row has "${text}" as its ${address.column.name}.`;
      return values.includes(text) ? [] : `No row holds "${text}", so it was read as ${quoted(values)}.`;
    }),
  };
}

/** The single resolved value, for a position in a query that cannot take several. */
export function onlyMeaning(values: readonly Scalar[], given: Scalar): Scalar {
  if (values.length === 1) return values[0] as Scalar;
  throw new WeirError("no_such_value", `"${given}" is held as ${quoted(values)}. Test for each of them.`);
}

function isTakenAsWritten({ address: { column: tested }, text }: TestedText): boolean {
  if (text === "" || tested.profile?.values.some(({ value }) => value === text)) return true;
  if (tested.type === "text") return layoutOf(tested) !== undefined || /^\d{4}-\d\d-\d\d/.test(text);
  return explainedAs(tested, text).length === 0;
}

function explainedAs({ profile }: ColumnAddress["column"], text: string): Scalar[] {
  return (profile?.values ?? [])
    .filter(({ meaning, synonyms = [] }) =>
      [meaning ?? [], synonyms].flat().some((word) => keyOf(word) === keyOf(text)),
    )
    .map(({ value }) => value);
}

/** The source is asked even where the profile is complete, since rows may have come after the last sync. */
async function heldFor({ address, text }: TestedText, queryContext: Prober): Promise<Scalar[]> {
  const explained = explainedAs(address.column, text);
  if (address.column.type !== "text") return explained;
  if ((await valuesWhere(address, (name) => isIn(name, [text]), queryContext)).length > 0) return [text];
  const spellings = [text.toLowerCase()];
  const spelled = await valuesWhere(
    address,
    (name) => ({ kind: "spelled", spellings, operands: [column(name)] }),
    queryContext,
  );
  if (spelled.length + explained.length > 0) return [...new Set([...spelled, ...explained])];
  const variants = sampledValues(address).filter((held) => isVariant(text, held));
  return variants.length === 1 ? variants : [];
}

const sampledValues = ({ column: { profile } }: ColumnAddress): string[] =>
  (profile?.values ?? []).map(({ value }) => String(value));

async function valuesWhere(
  address: ColumnAddress,
  test: (name: string) => Expression,
  queryContext: Prober,
): Promise<string[]> {
  const rows = select(scan(address, "probe", [address.column]), [test(`probe.${address.column.name}`)]);
  return (await queryContext.probe(limit(distinct(rows), MAX_CANDIDATES))).map(([held]) => String(held));
}

/**
 * Whether a text is a stored value apart from spacing or a plural, or is its initials. Texts with digits are codes, in
 * which all punctuation counts.
 */
function isVariant(text: string, held: string): boolean {
  if (/\d/.test(text)) return false;
  const abbreviates = (short: string, long: string): boolean =>
    /^\p{Lu}{2,}$/u.test(short) && short === (long.match(/(?<!\p{L})\p{Lu}/gu) ?? []).join("");
  const letters = (words: string): string => keyOf(words).replaceAll(" ", "");
  const marks = (words: string): string => words.replace(/[\p{L}\s_.'’]|-(?=\p{L})/gu, "");
  return (
    (letters(text) === letters(held) && marks(text) === marks(held)) ||
    abbreviates(held, text) ||
    abbreviates(text, held)
  );
}

async function noSuchValue({ address, text }: TestedText, queryContext: Prober): Promise<WeirError> {
  const { source, table, column: tested } = address;
  // Do not offer example values of a private column: they go into a prompt or an error, which carries no labels.
  const isPrivate = tested.sensitive || [source, table, tested].some(({ labels }) => labels?.audience);
  const [longest = text] = text.split(/\s+/).sort((a, b) => b.length - a.length);
  const isAlike = (name: string): Expression => likeIgnoringCase(name, ["", longest.slice(0, LETTERS_SOUGHT), ""]);
  const alike = isPrivate || tested.profile?.complete ? [] : await valuesWhere(address, isAlike, queryContext);
  const distance = (held: string): number =>
    held.toLowerCase().includes(text.toLowerCase())
      ? 0
      : editDistance(held.toLowerCase().slice(0, 100), text.toLowerCase().slice(0, 100));
  const examples = [...new Set(isPrivate ? [] : [...alike, ...sampledValues(address)])]
    .map((held) => ({ held, distance: distance(held) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_SHOWN)
    .map(({ held }) => held);
  const held = examples.length > 0 ? ` It holds values such as ${quoted(examples)}.` : "";
  return new WeirError("no_such_value", `No row of ${table.name} has "${text}" as its ${tested.name}.${held}`);
}
