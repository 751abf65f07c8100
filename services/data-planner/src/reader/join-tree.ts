import type { Entity, Link } from "./schema.ts";

const MAX_PATH_LENGTH = 4;
const MAX_TREES = 4;

/** A link, as it is followed away from the root of a tree. */
export interface Step {
  readonly link: Link;
  readonly from: Entity;
  readonly to: Entity;
  /** True if one row of `from` may join to several rows of `to`. */
  readonly fansOut: boolean;
}

function stepsFrom(from: Entity, links: readonly Link[]): Step[] {
  return links
    .filter(({ child, parent }) => child !== parent && (child === from || parent === from))
    .map((link) => {
      const descends = link.parent === from;
      return { link, from, to: descends ? link.child : link.parent, fansOut: descends && !link.isUnique };
    });
}

/** The steps of a tree from this root, each after the one that it continues. */
export function walk(root: Entity, links: readonly Link[]): Step[] {
  return stepsFrom(root, links).flatMap((step) => [
    step,
    ...walk(
      step.to,
      links.filter((link) => link !== step.link),
    ),
  ]);
}

/** The steps between two tables of a tree. */
export function pathBetween(from: Entity, to: Entity, links: readonly Link[]): Step[] {
  const last = walk(from, links).find((step) => step.to === to);
  return last ? [...pathBetween(from, last.from, links), last] : [];
}

/**
 * The join trees that reach all these tables from `root`, each table by a shortest path from those before it. Several
 * trees mean that the joins are ambiguous, and none that the tables are not connected.
 */
export function joinTrees(root: Entity, wanted: readonly Entity[], avoided?: Link): Link[][] {
  const grow = (tree: Step[]): Step[][] => {
    const reached = [root, ...tree.map(({ to }) => to)];
    const missing = wanted.filter((entity) => !reached.includes(entity));
    if (missing.length === 0) return [tree];
    return shortestPaths(reached, missing, avoided)
      .flatMap((path) => grow([...tree, ...path]))
      .slice(0, MAX_TREES);
  };
  return grow([]).map((tree) => tree.map(({ link }) => link));
}

/** The shortest paths to the nearest of the goals. */
function shortestPaths(reached: readonly Entity[], goals: readonly Entity[], avoided?: Link): Step[][] {
  const stepsOf = (entity: Entity): Step[] => stepsFrom(entity, entity.links).filter(({ link }) => link !== avoided);
  const seen = new Set(reached);
  const endOf = (path: readonly Step[]): Entity => (path.at(-1) as Step).to;
  let paths = reached.flatMap((entity) => stepsOf(entity).map((step) => [step]));
  for (let length = 1; length <= MAX_PATH_LENGTH; length++) {
    const ends = [...new Set(paths.map(endOf))].filter((end) => !seen.has(end));
    const waysTo = (end: Entity): Step[][] => paths.filter((path) => endOf(path) === end).slice(0, MAX_TREES);
    const goal = ends.find((end) => goals.includes(end));
    if (goal) return waysTo(goal);
    for (const end of ends) seen.add(end);
    paths = ends.flatMap((end) => waysTo(end).flatMap((path) => stepsOf(end).map((step) => [...path, step])));
  }
  return [];
}

/** Whether each row of `from` joins to at most one row of `to`: along these links, or else by the shortest path. */
export function isToOne(from: Entity, to: Entity, links?: readonly Link[]): boolean {
  const trees = links ? [links] : joinTrees(from, [to]);
  return trees.some((tree) => pathBetween(from, to, tree).every(({ fansOut }) => !fansOut));
}

/** The grain of a join: the nearest table of the tree whose every row joins to at most one row of each of these. */
export function grainOf(entities: readonly Entity[], links: readonly Link[]): Entity | undefined {
  const between = entities.flatMap((entity) => pathBetween(entities[0] as Entity, entity, links).map(({ to }) => to));
  return [...entities, ...between].find((root) => entities.every((entity) => isToOne(root, entity, links)));
}
