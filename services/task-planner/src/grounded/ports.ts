import { type JsonObject, schemaTypes } from "@weir/core";
import { splitWords, stem, terms, tokenize } from "@weir/search";
import type { MentionKind } from "../text/mentions.ts";

/**
 * Maps a term in an input's name or format to the kind of value that it takes. Such an input accepts only that kind, or
 * quoted text.
 */
const KIND_BY_TERM: ReadonlyMap<string, MentionKind> = new Map(
  Object.entries({
    email: "email",
    url: "url uri link",
    date: "date day deadline",
    time: "time",
    language: "language lang locale",
    currency: "currency",
    code: "id code phone sku number no key reference ref plate serial barcode iban isbn",
  }).flatMap(([kind, words]) =>
    splitWords(words).map((word): [string, MentionKind] => [stem(word), kind as MentionKind]),
  ),
);

const ANY_TEXT = new Set(terms("input text request question prompt query q message content instruction task"));
/** The names of text inputs that take the whole request, and not a part of it. */
const WHOLE_TEXT = new Set(terms("input request question prompt instruction task"));
/** Inputs that hold what a step sends or saves. */
const CONTENT = new Set(terms("text message content body"));
const REMARK = new Set(terms("reason note comment remark explanation"));
const SUBJECT = new Set(terms("title subject summary description"));
const ID = /^(?:id|number|no|nr|kei|refer|ref)$/;

/** The stems of an input's name, with function words such as the "from" of `from_city`. */
export const rolesOf = (port: string): string[] => splitWords(port).map(stem);

const headOf = (port: string): string => rolesOf(port).at(-1) ?? "";

export const isText = (schema: JsonObject): boolean => schemaTypes(schema)?.includes("string") ?? true;

export const isNumeric = (schema: JsonObject): boolean =>
  !isText(schema) && (schemaTypes(schema) ?? []).some((type) => type === "number" || type === "integer");

export const descriptionOf = ({ description }: JsonObject): string =>
  typeof description === "string" ? description : "";

/** Whether an input takes free text, so that the request itself can feed it. */
export function takesAnyText(port: string, schema: JsonObject): boolean {
  return isText(schema) && !schema.enum && !schema.format && ANY_TEXT.has(terms(port).at(-1) ?? "");
}

export const takesWholeText = (port: string, schema: JsonObject): boolean =>
  takesAnyText(port, schema) && WHOLE_TEXT.has(headOf(port));

export const takesContent = (port: string): boolean => CONTENT.has(headOf(port));

export const takesSubject = (port: string): boolean => SUBJECT.has(headOf(port));

/** Whether an input says why something is done. */
export const takesRemark = (port: string): boolean => REMARK.has(headOf(port));

/** Whether a stem is a word for an identifier, as in "order id" and "order number". */
export const isIdTerm = (term: string): boolean => ID.test(term);

export const takesId = (port: string): boolean => isIdTerm(headOf(port));

/** What the schema lists as examples, and what follows "such as" or "e.g." in its description. */
function examplesOf(schema: JsonObject): string {
  const [, described = ""] =
    /\b(?:such as|e\.g\.|for example|like|format):?,? (\S+)/i.exec(descriptionOf(schema)) ?? [];
  return [described, schema.examples, schema.example].flat().join(" ");
}

export function kindTaken(port: string, schema: JsonObject): MentionKind | undefined {
  const format = typeof schema.format === "string" ? terms(schema.format) : [];
  const kinds = [...format, ...rolesOf(port).toReversed()].flatMap((role) => KIND_BY_TERM.get(role) ?? []);
  if (kinds.length === 0 && tokenize(examplesOf(schema)).some(({ kind }) => kind === "code")) return "code";
  // A `currency_code` takes a currency.
  return kinds.find((kind) => kind === "currency" || kind === "language") ?? kinds[0];
}

/** Whether a code has the same form as the input's example, as TRK-657385 does for "such as TRK-123456". */
export function isLikeExample(code: string, schema: JsonObject): boolean {
  const [prefix] = /^\p{L}+[-_]?(?=\d)/u.exec(code) ?? [];
  const examples = `${examplesOf(schema)} ${schema.pattern ?? ""}`;
  return prefix !== undefined && new RegExp(`(?<!\\p{L})${prefix}[\\d\\\\[]`, "iu").test(examples);
}
