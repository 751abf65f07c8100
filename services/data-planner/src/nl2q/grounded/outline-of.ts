import type { CatalogTable } from "@weir/core";
import { type Field, fieldsTested, plain } from "../query/query-tree.ts";
import { type Clause, type Extreme, type Filter, type Threshold, tablesOf } from "./clause.ts";
import { DOUBT } from "./doubts.ts";
import { isQuantity, labelsOf } from "./nouns.ts";
import type { Attachment, Outline, Output, Restriction } from "./outline.ts";
import type { PlacedClause } from "./search.ts";

/** Gives each clause its role from the order of the words. */
export function outlineOf(parsed: readonly PlacedClause[]): Outline {
  const reader = new Reader(parsed.filter(({ kind }) => kind !== "filler" && kind !== "unplaced"));
  return reader.read();
}

const LEADS: readonly Clause["kind"][] = ["of", "by", "preposition", "verb", "also"];

const isNoun = (clause?: Clause): boolean => clause?.kind === "entity" || clause?.kind === "field";

type Modifier = "count" | "distinct" | "each";

/** Reads clauses from left to right, once. */
class Reader {
  readonly #clauses: readonly PlacedClause[];
  readonly #outline: Outline = {
    outputs: [],
    distinct: false,
    both: false,
    filters: [],
    entities: [],
    each: [],
    ranks: [],
    sorts: [],
    attachments: [],
    strays: [],
    cost: 0,
  };
  #at = 0;
  /** Whether a noun here is one that the question asks to see. */
  #listing = true;
  /** Modifiers that wait for their noun. */
  readonly #pending = new Map<Modifier, PlacedClause>();
  /** Where filters and entities go: into the negation after a "not". */
  #scope: Restriction = this.#outline;
  #noun: CatalogTable | undefined;
  /** The tables of the outputs since the last "of the X". */
  #unowned: CatalogTable[] = [];
  readonly #loose: (PlacedClause & { kind: "field" })[] = [];

  constructor(clauses: readonly PlacedClause[]) {
    this.#clauses = clauses;
  }

  read(): Outline {
    for (const [index, clause] of this.#clauses.entries()) {
      this.#at = index;
      this.#take(clause);
    }
    this.#settle();
    this.#attach(
      this.#outline.each.find((each) => "columns" in each) ?? this.#outline.entities[0],
      this.#unowned,
      "owned",
    );
    const { outputs, ranks, sorts, each, filters, negation } = this.#outline;
    const used = new Set<unknown>([
      ...[...outputs, ...ranks.map(({ clause }) => clause.measure), ...sorts.map(({ key }) => key)].map(
        (part) => part && "field" in part && part.field,
      ),
      ...[...filters, ...(negation?.filters ?? [])].flat().flatMap(({ condition }) => fieldsTested(condition)),
      ...each,
    ]);
    for (const clause of this.#loose) {
      if (used.has(clause.field)) this.#outline.cost += DOUBT.echo;
      else this.#stray(clause);
    }
    return this.#outline;
  }

  #near(offset: number): PlacedClause | undefined {
    return this.#clauses[this.#at + offset];
  }

  /** The neighbour, where not even an article stands between. */
  #touching(offset: -1 | 1): PlacedClause | undefined {
    const [left, right] = offset < 0 ? [this.#near(-1), this.#near(0)] : [this.#near(0), this.#near(1)];
    return left?.end === right?.start ? this.#near(offset) : undefined;
  }

  #stray(clause: PlacedClause): void {
    this.#outline.strays.push(clause);
    this.#outline.cost += DOUBT.stray;
  }

  #attach(said: CatalogTable | undefined, tables: readonly CatalogTable[], tie: Attachment["tie"]): void {
    if (said) this.#outline.attachments.push(...tables.map((read) => ({ said, read, tie })));
  }

  #take(clause: PlacedClause): void {
    const asked = this.#listing && this.#pending.size === 0;
    if (clause.kind === "entity") this.#entity(clause);
    else if (clause.kind === "field") this.#field(clause);
    else if (clause.kind === "filter") this.#filter(clause);
    else if (clause.kind === "extreme" || clause.kind === "threshold") this.#rank(clause);
    else if (clause.kind === "sort") this.#sort(clause);
    else if (clause.kind === "top") this.#outline.top = clause.count;
    else if (clause.kind === "aggregates" && asked) this.#output(clause.terms, tablesOf(clause));
    else if (clause.kind === "everything" && asked) this.#output([{ kind: "everything" }], []);
    else if (clause.kind === "aggregates" || clause.kind === "everything") this.#stray(clause);
    else if (clause.kind === "count" || clause.kind === "distinct" || clause.kind === "each")
      this.#modifier(clause, clause.kind);
    else if (clause.kind !== "possessive") this.#connective(clause);
  }

  #output(outputs: readonly Output[], tables: readonly CatalogTable[]): void {
    const owner = this.#touching(-1)?.kind;
    if (owner === "possessive" || owner === "entity") this.#attach(this.#noun, tables, "owned");
    else this.#unowned.push(...tables);
    this.#outline.outputs.push(...outputs);
    this.#listing = false;
  }

  #entity({ table }: PlacedClause & { kind: "entity" }): void {
    const next = this.#touching(1)?.kind;
    const owns = next === "possessive" || next === "field" || next === "aggregates" || next === "everything";
    const modifies =
      next === "entity" || (next === "field" && (this.#pending.has("count") || this.#pending.has("distinct")));
    const lead = this.#clauses.slice(0, this.#at).findLast(({ kind }) => LEADS.includes(kind));
    if (!modifies && lead?.kind !== "also")
      this.#attach(table, this.#unowned.splice(0), lead?.kind === "of" ? "owned" : "nearby");
    this.#noun = table;
    this.#scope.entities.push(table);
    if (next === "entity") this.#outline.cost += DOUBT.compoundNoun;
    if (modifies) return;
    const distinct = this.#pending.delete("distinct");
    if (distinct && this.#pending.has("count")) this.#outline.cost += DOUBT.distinctRows;
    if (this.#pending.delete("count")) this.#output([{ kind: "tally", table }], []);
    else if (this.#pending.delete("each") || (!this.#listing && this.#groups(distinct))) this.#outline.each.push(table);
    else if (this.#listing && !owns && !this.#continuesRestriction()) this.#output([{ kind: "entity", table }], []);
    this.#outline.distinct ||= distinct;
  }

  /** An "and" after a filter may begin another filter, as in "and the genre Rock". */
  #continuesRestriction(): boolean {
    return this.#near(1)?.kind === "filter" && this.#outline.outputs.length > 0;
  }

  #field(clause: PlacedClause & { kind: "field" }): void {
    const { field } = clause;
    const distinct = this.#pending.delete("distinct");
    if (clause.second && (!this.#listing || this.#pending.size > 0)) this.#stray(clause);
    if (this.#pending.delete("count")) {
      // "How many seats" asks for a sum or a value, never for a count.
      if (!distinct) this.#outline.cost += isQuantity(field) ? DOUBT.stray : DOUBT.countedColumn;
      this.#output([{ kind: "aggregate", fn: "count", field, distinct: true }], [field.table]);
    } else if (this.#pending.delete("each") || (!this.#listing && this.#groups(distinct))) {
      this.#outline.each.push(field);
      this.#attach(this.#noun, [field.table], "nearby");
    } else if (this.#listing) {
      this.#outline.distinct ||= distinct;
      if (this.#near(-2)?.kind === "aggregates" && this.#touching(-1) && isQuantity(field))
        this.#outline.cost += DOUBT.unaggregated;
      this.#output([field, clause.second ?? []].flat().map(plain), [field.table]);
    } else this.#loose.push(clause);
  }

  /** "for different countries" and "by country" make groups, after an aggregate. */
  #groups(distinct: boolean): boolean {
    const aggregated = this.#outline.outputs.some(({ kind }) => kind === "aggregate" || kind === "tally");
    return aggregated && (distinct || this.#near(-1)?.kind === "by");
  }

  #filter(clause: PlacedClause & Filter): void {
    const next = this.#near(1);
    const modifies =
      clause.adjective === true && (isNoun(next) || next?.kind === "possessive" || next?.kind === "filter");
    const said = clause.adjective && next?.kind === "entity" ? next.table : this.#noun;
    const [field] = fieldsTested(clause.condition);
    const names = clause.bare === true && field !== undefined && labelsOf(field.table).includes(field);
    // A name stands for its table too.
    if (names && field.table !== said) this.#scope.entities.push(field.table);
    this.#attach(said, tablesOf(clause), names ? "name" : "nearby");
    if (names && field.table === said && !modifies && LEADS.includes(this.#near(-1)?.kind ?? "filler"))
      this.#outline.cost += DOUBT.ownName;
    const joint = this.#clauses.slice(0, this.#at).findLast(({ kind }) => kind === "or" || kind === "filter");
    const alternatives = joint?.kind === "or" ? this.#scope.filters.at(-1) : undefined;
    if (alternatives) alternatives.push(clause);
    else this.#scope.filters.push([clause]);
    if (!modifies) this.#listing = false;
  }

  #rank(clause: PlacedClause & (Extreme | Threshold)): void {
    const next = this.#near(1);
    const leads = clause.kind === "extreme" && (clause.adjective === true || this.#listing) && isNoun(next);
    const ranked = next?.kind === "entity" && this.#near(2)?.kind !== "field" ? next.table : undefined;
    const subject = leads ? ranked : this.#noun;
    if (this.#scope !== this.#outline || this.#pending.size > 0) this.#stray(clause);
    if (clause.measure.kind === "field")
      this.#attach(subject, tablesOf(clause), clause.kind === "extreme" && clause.adjective ? "owned" : "nearby");
    this.#outline.ranks.push({ clause, subject });
    if (leads) return;
    if (this.#listing && clause.kind === "extreme" && clause.measure.kind === "field") {
      // "The three highest prices" shows what it ranks.
      if (clause.count === null) this.#outline.cost += DOUBT.rankedFigure;
      this.#output([clause.measure], tablesOf(clause));
    }
    this.#listing = false;
  }

  #sort(clause: PlacedClause & { kind: "sort" }): void {
    const { sorts } = this.#outline;
    this.#settle();
    if (clause.afterTop && this.#outline.top === undefined) this.#stray(clause);
    this.#attach(this.#outline.entities[0], tablesOf(clause), "nearby");
    const open = sorts.filter((sort) => sort.descending === null);
    const keyless = sorts.at(-1)?.key === undefined && clause.keys.length > 0 ? sorts.pop() : undefined;
    const descending = clause.descending ?? keyless?.descending ?? null;
    if (clause.keys.length > 0) sorts.push(...clause.keys.map((key) => ({ key, descending })));
    else if (open.length === 0) sorts.push({ descending: clause.descending });
    else for (const sort of open) sort.descending = clause.descending;
    this.#listing = false;
  }

  /** Ends a phrase: a modifier that met no noun refers to what was said before. */
  #settle(): void {
    if (this.#pending.delete("count")) this.#output([{ kind: "tally" }], []);
    if (this.#pending.delete("each")) this.#outline.each.push(...this.#outline.outputs.flatMap(subjectOf).slice(0, 1));
    for (const clause of this.#pending.values()) this.#stray(clause);
    this.#pending.clear();
  }

  #modifier(clause: PlacedClause, kind: Modifier): void {
    if (kind === "each") this.#outline.eachFirst ??= this.#outline.outputs.length === 0;
    const misplaced = kind === "count" && !this.#listing && this.#outline.outputs.length > 0;
    if (misplaced || this.#pending.has(kind)) this.#stray(clause);
    else this.#pending.set(kind, clause);
  }

  #connective(clause: PlacedClause): void {
    const outline = this.#outline;
    const rest = this.#clauses.slice(this.#at + 1).map(({ kind }) => kind);
    if (clause.kind === "both") outline.both = true;
    if (clause.kind === "or" && !(this.#near(-1)?.kind === "filter" && rest.includes("filter"))) this.#stray(clause);
    if (clause.kind === "both" || clause.kind === "or") return;
    this.#settle();
    if (clause.kind === "not" && outline.negation) this.#stray(clause);
    if (clause.kind === "not") this.#scope = outline.negation ??= { subject: this.#noun, filters: [], entities: [] };
    if (clause.kind === "stop") this.#endSentence(rest.includes("field"));
    const lead = this.#clauses.slice(0, this.#at).findLast(({ kind }) => kind !== "preposition" && kind !== "of");
    if (clause.kind === "verb" && [undefined, "stop"].includes(this.#near(-1)?.kind)) this.#stray(clause);
    const opens = outline.outputs.length === 0 || ["stop", "also", "request"].includes(lead?.kind ?? "stop");
    if (clause.kind === "request" && !opens) outline.cost += DOUBT.innerRequest;
    const asks = clause.kind === "which" && (lead?.kind === "stop" || outline.outputs.length === 0);
    this.#listing = asks || clause.kind === "stop" || clause.kind === "request" || clause.kind === "also";
  }

  #endSentence(fieldsFollow: boolean): void {
    const outline = this.#outline;
    this.#scope = outline;
    // "Which one...? Give its name." asks for the name alone.
    if (fieldsFollow) outline.outputs = outline.outputs.filter(({ kind }) => kind !== "entity");
  }
}

function subjectOf(output: Output): (Field | CatalogTable)[] {
  if (output.kind === "field") return [output.field];
  return output.kind === "entity" ? [output.table] : [];
}
