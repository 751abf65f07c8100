import type { Token } from "@weir/search";
import type { Scored } from "../guesses.ts";
import type { Outline } from "../outline/outline.ts";
import type { Reading } from "../reading.ts";
import type { Schema } from "../schema.ts";

/** What a message is read against. */
export interface Context {
  readonly schema: Schema;
  readonly tokens: readonly Token[];
  /** The asker's date, as an ISO day. */
  readonly today: string;
  /** The last answer's reading, if the message is taken to follow it up. */
  readonly previous?: Reading;
}

/** Adds one part of an outline to a reading, in each possible way. It returns nothing if the part cannot fit. */
export type Step = (reading: Reading, outline: Outline) => Scored<Reading>[];

/** A reading to start from, and what is left of the message to add to it. */
export interface Start {
  readonly reading: Reading;
  readonly outline: Outline;
}
