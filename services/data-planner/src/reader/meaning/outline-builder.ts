import type { Token } from "@weir/search";
import type { Clause, PlacedClause } from "../grammar/clause.ts";
import { fieldsTested, same, type Term } from "../reading.ts";
import type { Entity } from "../schema.ts";
import type { Attachment, Outline, Restriction } from "./outline.ts";
import { PENALTY } from "./penalties.ts";

export type Kind = Clause["kind"];

/** Clauses that only connect others. */
export const CONNECTIVES: readonly Kind[] = ["of", "preposition", "auxiliary", "verb", "which", "who", "pronoun"];
/** Clauses that may come before anything is asked. */
export const OPENERS: readonly Kind[] = [
  "again",
  "only",
  "also",
  "and",
  "but",
  "request",
  "stop",
  "overall",
  "of",
  "pronoun",
];

export function testSameColumn(a: Clause | undefined, b: Clause | undefined): boolean {
  return a?.kind === "filter" && b?.kind === "filter" && same(fieldsTested(a.condition), fieldsTested(b.condition));
}

/** Builds an outline clause by clause, tracking the position in the message and what was mentioned last. */
export class OutlineBuilder {
  readonly clauses: readonly PlacedClause[];
  readonly tokens: readonly Token[];
  readonly outline: Outline = {
    show: [],
    things: [],
    restrictions: [],
    each: [],
    by: [],
    ranks: [],
    mentioned: [],
    verbs: [],
    attachments: [],
    has: new Set<Kind>(),
    notes: [],
    unplaced: [],
    cost: 0,
  };
  at = 0;
  /** Whether a noun at this position would be asked for, as opposed to describing what is asked for. */
  isAsking = true;
  /** Whether only a list of nouns has come since the last thing that was asked for. */
  isListing = true;
  counting: PlacedClause | undefined;
  /** The requested columns that no "of" has assigned to a table yet. */
  unowned: Term[] = [];
  /** `things` is the table that was named last, and `focus` is the table of the last clause. */
  things: Entity | undefined;
  focus: Entity | undefined;
  denial: Restriction | undefined;

  constructor(clauses: readonly PlacedClause[], tokens: readonly Token[]) {
    this.clauses = clauses;
    this.tokens = tokens;
  }

  /** Whether the current noun follows "of", with only adjectives in between. */
  isOwner(): boolean {
    const before = this.clauses
      .slice(0, this.at)
      .findLast(({ kind }) => !["filter", "extreme", "distinct", "pronoun", "possessive"].includes(kind));
    return this.unowned.length > 0 && this.isListing && before?.kind === "of";
  }

  /** The table whose name this clause precedes, as an adjective does. */
  nounAhead(): Entity | undefined {
    const rest = this.clauses.slice(this.at);
    const joins = (index: number): boolean =>
      rest[index]?.kind === "and" && testSameColumn(rest[index - 1], rest[index + 1]);
    const end = rest.findIndex(
      ({ kind }, index) => index > 0 && kind !== "filter" && kind !== "extreme" && !joins(index),
    );
    const noun = rest[end];
    const isTouching = rest.slice(0, end).every((each, index) => each.end === rest[index + 1]?.start);
    return noun?.kind === "things" && isTouching ? noun.entity : undefined;
  }

  ask(): void {
    this.isAsking = true;
    this.isListing = true;
  }

  show(terms: readonly Term[], subject?: Entity): void {
    const isRepeat = this.kind(-1) === "and" && this.outline.show.some((term) => same(term, terms[0]));
    if (isRepeat) this.outline.cost += PENALTY.unlikely;
    this.outline.show.push(...terms);
    this.outline.subject ??= subject;
    this.isAsking = false;
    this.isListing = true;
    this.counting = undefined;
  }

  relate(entity: Entity): void {
    (this.denial ?? this.restrict(false)).things.push(entity);
  }

  restrict(isDenied: boolean): Restriction {
    const restriction = { of: this.things, things: [], where: [], isDenied, isPredicate: true };
    this.outline.restrictions.push(restriction);
    return restriction;
  }

  openDenial(): void {
    if (this.denial) this.markUnplaced();
    this.denial = this.restrict(true);
  }

  closeDenial(): void {
    const isEmpty = this.denial !== undefined && this.denial.things.length + this.denial.where.length === 0;
    if (isEmpty)
      this.outline.unplaced.push(
        this.clauses.findLast(({ kind }, at) => kind === "not" && at <= this.at) as PlacedClause,
      );
    this.denial = undefined;
  }

  attach(said: Entity | undefined, read: Entity, tie: Attachment["tie"]): void {
    if (said !== read) this.outline.attachments.push({ said, read, tie });
  }

  markUnplaced(): void {
    this.outline.unplaced.push(this.clauses[this.at] as PlacedClause);
  }

  kind(offset: number): Kind {
    return this.clauses[this.at + offset]?.kind ?? "stop";
  }

  word(offset = 0): string {
    return this.tokens[this.clauses[this.at + offset]?.start ?? -1]?.word ?? "";
  }

  lastWord(): string {
    return this.tokens[(this.clauses[this.at]?.end ?? 0) - 1]?.word ?? "";
  }

  /** Whether a noun directly follows this one. Two in a row are more likely one name that the catalog lacks. */
  runsIntoNoun(): boolean {
    return this.isNextTouching() && ["field", "things"].includes(this.kind(1));
  }

  isNextTouching(): boolean {
    return this.clauses[this.at]?.end === this.clauses[this.at + 1]?.start;
  }

  nextContent(): PlacedClause | undefined {
    return this.clauses.slice(this.at + 1).find(({ kind }) => !CONNECTIVES.includes(kind) && kind !== "stop");
  }
}
