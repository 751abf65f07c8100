import { cloneJson, type Json, type RecordOf, WeirError } from "@weir/core";
import type { Attempt } from "./attempt.ts";

const MAX_CHUNKS_PER_RECORD = 2_000;
const MAX_CHUNKS_PER_FIRING = 1_000_000;

type Part = RecordOf<"emit">["parts"][number];

/**
 * Batches an attempt's chunks and progress notes. Only one record is in flight at a time, and the rest are buffered for
 * the next.
 */
export class Emitter {
  readonly #attempt: Attempt;
  readonly #emitted = new Map<string, Json[]>();
  #count = 0;
  #queue: Part[] = [];
  #index = 0;
  #pump: Promise<void> | undefined;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  chunk(output: string, given: Json): void {
    this.#admit();
    const chunk = cloneJson(given ?? null);
    const emitted = this.#emitted.get(output) ?? [];
    if (emitted.push(chunk) === 1) this.#emitted.set(output, emitted);
    const last = this.#queue.at(-1);
    if (last && "output" in last && last.output === output && last.chunks.length < MAX_CHUNKS_PER_RECORD)
      last.chunks.push(chunk);
    else this.#add({ output, chunks: [chunk] });
  }

  note(value: Json, tags: readonly string[]): void {
    this.#admit();
    this.#add({ note: cloneJson(value ?? null), tags: tags.map(String) });
  }

  /** Each streamed output as a whole: text chunks joined, and any others as a list. */
  values(isList: (output: string) => boolean): [string, Json][] {
    return [...this.#emitted].map(([output, chunks]) => {
      const isText = !isList(output) && chunks.every((chunk) => typeof chunk === "string");
      return [output, isText ? chunks.join("") : chunks];
    });
  }

  /** Resolves once everything emitted so far has been applied to the session's state. */
  drained(): Promise<void> | undefined {
    return this.#pump;
  }

  #admit(): void {
    if (++this.#count <= MAX_CHUNKS_PER_FIRING) return;
    throw new WeirError(
      "too_large",
      `One firing may emit ${MAX_CHUNKS_PER_FIRING} chunks and notes. Emit larger ones.`,
    );
  }

  #add(part: Part): void {
    if (this.#attempt.interruption) return;
    this.#queue.push(part);
    this.#pump ??= this.#send();
  }

  async #send(): Promise<void> {
    const attempt = this.#attempt;
    try {
      await attempt.claim();
      while (this.#queue.length > 0 && !attempt.interruption) {
        const { labels } = attempt;
        const record = { parts: this.#nextBatch(), index: this.#index++, labels, tags: attempt.hosted.agent.spec.tags };
        await attempt.submit({ kind: "emit", ...attempt.stamp(), ...record });
      }
    } catch (error) {
      // `emit` has already returned, so the error cannot be thrown to the handler. Fail the attempt instead, if it is
      // still running.
      if (error instanceof WeirError) attempt.interrupt(error);
    } finally {
      this.#pump = undefined;
    }
  }

  #nextBatch(): Part[] {
    let size = 0;
    const beyond = this.#queue.findIndex((part) => {
      const full = size >= MAX_CHUNKS_PER_RECORD;
      size += "output" in part ? part.chunks.length : 1;
      return full;
    });
    return this.#queue.splice(0, beyond < 0 ? this.#queue.length : beyond);
  }
}
