import { chooseEach, extend, type Scored, scored } from "../guesses.ts";
import { joinTrees } from "../join-tree.ts";
import { layoutOf } from "../layout.ts";
import { type Condition, entitiesOf, type Reading, type Term } from "../reading.ts";
import type { Link } from "../schema.ts";

/** Joins the tables of a reading, and of those within it, in each way that their keys allow. */
export function connect(draft: Reading): Scored<Reading>[] {
  const inner = extend(chooseEach(draft.where, connectCondition), (where) =>
    extend(chooseEach(draft.show, connectTerm), (show) => scored({ ...draft, where, show })),
  );
  return extend(inner, (reading) => {
    const named = entitiesOf(reading);
    const shortest = joinTrees(reading.subject, named);
    // A key with a role, such as a project's manager, is not the only way to be "on" a project.
    const detours = (shortest[0] ?? [])
      .filter(hasRole)
      .flatMap((link) =>
        joinTrees(reading.subject, named, link).filter((tree) => tree.length === (shortest[0]?.length ?? 0) + 1),
      );
    return [...shortest, ...detours].flatMap((links) => {
      const between = [...new Set(links.flatMap(({ child, parent }) => [child, parent]))].filter(
        (each) => !named.includes(each),
      );
      const guesses = between.map((each) => (links.some(({ child }) => child === each) ? "linkTable" : "siblings"));
      return layoutOf({ ...reading, links }) ? scored({ ...reading, links }, ...guesses) : [];
    });
  });
}

const hasRole = ({ on, parent }: Link): boolean =>
  on.some(
    ({ child }) =>
      /manager|lead|owner|supervisor|head/.test(child.words.join()) && !child.words.includes(parent.words.at(-1) ?? ""),
  );

function connectCondition(condition: Condition): Scored<Condition>[] {
  if (condition.kind === "not")
    return extend(connectCondition(condition.of[0]), (inner) => scored<Condition>({ ...condition, of: [inner] }));
  if (condition.kind !== "among" || condition.reading.links.length > 0) return scored(condition);
  return extend(connect(condition.reading), (reading) => scored({ ...condition, reading }));
}

function connectTerm(term: Term): Scored<Term>[] {
  return term.kind === "share"
    ? extend(chooseEach(term.of, connectCondition), (of) => scored({ ...term, of }))
    : scored(term);
}
