import type { CatalogSource } from "@weir/core";
import { dot } from "@weir/search";
import { lookUp } from "../link/find-values.ts";
import { isMisspelling, partsOf } from "../link/word-forms.ts";
import { printQuery } from "../query/print-query.ts";
import { type Field, plain } from "../query/query-tree.ts";
import type { TranslateOptions } from "../translation.ts";

const MAX_CANDIDATES = 200;
const MAX_SHOWN = 8;
/** A value is taken for its meaning only where it is this alike, and this far ahead of the next. */
const MIN_SIMILARITY = 0.8;
const MIN_LEAD = 0.1;

export type Resolution =
  | { readonly kind: "held"; readonly value: string }
  /** `examples` are some values that the column does hold, those most like the text first. */
  | { readonly kind: "unheld"; readonly examples: readonly string[] };

/** The value that a column really holds for a text: the text itself, another spelling of it, or one that means it. */
export async function resolveValue(
  source: CatalogSource,
  field: Field,
  text: string,
  { run, embedder }: Pick<TranslateOptions, "run" | "embedder">,
): Promise<Resolution> {
  const { profile, type, sensitive } = field.column;
  const known = (profile?.values ?? []).map(({ value }) => String(value));
  if (type !== "text" || text === "" || known.includes(text)) return { kind: "held", value: text };
  const spelled = await lookUp(source, field, [text], run);
  if (spelled[0] !== undefined) return { kind: "held", value: spelled.includes(text) ? text : spelled[0] };
  // Examples go into a prompt or an error, where no label follows them.
  const hasAudience = [source, field.table, field.column].some(({ labels }) => labels?.audience);
  if (sensitive || hasAudience) return { kind: "unheld", examples: [] };

  const coded = profile?.values.find(({ meaning }) => meaning?.toLowerCase() === text.toLowerCase());
  const similar = profile?.complete ? [] : await containing(source, field, text, run);
  const candidates = [...new Set([...similar, ...known])].slice(0, MAX_CANDIDATES);
  const variants = coded ? [String(coded.value)] : candidates.filter((held) => isVariant(text, held));
  if (variants.length === 1) return { kind: "held", value: variants[0] as string };
  if (!embedder || candidates.length === 0)
    return { kind: "unheld", examples: [...new Set([...variants, ...candidates])].slice(0, MAX_SHOWN) };

  const [wanted, ...vectors] = await embedder.embed([text, ...candidates]);
  const ranked = candidates
    .map((value, index) => ({ value, similarity: dot(wanted as Float32Array, vectors[index] as Float32Array) }))
    .sort((a, b) => b.similarity - a.similarity);
  const [best, next] = ranked;
  // Texts that differ in a number, as "Route 66" and "Route 67" do, are alike and mean different things.
  const sure =
    best &&
    best.similarity >= MIN_SIMILARITY &&
    best.similarity - (next?.similarity ?? 0) >= MIN_LEAD &&
    !/\d/.test(text);
  return sure
    ? { kind: "held", value: best.value }
    : { kind: "unheld", examples: ranked.slice(0, MAX_SHOWN).map(({ value }) => value) };
}

/** Values that have the start of the text's longest word in them. */
async function containing(
  source: CatalogSource,
  field: Field,
  text: string,
  run: TranslateOptions["run"],
): Promise<string[]> {
  const [longest = text] = text.split(/\s+/).sort((a, b) => b.length - a.length);
  const where = [{ kind: "like", field, text: longest.slice(0, 4), at: "anywhere" } as const];
  const select = { from: field.table, terms: [plain(field)], distinct: true, where, limit: MAX_CANDIDATES };
  const { rows } = await run(source, printQuery(source, select), { maxRows: MAX_CANDIDATES });
  return rows.map(([value]) => String(value));
}

/** The same words but for spacing or a plural, a misspelling, or initials. */
function isVariant(text: string, held: string): boolean {
  const [a, b] = [partsOf(text), partsOf(held)];
  const initials = (words: readonly string[]): string =>
    words
      .filter((word) => word !== "of")
      .map((word) => word[0])
      .join("");
  const abbreviated = (short: string, long: readonly string[]): boolean =>
    /^\p{Lu}+$/u.test(short) && short.toLowerCase() === initials(long);
  return (
    (a.length > 0 && a.join("") === b.join("")) ||
    isMisspelling(text, held) ||
    abbreviated(held, a) ||
    abbreviated(text, b)
  );
}

/** Asks which value was meant. */
export function unheldQuestion({ table, column }: Field, text: string, examples: readonly string[]): string {
  const held =
    examples.length > 0 ? ` It holds values such as ${examples.map((value) => `"${value}"`).join(", ")}.` : "";
  return `No row of ${table.name} has "${text}" as its ${column.name}.${held} Which value did you mean?`;
}
