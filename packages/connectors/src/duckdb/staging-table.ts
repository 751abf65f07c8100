import { randomUUID } from "node:crypto";
import type { Json } from "@weir/core";
import type { Engine } from "./engine.ts";

const BATCH_ROWS = 10_000;

export type TextRow = readonly (string | null | undefined)[];

/** A value as a staging table holds it. */
export function toText(value: Json | undefined): string | null {
  if (value === null || value === undefined) return null;
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** A table of text columns `c0`, `c1`, … that widens as wider rows come. Rows get their types when they leave it. */
export class StagingTable {
  readonly name = `staging_${randomUUID().replaceAll("-", "")}`;
  readonly #engine: Engine;
  #width = 0;
  #batch: TextRow[] = [];

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Says whether it is time to `flush`. */
  add(row: TextRow): boolean {
    return this.#batch.push(row) >= BATCH_ROWS;
  }

  async flush(atLeast = 1): Promise<void> {
    const rows = this.#batch;
    this.#batch = [];
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), Math.max(1, atLeast, this.#width));
    const added = Array.from({ length: width - this.#width }, (_, at) => `c${this.#width + at} VARCHAR`);
    if (this.#width === 0) await this.#engine.run(`CREATE TABLE ${this.name} (${added})`);
    else for (const column of added) await this.#engine.run(`ALTER TABLE ${this.name} ADD COLUMN ${column}`);
    this.#width = width;
    await this.#engine.append(this.name, width, rows);
  }

  async drop(): Promise<void> {
    await this.#engine.run(`DROP TABLE IF EXISTS ${this.name}`);
  }
}
