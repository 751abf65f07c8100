import { nodeNameColumns } from "../catalog/graph-nodes.ts";
import { type Plan, pick } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import type { PhraseTarget } from "./column-to-ask.ts";
import type { PhraseMatch } from "./place-phrase.ts";

/**
 * Extends the values that a phrase stands for with their neighbours in a graph source. Returns undefined if no graph
 * has a node for the phrase.
 */
export async function addRelatedValues(
  wanted: PhraseTarget,
  own: PhraseMatch | undefined,
  hops: number,
  queryContext: QueryContext,
): Promise<PhraseMatch | undefined> {
  const { phrase, prefix } = wanted;
  const { catalog, values } = queryContext;
  const key = own?.keys[0] ?? wanted.columns[0]?.column;
  if (!key || (own && own.keys.length > 1)) return undefined;
  const held = own ? (await queryContext.probe(own.plan)).map(([value]) => String(value)) : [];

  for (const within of (await catalog.near(`${phrase} ${key.name}`)).flatMap(nodeNameColumns)) {
    if ((await values.spelled(within, [phrase, ...held])).size === 0) continue;
    const node: Plan = { kind: "resolve", phrase, within, exact: true, name: `${prefix}.start`, inputs: [] };
    const starts: Plan =
      own && !own.spelled ? { kind: "union", all: false, inputs: [own.plan, node] } : (own?.plan ?? node);
    const name = `${prefix}.related`;
    const { source } = within;
    const distance = `${prefix}.hops`;
    const near: Plan = {
      kind: "expand",
      source,
      hops,
      direction: "both",
      relation: undefined,
      name,
      distance,
      inputs: [starts],
    };
    return { name: "expand", plan: pick(near, [name]), keys: [key], via: source.name, fromModel: false, exact: held };
  }
  return undefined;
}
