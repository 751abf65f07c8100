import type { Json } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import { named } from "../../catalog/find-table.ts";
import type { ColumnAddress, PlanOf, Query } from "../../plan/plan.ts";
import type { QueryContext } from "../../query-context.ts";
import { onlyMeaning, resolveTexts } from "../../values/resolve-texts.ts";
import { checkNames } from "./check-names.ts";
import { badQuery, enclosingOf, isSymbol, isWord, joinTokens, type Token, tokensOf } from "./tokens.ts";

const WRITES = ["create", "merge", "delete", "set", "remove", "drop", "load", "call", "foreach"];

export const isCypher = (query: string): boolean => /^\s*(?:OPTIONAL\s+)?MATCH\b/i.test(query);

/**
 * Whether a model may write Cypher for a source. Cypher can reach any property, so the source must be a Neo4j one with
 * no access rules and no sensitive columns.
 */
export function takesCypher({ connection, guarded, tables }: CatalogSource): boolean {
  return (
    connection.kind === "neo4j" && !guarded && !tables.some(({ columns }) => columns.some(({ sensitive }) => sensitive))
  );
}

/**
 * Plans a model's Cypher. The query is rebuilt with the catalog's own names, and with parameters in place of its
 * values.
 */
export async function planCypher(
  text: string,
  sources: readonly CatalogSource[],
  queryContext: QueryContext,
): Promise<Query> {
  const { tokens, ranking } = withoutFinalLimit(tokensOf(text));
  const writes = tokens.find(
    (token, at) => isWord(token, ...WRITES) && !isSymbol(tokens[at - 1], ".", ":") && !isSymbol(tokens[at + 1], ":"),
  );
  if (writes) throw badQuery(`Leave out ${writes.text}: the query may only match and return.`);
  const graphs = sources.filter(takesCypher);
  const label = tokens.find((_, at) => isSymbol(tokens[at - 1], ":"))?.text ?? "";
  const source = graphs.find(({ tables }) => named(label, tables, ({ name }) => name).length > 0) ?? graphs[0];
  if (!source) throw badQuery("These tables cannot be read with Cypher. Write a SELECT.");

  const { written, tables, columns } = checkNames(tokens, source);
  const literals = literalsIn(tokens, columns);
  const tested = literals.flatMap(({ address, value }) => (address ? [{ address, text: value }] : []));
  const { meaningOf, notes } = await resolveTexts(tested, queryContext);
  const params: Record<string, Json> = {};
  for (const [index, { at, address, value }] of literals.entries()) {
    params[`p${index}`] = address ? onlyMeaning(meaningOf(address, value), value) : value;
    written.set(at, `$p${index}`);
  }
  const query = { language: "cypher", text: joinTokens(tokens, written), params } as const;
  // A variable with no label may match a node of any label.
  const isBare = (token: Token, at: number): boolean =>
    isSymbol(token, "(") && tokens[at - 1]?.kind !== "word" && isSymbol(tokens[at + 2], ")");
  const read = tokens.some(isBare) ? source.tables : [...new Set(tables.values())];
  return { plan: { kind: "native", source, query, tables: read, ranking, inputs: [] }, notes };
}

interface Literal {
  readonly at: number;
  readonly value: string;
  /** The property that it is tested against for equality. */
  readonly address: ColumnAddress | undefined;
}

function literalsIn(tokens: readonly Token[], columns: ReadonlyMap<number, ColumnAddress>): Literal[] {
  const enclosing = enclosingOf(tokens);
  return tokens.flatMap(({ kind, text }, at) => {
    if (kind !== "string") return [];
    const list = enclosing[at] ?? 0;
    const isListed = isSymbol(tokens[list], "[") && isWord(tokens[list - 1], "in");
    const subject = isSymbol(tokens[at - 1], "=", "<>", ":") ? at - 2 : isListed ? list - 2 : -1;
    return [{ at, value: text, address: columns.get(subject) }];
  });
}

/** Cypher's LIMIT would cut a tie, so the LIMIT of a final ranking is applied to the sorted rows afterwards. */
function withoutFinalLimit(tokens: readonly Token[]): {
  tokens: readonly Token[];
  ranking?: PlanOf<"native">["ranking"];
} {
  const last = (...words: string[]): number => tokens.findLastIndex((token) => isWord(token, ...words));
  const [returns, order, limit] = [last("return"), last("order"), last("limit")];
  const isRanking = returns < order && order < limit && limit === tokens.length - 2 && last("skip", "offset") < order;
  if (!isRanking || tokens.at(-1)?.kind !== "number") return { tokens };
  const key = tokens[order + 2];
  const isNamed = tokens
    .slice(returns, order)
    .some((token, at, all) => isWord(all[at - 1], "as") && token.text === key?.text);
  if (!key || !isNamed || isSymbol(tokens[order + 3], ".", "("))
    throw badQuery("Return the value that you sort by under a name given with AS, and sort by that name.");
  return { tokens: tokens.slice(0, limit), ranking: { by: key.text, count: Number(tokens.at(-1)?.text) } };
}
