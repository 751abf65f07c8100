import type { CatalogTable } from "@weir/core";
import { type Aggregate, type Field, fieldsTested, isNumeric } from "../query/query-tree.ts";
import { type Clause, type Extreme, type Filter, type Measure, type Threshold, tablesOf } from "./clause.ts";
import { isKey } from "./nouns.ts";
import type { PlacedClause } from "./search.ts";

/** The cost of a clause that stands where it can mean nothing. */
const STRAY = 2;

/** Something that the question asks to see. */
export type Output =
  | { readonly kind: "field"; readonly field: Field }
  | Aggregate
  | { readonly kind: "tally"; readonly table?: CatalogTable }
  /** The things themselves, with no column named. */
  | { readonly kind: "entity"; readonly table: CatalogTable }
  | { readonly kind: "everything" };

/** Filters, and the tables whose rows must exist. Each inner list of filters holds alternatives. */
export interface Restriction {
  readonly filters: Filter[][];
  readonly entities: CatalogTable[];
}

/** The role of each clause in the question, before any key is looked at. */
export interface Outline extends Restriction {
  outputs: Output[];
  distinct: boolean;
  both: boolean;
  /** What follows a "not", and the noun before it. */
  negation?: Restriction & { readonly subject?: CatalogTable };
  readonly each: (Field | CatalogTable)[];
  /** Each with the table whose rows it ranks or tests, where the question names one. */
  readonly ranks: { readonly clause: Extreme | Threshold; readonly subject?: CatalogTable }[];
  readonly sorts: { key?: Measure; descending: boolean | null }[];
  top?: number;
  /** Pairs of the table that the wording points to and the table that the clause was read in. */
  readonly attachments: { readonly said: CatalogTable; readonly read: CatalogTable; readonly firm: boolean }[];
  /** Clauses that found no role. */
  readonly strays: PlacedClause[];
  cost: number;
}

/** Gives each clause its role from the order of the words. */
export function outlineOf(parsed: readonly PlacedClause[]): Outline {
  const reader = new Reader(parsed.filter(({ kind }) => kind !== "filler" && kind !== "unplaced"));
  return reader.read();
}

const isNoun = (clause?: Clause): boolean => clause?.kind === "entity" || clause?.kind === "field";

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
  readonly #pending = new Map<"count" | "distinct" | "each", PlacedClause>();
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
    const { outputs, ranks, sorts, each, filters, negation } = this.#outline;
    const used = new Set<unknown>([
      ...[...outputs, ...ranks.map(({ clause }) => clause.measure), ...sorts.map(({ key }) => key)].map(
        (part) => part && "field" in part && part.field,
      ),
      ...[...filters, ...(negation?.filters ?? [])].flat().flatMap(({ condition }) => fieldsTested(condition)),
      ...each,
    ]);
    for (const clause of this.#loose) {
      if (used.has(clause.field)) this.#outline.cost += 0.2;
      else this.#stray(clause);
    }
    return this.#outline;
  }

  #near(offset: number): PlacedClause | undefined {
    return this.#clauses[this.#at + offset];
  }

  #stray(clause: PlacedClause): void {
    this.#outline.strays.push(clause);
    this.#outline.cost += STRAY;
  }

  #attach(said: CatalogTable | undefined, tables: readonly CatalogTable[], firm: boolean): void {
    if (said) this.#outline.attachments.push(...tables.map((read) => ({ said, read, firm })));
  }

  #take(clause: PlacedClause): void {
    switch (clause.kind) {
      case "entity":
        return this.#entity(clause.table);
      case "field":
        return this.#field(clause);
      case "aggregates":
        if (!this.#listing || this.#pending.size > 0) return this.#stray(clause);
        return this.#output(clause.terms, tablesOf(clause));
      case "everything":
        return this.#listing ? this.#output([{ kind: "everything" }], []) : this.#stray(clause);
      case "filter":
        return this.#filter(clause);
      case "extreme":
      case "threshold":
        return this.#rank(clause);
      case "sort":
        return this.#sort(clause);
      case "top":
        this.#outline.top = clause.count;
        return;
      default:
        return this.#connective(clause);
    }
  }

  #output(outputs: readonly Output[], tables: readonly CatalogTable[]): void {
    if (this.#near(-1)?.kind === "possessive" || this.#near(-1)?.kind === "entity")
      this.#attach(this.#noun, tables, true);
    else this.#unowned.push(...tables);
    this.#outline.outputs.push(...outputs);
    this.#listing = false;
  }

  #entity(table: CatalogTable): void {
    const next = this.#near(1)?.kind;
    const owns = next === "possessive" || next === "field" || next === "aggregates" || next === "everything";
    const modifies = next === "entity" || (next === "field" && this.#pending.size > 0);
    if (!modifies) {
      const previous = this.#clauses
        .slice(0, this.#at)
        .findLast(({ kind }) => ["of", "preposition", "verb", "also"].includes(kind));
      this.#attach(table, this.#unowned.splice(0), previous?.kind === "of");
    }
    this.#noun = table;
    this.#scope.entities.push(table);
    if (modifies) return;
    if (this.#pending.delete("each")) this.#outline.each.push(table);
    else if (this.#pending.delete("count")) this.#output([{ kind: "tally", table }], []);
    else if (this.#listing && !owns && !this.#continuesRestriction()) this.#output([{ kind: "entity", table }], []);
    if (this.#pending.delete("distinct")) this.#outline.distinct = true;
  }

  /** An "and" after a filter may begin another filter, as in "and the genre Rock". */
  #continuesRestriction(): boolean {
    return this.#near(1)?.kind === "filter" && this.#outline.outputs.length > 0;
  }

  #field(clause: PlacedClause & { kind: "field" }): void {
    const { field } = clause;
    const distinct = this.#pending.delete("distinct");
    if (this.#pending.delete("count")) {
      // "How many seats" asks for a sum or a value, and "how many cities" may or may not count each once.
      if (!distinct) this.#outline.cost += isNumeric(field) && !isKey(field) ? STRAY : 0.6;
      this.#output([{ kind: "aggregate", fn: "count", field, distinct: true }], [field.table]);
    } else if (this.#pending.delete("each") || (!this.#listing && this.#groups(distinct))) {
      this.#outline.each.push(field);
      this.#attach(this.#noun, [field.table], false);
    } else if (this.#listing) {
      this.#outline.distinct ||= distinct;
      this.#output([{ kind: "field", field }], [field.table]);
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
    this.#attach(said, tablesOf(clause), false);
    const joint = this.#clauses.slice(0, this.#at).findLast(({ kind }) => kind === "or" || kind === "filter");
    const alternatives = joint?.kind === "or" ? this.#scope.filters.at(-1) : undefined;
    if (alternatives) alternatives.push(clause);
    else this.#scope.filters.push([clause]);
    if (!modifies) this.#listing = false;
  }

  #rank(clause: PlacedClause & (Extreme | Threshold)): void {
    const next = this.#near(1);
    const leads = clause.kind === "extreme" && (clause.adjective === true || this.#listing) && isNoun(next);
    const subject = leads ? (next?.kind === "entity" ? next.table : undefined) : this.#noun;
    if (this.#scope !== this.#outline || this.#pending.size > 0) this.#stray(clause);
    if (clause.measure.kind === "field")
      this.#attach(subject, tablesOf(clause), clause.kind === "extreme" && clause.adjective === true);
    this.#outline.ranks.push({ clause, subject });
    if (leads) return;
    if (this.#listing && clause.kind === "extreme" && clause.measure.kind === "field") {
      // "The three highest prices" shows them; "the highest price" is an aggregate.
      if (clause.count === null) this.#outline.cost += 1;
      this.#output([clause.measure], tablesOf(clause));
    }
    this.#listing = false;
  }

  #sort(clause: PlacedClause & { kind: "sort" }): void {
    const { sorts } = this.#outline;
    this.#settle();
    this.#attach(this.#outline.entities[0], tablesOf(clause), false);
    const open = sorts.filter(({ descending }) => descending === null);
    if (clause.keys.length > 0) sorts.push(...clause.keys.map((key) => ({ key, descending: clause.descending })));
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

  #connective(clause: PlacedClause): void {
    const outline = this.#outline;
    const rest = this.#clauses.slice(this.#at + 1);
    const opensSentence = [undefined, "stop"].includes(
      this.#clauses.slice(0, this.#at).findLast(({ kind }) => kind !== "preposition" && kind !== "of")?.kind,
    );
    switch (clause.kind) {
      case "count":
        if (!this.#listing && outline.outputs.length > 0) return this.#stray(clause);
        this.#pending.set(clause.kind, clause);
        return;
      case "distinct":
      case "each":
        this.#pending.set(clause.kind, clause);
        return;
      case "both":
        outline.both = true;
        return;
      case "or":
        if (
          this.#scope.filters.length === 0 ||
          !rest.some(({ kind }) => kind === "filter") ||
          this.#near(-1)?.kind !== "filter"
        )
          this.#stray(clause);
        return;
      case "not":
        if (outline.negation) return this.#stray(clause);
        outline.negation = { subject: this.#noun, filters: [], entities: [] };
        this.#scope = outline.negation;
        break;
      case "stop":
        this.#scope = outline;
        // "Which one...? Give its name." asks for the name alone.
        if (rest.some(({ kind }) => kind === "field"))
          outline.outputs = outline.outputs.filter(({ kind }) => kind !== "entity");
        break;
      case "possessive":
        return;
    }
    this.#settle();
    const opens = clause.kind === "stop" || clause.kind === "request" || clause.kind === "also";
    this.#listing = opens || (clause.kind === "which" && (opensSentence || outline.outputs.length === 0));
  }
}

function subjectOf(output: Output): (Field | CatalogTable)[] {
  if (output.kind === "field") return [output.field];
  return output.kind === "entity" ? [output.table] : [];
}
