import { nodeNameColumns } from "../catalog/graph-nodes.ts";
import { type ColumnAddress, type Plan, pick } from "../plan/plan.ts";
import type { Workspace } from "../workspace.ts";
import type { Placement, Wish } from "./place-phrase.ts";

/** "siblings" is as far as the nearest other values of the column: one hop, or two through what they have in common. */
export type Hops = number | "siblings";

/** What a phrase stands for, with its neighbours in a graph that has a node for it. Undefined where no graph has. */
export async function widen(
  wish: Wish,
  own: Placement | undefined,
  hops: Hops,
  workspace: Workspace,
): Promise<Placement | undefined> {
  const { phrase, prefix, target } = wish;
  const { catalog, values } = workspace;
  const key = own?.keys[0] ?? wish.columns[0]?.column;
  if (!key || (own && own.keys.length > 1)) return undefined;
  const held = own ? (await workspace.probe(own.plan)).map(([value]) => String(value)) : [];

  for (const within of (await catalog.near(`${phrase} ${key.name}`)).flatMap(nodeNameColumns)) {
    if ((await values.spelled(within, [phrase, ...held])).size === 0) continue;
    const node: Plan = { kind: "resolve", phrase, within, exact: true, name: `${prefix}.start`, inputs: [] };
    const starts: Plan =
      own && !own.spelled ? { kind: "union", all: false, inputs: [own.plan, node] } : (own?.plan ?? node);
    const name = `${prefix}.related`;
    const { source } = within;
    const reach = (count: number): Plan =>
      pick(
        {
          kind: "expand",
          source,
          hops: count,
          direction: "both",
          relation: undefined,
          name,
          distance: `${prefix}.hops`,
          inputs: [starts],
        },
        [name],
      );
    const count =
      hops === "siblings" ? await hopsToSiblings(reach(1), { ...target, column: key }, held, workspace) : hops;
    return { name: "expand", plan: reach(count), keys: [key], via: source.name, fromModel: false };
  }
  return undefined;
}

const MAX_NEIGHBOURS_TRIED = 50;

async function hopsToSiblings(
  oneHop: Plan,
  column: ColumnAddress,
  held: readonly string[],
  workspace: Workspace,
): Promise<number> {
  const neighbours = (await workspace.probe(oneHop))
    .map(([name]) => String(name))
    .filter((name) => !held.includes(name));
  return (await workspace.values.spelled(column, neighbours.slice(0, MAX_NEIGHBOURS_TRIED))).size > 0 ? 1 : 2;
}
