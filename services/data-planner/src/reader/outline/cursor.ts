import type { Token } from "@weir/search";
import type { Kind } from "../grammar/phrase.ts";
import type { Term } from "../reading.ts";
import type { Entity } from "../schema.ts";
import type { Chunk } from "./noun-phrases.ts";
import type { Attachment, Outline, Restriction } from "./outline.ts";

/** A question word that still awaits what it asks for. */
interface OpenQuestion {
  readonly word: string;
  /** How many terms were asked for before it. */
  readonly after: number;
  needsObject?: boolean;
}

/** A position in a message whose outline is built from left to right, with what the earlier chunks have left open. */
export class Cursor {
  at = 0;
  /** The table that was named last. */
  table: Entity | undefined;
  /** The negation that later chunks add to. */
  negation: Restriction | undefined;
  question: OpenQuestion | undefined;
  /** The count of "the 5 members", until a ranking takes it. */
  limit: number | undefined;
  /** The asked columns that no table has claimed yet. */
  unowned: Term[] = [];

  readonly chunks: readonly Chunk[];
  readonly tokens: readonly Token[];
  readonly outline: Outline;

  constructor(chunks: readonly Chunk[], tokens: readonly Token[], outline: Outline) {
    this.chunks = chunks;
    this.tokens = tokens;
    this.outline = outline;
  }

  /** The chunk at this distance from the current one. */
  chunk(offset: number): Chunk | undefined {
    return this.chunks[this.at + offset];
  }

  get earlier(): readonly Chunk[] {
    return this.chunks.slice(0, this.at);
  }

  /** The word at this distance from the current chunk's first word. */
  word(offset = 0): string {
    return this.tokens[(this.chunk(0)?.start ?? 0) + offset]?.word ?? "";
  }

  /** Whether the message has a phrase of one of these kinds. */
  has(...kinds: readonly Kind[]): boolean {
    return kinds.some((kind) => this.outline.has.has(kind));
  }

  /** Starts a restriction on the table that was named last. */
  restrict(isDenied: boolean, isExclusion = false): Restriction {
    const restriction = { of: this.table, things: [], where: [], isDenied, isExclusion, isPredicate: true };
    this.outline.restrictions.push(restriction);
    return restriction;
  }

  /** Records that the rows have related rows in this table or, within a negation, that they have none. */
  relate(entity: Entity): void {
    (this.negation ?? this.restrict(false)).things.push(entity);
  }

  attach(said: Entity | undefined, read: Entity, tie: Attachment["tie"]): void {
    if (said !== read) this.outline.attachments.push({ said, read, tie });
  }

  /** Ends the open negation. False if it has negated nothing. */
  closeNegation(): boolean {
    const { negation } = this;
    this.negation = undefined;
    return !negation || negation.things.length + negation.where.length > 0;
  }
}

export const isOneOf = (chunk: Chunk | undefined, ...kinds: readonly Chunk["kind"][]): boolean =>
  chunk !== undefined && kinds.includes(chunk.kind);
