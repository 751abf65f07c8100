import type { CatalogSource } from "@weir/core";
import { dialectOf } from "../query/print-query.ts";
import type { Field } from "../query/query-tree.ts";
import type { TranslateOptions } from "../translation.ts";
import { checkCypher } from "./check-cypher.ts";
import { checkPipeline } from "./check-pipeline.ts";
import { checkSql } from "./check-sql.ts";
import type { CheckedQuery } from "./checked-query.ts";
import { resolveValue } from "./resolve-value.ts";

/** Further values of a query are bound as they were written. */
const MAX_RESOLVED = 24;

export type Verdict =
  | (CheckedQuery & { readonly kind: "sound"; readonly notes: readonly string[] })
  /** It tests a column for a value that no row holds, and for none that some row does. */
  | { readonly kind: "unheld"; readonly field: Field; readonly text: string; readonly examples: readonly string[] };

/** Checks a written query's names, resolves its values and tries it. Throws `bad_query` or `read_only` where it fails. */
export async function verifyQuery(written: string, source: CatalogSource, options: TranslateOptions): Promise<Verdict> {
  const check = dialectOf(source) ? checkSql : source.connection.kind === "neo4j" ? checkCypher : checkPipeline;
  const tested: { field: Field; text: string }[] = [];
  check(written, source, (field, text) => {
    tested.push({ field, text });
    return text;
  });
  const resolved = await Promise.all(
    tested
      .slice(0, MAX_RESOLVED)
      .map(async (test) => ({ ...test, ...(await resolveValue(source, test.field, test.text, options)) })),
  );
  const held = resolved.filter((each) => each.kind === "held");
  const unheld = resolved.filter((each) => each.kind === "unheld");
  const fatal = unheld.find(({ field }) => !held.some((each) => each.field === field));
  if (fatal) return fatal;

  const checked = check(
    written,
    source,
    (field, text) => held.find((each) => each.field === field && each.text === text)?.value ?? text,
  );
  await options.run(source, checked.query, { maxRows: 1 });
  const notes = [
    ...held
      .filter(({ text, value }) => text !== value)
      .map(({ text, value }) => `No row holds "${text}", so it was read as "${value}".`),
    ...unheld.map(({ field, text }) => `No row has "${text}" as its ${field.column.name}.`),
  ];
  return { ...checked, kind: "sound", notes: [...new Set(notes)] };
}
