import type { Token } from "@weir/search";
import type { PlacedClause } from "../grammar/clause.ts";
import { entityOf, fieldTerm, same } from "../reading.ts";
import type { Outline } from "./outline.ts";
import { OutlineBuilder } from "./outline-builder.ts";
import { PENALTY } from "./penalties.ts";
import { visitMarker } from "./visit-markers.ts";
import { visitBy, visitEach, visitFilter, visitRank, withNoun } from "./visit-modifiers.ts";
import { visitField, visitFigure, visitThings } from "./visit-nouns.ts";

/** Builds an outline, by giving each clause a role according to the clauses around it. */
export function outlineOf(all: readonly PlacedClause[], tokens: readonly Token[]): Outline {
  const clauses = all.filter(({ kind }) => kind !== "filler");
  const builder = new OutlineBuilder(clauses, tokens);
  const { outline } = builder;
  for (const [at, clause] of clauses.entries()) {
    builder.at = at;
    visit(builder, clause);
    outline.has.add(clause.kind);
  }
  builder.closeDenial();
  // In a message with two questions, it is unclear which one a condition belongs to.
  if (outline.asksTwice && outline.restrictions.length > 0 && !outline.has.has("pronoun"))
    outline.cost += PENALTY.unlikely;
  if (outline.ranks.some(({ clause }) => clause.kind === "extreme" && clause.isCountOnly))
    outline.cost += PENALTY.misplaced;
  if (builder.counting) outline.countsThem = true;
  for (const term of builder.unowned) builder.attach(outline.subject, entityOf(term), "nearby");
  return outline;
}

function visit(builder: OutlineBuilder, clause: PlacedClause): void {
  const { outline } = builder;
  switch (clause.kind) {
    case "things":
      visitThings(builder, clause.entity);
      return;
    case "field":
      visitField(builder, clause.fields, clause);
      return;
    case "period":
      outline.has.add("which");
      builder.show([clause.attribute]);
      return;
    case "perUnit":
      if (!outline.ranks.some((rank) => "by" in rank.clause && same(rank.clause.by, fieldTerm(clause.field))))
        builder.markUnplaced();
      return;
    case "figure":
      visitFigure(builder, clause.measures);
      return;
    case "filter":
      visitFilter(builder, clause);
      return;
    case "extreme":
    case "bound":
      visitRank(builder, withNoun(builder, clause));
      return;
    case "each":
      visitEach(builder, clause.attributes);
      return;
    case "by":
      visitBy(builder, clause);
      return;
    case "trade":
      outline.trade = clause;
      builder.focus = clause.quantity.entity;
      builder.isAsking = false;
      builder.relate(clause.quantity.entity);
      return;
    case "function":
    case "position":
    case "number": {
      const { kind, start, end, ...value } = clause;
      if (outline.has.has(kind) || (kind === "number" && (builder.word() === "one" || builder.kind(-1) === "extreme")))
        builder.markUnplaced();
      Object.assign(outline, "value" in value ? { number: value.value } : value);
      return;
    }
    default:
      visitMarker(builder, clause);
      return;
  }
}
