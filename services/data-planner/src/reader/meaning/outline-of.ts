import type { Token } from "@weir/search";
import type { Bound, By, Clause, Extreme, Filter, PlacedClause } from "../grammar/clause.ts";
import { entitiesIn } from "../grammar/clause.ts";
import { isToOne } from "../join-tree.ts";
import { singular } from "../link/word-forms.ts";
import {
  type Attribute,
  type Comparison,
  entitiesTested,
  entityOf,
  fieldTerm, isMeasure, type Measure,
  same,
  type Term,
} from "../reading.ts";
import { type Entity, type Field, isAdditive, isDated, isKey, isLabel, isPeople, isQuantity, isReference } from "../schema.ts";
import { DOUBT } from "./doubts.ts";
import type { Attachment, Outline, Restriction } from "./outline.ts";

type Kind = Clause["kind"];

const OPPOSITE: Readonly<Partial<Record<Comparison, Comparison>>> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };
/** Clauses that only connect others. */
const GLUE: readonly Kind[] = ["of", "preposition", "auxiliary", "verb", "which", "who", "pronoun"];
/** Clauses that may come before anything is asked. */
const OPENERS: readonly Kind[] = ["again", "only", "also", "and", "but", "request", "stop", "overall", "of", "pronoun"];

/** Gives each clause its part, by what stands around it. */
export function outlineOf(clauses: readonly PlacedClause[], tokens: readonly Token[]): Outline {
  return new Outliner(
    clauses.filter(({ kind }) => kind !== "filler"),
    tokens,
  ).run();
}

class Outliner {
  readonly #clauses: readonly PlacedClause[];
  readonly #tokens: readonly Token[];
  readonly #outline: Outline = {
    ...{ show: [], things: [], restrictions: [], each: [], by: [], ranks: [], echoes: [], attachments: [] },
    ...{ has: new Set<Kind>(), notes: [], strays: [], cost: 0 },
  };
  #at = 0;
  /** Whether a noun here would be asked for, as against describing what is. */
  #isAsking = true;
  /** Whether all since the last thing asked for was a list of nouns. */
  #isListing = true;
  #counting: PlacedClause | undefined;
  /** The columns asked for that no "of" has yet given an owner. */
  #unowned: Term[] = [];
  /** The things spoken of last, and the table read last. */
  #things: Entity | undefined;
  #focus: Entity | undefined;
  #denial: Restriction | undefined;

  constructor(clauses: readonly PlacedClause[], tokens: readonly Token[]) {
    this.#clauses = clauses;
    this.#tokens = tokens;
  }

  run(): Outline {
    const outline = this.#outline;
    for (const [at, clause] of this.#clauses.entries()) {
      this.#at = at;
      this.#visit(clause);
      outline.has.add(clause.kind);
    }
    this.#closeDenial();
    if (this.#counting) outline.countsThem = true;
    for (const term of this.#unowned) this.#attach(outline.subject, entityOf(term), "nearby");
    return outline;
  }

  #visit(clause: PlacedClause): void {
    const outline = this.#outline;
    switch (clause.kind) {
      case "things":
        this.#visitThings(clause.entity);
        return;
      case "field":
        this.#visitField(clause.fields, clause);
        return;
      case "period":
outline.has.add("which");
this.#show([clause.attribute]);
return;
case "figure":
        this.#visitFigure(clause.measures);
        return;
      case "filter":
        this.#visitFilter(clause);
        return;
      case "extreme":
      case "bound":
        this.#visitRank(this.#withNoun(clause));
        return;
      case "each":
        this.#visitEach(clause.attributes);
        return;
      case "by":
        this.#visitBy(clause);
        return;
      case "trade":
        outline.trade = clause;
this.#focus = clause.quantity.entity;
        this.#isAsking = false;
        this.#relate(clause.quantity.entity);
        return;
      case "function":
      case "position":
      case "number": {
        const { kind, start, end, ...value } = clause;
        if (outline.has.has(kind) || (kind === "number" && this.#word() === "one")) this.#stray();
        Object.assign(outline, "value" in value ? { number: value.value } : value);
        return;
      }
      default:
        this.#visitMarker(clause);
        return;
    }
  }

  #visitMarker(clause: PlacedClause): void {
    const outline = this.#outline;
    const opens = this.#clauses.slice(0, this.#at).every(({ kind }) => OPENERS.includes(kind));
    if (this.#at === 0 && ["and", "but", "preposition", "of"].includes(clause.kind)) outline.opensAsEdit = true;
    switch (clause.kind) {
      case "unplaced":
        outline.strays.push(clause);
        return;
      case "again":
      case "only":
        outline.opensAsEdit = true;
        if (!(opens || this.#word() === "instead")) this.#stray();
        return;
      case "pronoun":
        if (this.#hasAntecedent()) return;
        outline.refersTo ??= /^(?:he|him|his|she|her)$/.test(this.#word()) ? "person" : "rows";
        outline.mayStandAlone ||=
          this.#word().startsWith("th") &&
          this.#word() !== "their" &&
          (outline.show.length > 0 || this.#nounAhead() !== undefined || this.#kind(-1) === "request");
        return;
      case "count":
        if ((this.#counting && this.#kind(-1) !== "count") || (outline.has.has("count") && this.#word() === "how")) this.#stray();
        if (this.#isCountedBefore()) return;
        this.#counting = clause;
        return;
      case "not":
        this.#openDenial();
        return;
      case "or":
        if (!(this.#kind(-1) === "filter" && this.#nextContent()?.kind === "filter")) this.#stray();
        return;
      case "distinct":
        if (!this.#isAsking && !this.#counting && (!this.#isOwner() || outline.show.some(isMeasure))) this.#stray();
        return;
      case "rate":
        if (!(this.#kind(-1) === "filter")) this.#stray();
        return;
      case "and":
      case "but":
        this.#closeDenial();
        this.#isAsking = this.#isListing || outline.show.length === 0 || this.#nextContent()?.kind !== "things";
        return;
      case "which":
      case "who":
      case "when":
      case "howMuch":
        if (outline.show.length === 0 && !this.#counting) this.#ask();
        else if (clause.kind === "when") this.#stray();
        else this.#isListing = false;
        return;
      case "request":
      case "sort":
      case "stop":
        // Amid a sentence, "report" or "return" is a verb of the data's own.
        if (
          clause.kind !== "stop" &&
          !opens &&
          !["stop", "and", "also", "each", "things", "filter"].includes(this.#kind(-1))
        )
          outline.cost += DOUBT.unlikely;
        this.#closeDenial();
        this.#ask();
        return;
      case "auxiliary":
      case "verb":
      case "preposition":
      case "of":
        this.#visitGlue(clause.kind, opens);
        return;
      default:
        return;
    }
  }

  #visitGlue(kind: Kind, opens: boolean): void {
    const outline = this.#outline;
    const isVerb = kind === "auxiliary" || kind === "verb";
    const isFirst = opens && !outline.has.has("request") && !outline.has.has("pronoun");
    // "Are there any" and "do we have" ask for the rows themselves.
    const asksForAny = this.#tokens.some(({ word }) => word === "any" || word === "there") || this.#word(1) === "have";
    if (this.#word() === "where" && outline.show.length === 0) this.#stray();
if (this.#word() === "that" && this.#kind(1) === "stop") this.#stray();
if (this.#word() === "by" && this.#kind(-1) !== "verb" && ["things", "field"].includes(this.#kind(1))) outline.cost += DOUBT.secondChoice;
    if (isFirst && /^(?:is|are|was|were|do|does|did|has|have)$/.test(this.#word())) outline.isYesOrNo = !asksForAny;
    else if (kind === "of" && ["everything", "share", "count", "pronoun", "which", "sort"].includes(this.#kind(-1)))
      return;
    else if (
      outline.show.length > 0 ||
      (kind === "verb" && !isFirst && this.#kind(-1) !== "request") ||
      this.#word(-1).startsWith("one")
    )
      this.#isAsking = false;
    else if (!isVerb && !outline.has.has("everything") && this.#kind(-1) !== "extreme") this.#isAsking = false;
    if (kind !== "of" && outline.show.length > 0) this.#isListing = false;
    if (isVerb && this.#nextContent()) for (const each of outline.restrictions) each.isPredicate = false;
    if (this.#counting && this.#kind(-1) !== "verb" && kind !== "of") {
      outline.countsThem = true;
      this.#counting = undefined;
      this.#isAsking = false;
    }
  }

  #visitThings(entity: Entity): void {
    const outline = this.#outline;
    const owns =
      this.#kind(1) === "possessive" || (this.#isNextTouching() && ["field", "figure"].includes(this.#kind(1)));
    const isDemonstrated = this.#kind(-1) === "pronoun" && /^th(?:ese|ose|at|is)$/.test(this.#word(-1));
    if (this.#kind(1) === "things" && this.#isNextTouching()) outline.cost += DOUBT.unlikely;
    // "Who is the author?" speaks of one that is known.
const isDefinite = singular(this.#lastWord()) === this.#lastWord() && this.#tokens[(this.#clauses[this.#at]?.start ?? 0) - 1]?.word === "the";
if (isDefinite && this.#clauses.every(({ kind }, at) => at === this.#at || GLUE.includes(kind) || OPENERS.includes(kind))) outline.refersTo = "rows";
// "Staff of a branch with staff who..." speaks of two sets of one table.
if (!this.#isAsking && !owns && entity === outline.subject && this.#things !== entity && this.#nextContent()?.kind === "filter") outline.cost += DOUBT.unlikely;
outline.things.push(entity);
if (this.#denial) this.#denial.things.push(entity);
    else if (this.#counting && !owns) this.#show([{ kind: "count", entity }], entity);
    else if (this.#kind(1) === "count" && this.#word(1).startsWith("count") && this.#isNextTouching())
      this.#show([{ kind: "count", entity }], entity);
    else if (this.#isOwner()) this.#own(entity);
    else if (owns && this.#isAsking) outline.subject ??= this.#kind(1) === "possessive" ? entity : undefined;
    else if (this.#isAsking && !owns && !(isDemonstrated && outline.show.length > 0))
      this.#show([{ kind: "things", entity }], entity);
    else this.#relate(entity);
    this.#focus = entity;
    if (!owns && !this.#denial) this.#things = entity;
  }

  /** Whether the things here follow "of", with no more than adjectives between. */
  #isOwner(): boolean {
    const before = this.#clauses
      .slice(0, this.#at)
      .findLast(({ kind }) => !["filter", "extreme", "distinct", "pronoun"].includes(kind));
    return this.#unowned.length > 0 && this.#isListing && before?.kind === "of";
  }

  #own(entity: Entity): void {
    for (const term of this.#unowned) this.#attach(entity, entityOf(term), isMeasure(term) ? "nearby" : "owned");
    this.#unowned = [];
    this.#outline.subject ??= entity;
    if (this.#outline.subject !== entity) this.#relate(entity);
  }

  #visitField(fields: readonly [Field, ...Field[]], clause: PlacedClause): void {
    const outline = this.#outline;
    const [field] = fields;
    const before = this.#clauses[this.#at - (this.#kind(-1) === "possessive" ? 2 : 1)];
    const isOwned = before?.kind === "things" && (before.end === clause.start || this.#kind(-1) === "possessive");
    const isWanted = (outline.has.has("when") && isDated(field)) || (outline.has.has("howMuch") && isQuantity(field));
    if (isOwned && !isWanted)
      this.#attach(before.entity, field.entity, this.#kind(-1) === "possessive" ? "owned" : "compound");
    // After "sorted by", a further column is a further key.
    if (this.#kind(-1) === "and" && this.#kind(-2) === "by") outline.cost += DOUBT.unlikely;
    if (this.#isNextTouching() && ["field", "things"].includes(this.#kind(1))) outline.cost += DOUBT.unlikely;
    if (this.#counting) this.#count(field);
    else if (isWanted && outline.show.every(({ kind }) => kind === "things")) outline.show = [this.#amount(field)];
    else if (this.#isAsking || this.#word().startsWith("how")) {
      this.#show(fields.length > 1 ? fields.map(fieldTerm) : this.#namesOf(field) ?? [this.#amount(field)]);
      if (!isOwned) this.#unowned.push(fieldTerm(field));
    } else outline.echoes.push(field);
    this.#focus = this.#things ?? field.entity;
  }

  /** "The owner" of a row is asked for by name, and not by the number in `owner_id`. */
#namesOf(field: Field): Term[] | undefined {
const link = field.entity.links.find(({ on }) => on[0]?.child === field);
if (!link || field.words.at(-1) !== "id" || /^id/.test(this.#lastWord())) return undefined;
if (link.parent === link.child || link.parent.labels.length === 0) this.#outline.cost += DOUBT.unlikely;
this.#outline.echoes.push(field);
return [{ kind: "things", entity: link.parent }];
}

/** "The total of invoices" and "how much stock" are sums. Of one row, the sum is the column. */
  #amount(field: Field): Term {
    const isTotal = this.#lastWord() === "total" || this.#kind(-1) === "howMuch";
    const isAlone = this.#outline.show.length === 0 && this.#kind(1) !== "and";
    return isTotal && isAlone && isAdditive(field) ? { kind: "aggregate", fn: "sum", field } : fieldTerm(field);
  }

  #count(field: Field): void {
    const adds = isQuantity(field) && this.#kind(-1) !== "distinct";
    if (this.#kind(-1) !== "distinct") this.#outline.cost += adds || isKey(field) ? DOUBT.slight : DOUBT.secondChoice;
    // "How many cities and states" counts both, and "how many clubs" counts no `club_id` of another table.
const isCountedToo = this.#kind(1) === "and" && this.#kind(2) === "field" && this.#kind(-1) === "distinct";
if (isCountedToo || (isReference(field) && field.words.at(-1) === "id" && !this.#lastWord().startsWith("id"))) this.#outline.cost += DOUBT.unlikely;
// "How many prices" does not add them up.
    if (adds && singular(field.column.name) === field.column.name && !isAdditive(field))
      this.#outline.cost += DOUBT.unlikely;
    this.#show([{ kind: "aggregate", fn: adds ? "sum" : "distinct", field }]);
    this.#unowned.push(fieldTerm(field));
  }

  #visitFigure(measures: readonly Measure[]): void {
    const isExtreme = measures.some((measure) => measure.kind === "aggregate" && measure.fn.startsWith("m"));
    const isWanted = this.#isAsking || this.#outline.has.has("howMuch");
    if (!isWanted) this.#outline.cost += isExtreme ? DOUBT.unlikely : DOUBT.secondChoice;
    if (this.#isNextTouching() && ["field", "things"].includes(this.#kind(1))) this.#outline.cost += DOUBT.unlikely;
    if (this.#outline.has.has("howMuch"))
      this.#outline.show = this.#outline.show.filter(({ kind }) => kind !== "things");
    this.#show(measures);
    this.#unowned.push(...measures);
    this.#focus = entityOf(measures[0] as Measure);
  }

  #visitFilter(clause: Filter & PlacedClause): void {
    const outline = this.#outline;
    const { condition, isBare, notes = [] } = clause;
    const [entity] = entitiesTested(condition) as [Entity];
    const noun = this.#nounAhead();
    const isName = condition.kind === "is" && isLabel(condition.field);
    outline.notes.push(...notes);
    if (noun) this.#attach(noun, entity, "owned");
    else if (isName && this.#isOwner())
      for (const term of this.#unowned.splice(0)) this.#attach(entity, entityOf(term), "nearby");
    else if (!isName || !isBare) this.#attach(this.#focus, entity, isBare && ["during", "compare", "all"].includes(condition.kind) ? "unnamed" : "nearby");
    // "Albums by X" are not albums that are called X.
    const isRelated = ["of", "preposition", "verb"].includes(this.#kind(-1)) && !/^(?:name|call)/.test(this.#word(-1));
    if (isName && isBare && isRelated && !noun && entity === this.#things) outline.cost += DOUBT.unlikely;
    // In "who bought it in May", the date is not the buyer's own.
    if (condition.kind === "during" && isBare && outline.trade && isPeople(entity))
      outline.cost += DOUBT.unlikely;
    const isSecondTime =
      condition.kind === "during" &&
      isBare &&
      outline.restrictions.some(({ where }) =>
        where.some((each) => each.kind === "during" && each.field !== condition.field),
      );
    // What follows "above the average" may say what it is the average of.
const followsAverage = outline.restrictions.at(-1)?.where.at(-1)?.kind === "versusAverage" && this.#kind(-1) !== "and";
if (isSecondTime || followsAverage) outline.cost += DOUBT.unlikely;
    if (this.#counting && !noun && !["filter", "field"].includes(this.#kind(1)))
      this.#show([{ kind: "count", entity }], entity);

    const last = this.#denial ?? outline.restrictions.at(-1);
    const isAlternative = this.#clauses.slice(0, this.#at).findLast(({ kind }) => !GLUE.includes(kind))?.kind === "or";
    const other = isAlternative ? last?.where.pop() : undefined;
    if (other) last?.where.push({ kind: "any", of: [other, condition] });
    else (this.#denial ?? this.#restrict(false)).where.push(condition);
    if (this.#kind(1) === "rate")
      for (const each of outline.restrictions) each.isPredicate = each.where.includes(condition);
    const isOwn = this.#denial?.things.length === 0 && isToOne(this.#things ?? entity, entity);
    if (isOwn && this.#kind(1) !== "or" && (!noun || !this.#things)) this.#closeDenial();
  }

  /** The things that this clause stands before, as an adjective does. */
  #nounAhead(): Entity | undefined {
    const rest = this.#clauses.slice(this.#at);
    const end = rest.findIndex(({ kind }, index) => index > 0 && kind !== "filter" && kind !== "extreme");
    const noun = rest[end];
    const isTouching = rest.slice(0, end).every((each, index) => each.end === rest[index + 1]?.start);
    return noun?.kind === "things" && isTouching ? noun.entity : undefined;
  }

  /** Gives "the most" and "more than 2" the noun that stands after its adjectives, as in "the most late loans". */
  #withNoun(clause: Extreme | Bound): Extreme | Bound {
    if ((clause.kind === "extreme" ? clause.by : clause.measure) !== "noun") return clause;
    const entity = this.#kind(1) === "filter" ? this.#nounAhead() : undefined;
    if (!entity) this.#stray();
    const count = entity && ({ kind: "count", entity } as const);
    this.#isAsking = false;
    return clause.kind === "extreme" ? { ...clause, by: count } : { ...clause, measure: count };
  }

  #visitRank(clause: Extreme | Bound): void {
    const outline = this.#outline;
    const noun = clause.kind === "extreme" && (clause.leads || this.#isAsking) ? this.#nounAhead() : undefined;
    // "What is the highest fee?" asks for a figure, and not for what has it.
    const isFigure = clause.kind === "extreme" && clause.by && !clause.leads && !noun && this.#isAsking && this.#kind(-1) !== "verb";
    if (isFigure && !outline.has.has("which") && !outline.has.has("who"))
      outline.cost += DOUBT.unlikely;
    const [read] = entitiesIn(clause);
    const isRowValue = clause.kind === "extreme" && typeof clause.by === "object" && clause.by.kind === "field";
    if (read && isRowValue) this.#attach(noun ?? this.#things, read, noun ? "owned" : "nearby");
    const isDenied = this.#denial !== undefined && this.#denial.things.length + this.#denial.where.length === 0;
    const opposite = clause.kind === "bound" ? OPPOSITE[clause.op] : undefined;
    if (isDenied && opposite) outline.restrictions.pop();
    else if (this.#denial) this.#stray();
    this.#denial = undefined;
    const flipped = isDenied && opposite ? { ...clause, op: opposite } : clause;
    outline.ranks.push({ clause: flipped, of: noun ?? this.#things });
    if (!noun && outline.show.length > 0) this.#isListing = false;
    this.#focus = read ?? this.#focus;
  }

  #visitEach(attributes: readonly Attribute[]): void {
    const [first] = attributes;
    this.#closeDenial();
    if (first?.kind !== "period" && this.#isNextTouching() && ["field", "things"].includes(this.#kind(1))) this.#outline.cost += DOUBT.unlikely;
this.#outline.each.push(attributes);
    if (!first && (this.#outline.things.length === 0 || this.#tokens.some(({ word }) => word === "them")))
      this.#outline.refersTo ??= "rows";
    if (first?.kind === "things") {
      const columns = this.#unowned.filter(({ kind }) => kind === "field");
      for (const term of columns) this.#attach(first.entity, entityOf(term), "owned");
      this.#unowned = this.#unowned.filter((term) => !columns.includes(term));
      this.#outline.things.push(first.entity);
      this.#things = first.entity;
this.#focus ??= first.entity;
    } else if (first) this.#attach(this.#focus, entityOf(first), "nearby");
    if (this.#outline.show.length === 0) this.#ask();
  }

  #visitBy(clause: By): void {
    this.#closeDenial();
    this.#outline.by.push(clause);
// After "written", "by" names who did it.
if (this.#kind(-1) === "verb" && !clause.sorts && clause.terms[0]?.kind === "things") this.#outline.cost += DOUBT.secondChoice;
if (this.#isNextTouching() && ["field", "things"].includes(this.#kind(1))) this.#outline.cost += DOUBT.unlikely;
    for (const term of clause.terms) {
      if (term.kind === "things") this.#outline.things.push(term.entity);
      else if (term.kind === "field" || term.kind === "period") this.#attach(this.#focus, entityOf(term), "nearby");
if (isMeasure(term) || (term.kind === "field" && isQuantity(term.field))) this.#focus = entityOf(term);
    }
  }

  /** Whether a pronoun stands for something in the message itself. In "how many loans do they have" it does not. */
#hasAntecedent(): boolean {
const { things, show, restrictions, each } = this.#outline;
const isSubject = /^(?:he|she|they|it)$/.test(this.#word()) && this.#kind(-1) === "auxiliary";
if (isSubject && things.length <= 1 && show.length <= 1 && restrictions.length + each.length === 0) return false;
return things.length > 0 || (show.length > 0 && !GLUE.includes(this.#kind(-1)));
}

/** In "loan count", the noun has been counted already. */
  #isCountedBefore(): boolean {
    return (
      this.#kind(-1) === "things" && this.#word().startsWith("count") && this.#outline.show.at(-1)?.kind === "count"
    );
  }

  #ask(): void {
    this.#isAsking = true;
    this.#isListing = true;
  }

  #show(terms: readonly Term[], subject?: Entity): void {
    const isRepeat = this.#kind(-1) === "and" && this.#outline.show.some((term) => same(term, terms[0]));
    if (isRepeat) this.#outline.cost += DOUBT.unlikely;
    this.#outline.show.push(...terms);
    this.#outline.subject ??= subject;
    this.#isAsking = false;
    this.#isListing = true;
    this.#counting = undefined;
  }

  #relate(entity: Entity): void {
    (this.#denial ?? this.#restrict(false)).things.push(entity);
  }

  #restrict(isDenied: boolean): Restriction {
    const restriction = { of: this.#things, things: [], where: [], isDenied, isPredicate: true };
    this.#outline.restrictions.push(restriction);
    return restriction;
  }

  #openDenial(): void {
    if (this.#denial) this.#stray();
    this.#denial = this.#restrict(true);
  }

  #closeDenial(): void {
    const isEmpty = this.#denial !== undefined && this.#denial.things.length + this.#denial.where.length === 0;
    if (isEmpty)
      this.#outline.strays.push(
        this.#clauses.findLast(({ kind }, at) => kind === "not" && at <= this.#at) as PlacedClause,
      );
    this.#denial = undefined;
  }

  #attach(said: Entity | undefined, read: Entity, tie: Attachment["tie"]): void {
    if (said !== read) this.#outline.attachments.push({ said, read, tie });
  }

  #stray(): void {
    this.#outline.strays.push(this.#clauses[this.#at] as PlacedClause);
  }

  #kind(offset: number): Kind {
    return this.#clauses[this.#at + offset]?.kind ?? "stop";
  }

  #word(offset = 0): string {
    return this.#tokens[this.#clauses[this.#at + offset]?.start ?? -1]?.word ?? "";
  }

  #lastWord(): string {
return this.#tokens[(this.#clauses[this.#at]?.end ?? 0) - 1]?.word ?? "";
}

#isNextTouching(): boolean {
    return this.#clauses[this.#at]?.end === this.#clauses[this.#at + 1]?.start;
  }

  #nextContent(): PlacedClause | undefined {
    return this.#clauses.slice(this.#at + 1).find(({ kind }) => !GLUE.includes(kind) && kind !== "stop");
  }
}
