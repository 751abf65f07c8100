import { createHash } from "node:crypto";
import { ownValue, WeirError } from "@weir/core";
import type { PlanExample } from "@weir/messages";
import type { TextVectors } from "@weir/search";
import { type Collection, type Store, updateDocument } from "@weir/store";
import { storedTextsOf } from "./grounded/analyze-request.ts";
import type { Asked } from "./unanswered.ts";

/** The most examples that are learned from runs. Examples that people give have no such limit. */
const MAX_EXAMPLES_FROM_RUNS = 20_000;

/** A person accepted or rejected the plan, or it only ran to its end. */
export type Verdict = "accepted" | "rejected" | "ran";

export interface TaughtPlan extends PlanExample {
  /**
   * For a chat turn: its steps as a model reads them, and the tables that they read. `plan` then only names its agents.
   */
  readonly turn?: { readonly text: string; readonly tables: readonly string[] };
}

export interface Remembered extends TaughtPlan {
  readonly verdict: Verdict;
}

export interface RunRecord extends TaughtPlan {
  readonly session: string;
  /** For a chat turn: the question to list as unanswered after a thumbs down. It is never used as an example. */
  readonly asked?: Asked;
}

/** Counts of changes to the examples: those made by people, and those made by runs. */
export interface Revisions {
  readonly taught: number;
  readonly ran: number;
}

export type AgentOutcomes = Readonly<Record<string, { readonly served: number; readonly failed: number }>>;

/** The agents whose record a run updates. An agent that has never failed has no record. */
function scoredAgents(records: AgentOutcomes, served: readonly string[], failed: readonly string[]): string[] {
  return [...new Set([...failed, ...served.filter((agent) => ownValue(records, agent))])];
}

/** What one tenant's planner has been taught. */
export class Memory {
  readonly #tenant: string;
  readonly #examples: Collection<Remembered>;
  readonly #runs: Collection<RunRecord>;
  readonly #revisions: Collection<null>;
  readonly #records: Collection<AgentOutcomes>;
  readonly #vectors: TextVectors;

  constructor(store: Store, vectors: TextVectors, tenant: string) {
    this.#tenant = tenant;
    this.#vectors = vectors;
    this.#examples = store.collection("task-planner.examples");
    this.#runs = store.collection("task-planner.runs");
    this.#revisions = store.collection("task-planner.revisions");
    this.#records = store.collection("task-planner.records");
  }

  async revisions(): Promise<Revisions> {
    const [taught, ran] = await Promise.all(["taught", "ran"].map((by) => this.#revisions.get(this.#id(by))));
    return { taught: taught?.revision ?? 0, ran: ran?.revision ?? 0 };
  }

  async examples(): Promise<Remembered[]> {
    return (await this.#examples.list({ prefix: this.#id("") })).map(({ value }) => value);
  }

  async teach(examples: readonly TaughtPlan[], verdict: Exclude<Verdict, "ran">): Promise<void> {
    const byId = new Map(
      examples.map(({ request, plan, turn }) => [this.#idOf(request), { request, plan, turn, verdict }]),
    );
    await this.#examples.putMany([...byId].map(([id, value]) => ({ id, value })));
    await this.#revisions.put(this.#id("taught"), null);
  }

  /** Stores a run's plan as an example. A run's outcome never overrides a person's verdict. */
  async learnFromRun({ request, plan }: PlanExample, hasServed: boolean): Promise<void> {
    const id = this.#idOf(request);
    if (hasServed) {
      if ((await this.revisions()).ran >= MAX_EXAMPLES_FROM_RUNS) return;
      const isNew = await this.#examples.putIf(id, { request, plan, verdict: "ran" }, 0);
      if (isNew) await this.#revisions.put(this.#id("ran"), null);
    } else if ((await this.#examples.get(id))?.value.verdict === "ran") await this.forget(request);
  }

  async forget(request: string | undefined): Promise<number> {
    const known = await this.#examples.list({ prefix: request === undefined ? this.#id("") : this.#idOf(request) });
    // Delete the vectors too, since they reveal much of their text. They go first, since only the examples identify
    // them.
    await this.#vectors.forget(known.flatMap(({ value }) => storedTextsOf(value.request)));
    await this.#examples.delete(known.map(({ id }) => id));
    if (request === undefined) {
      await Promise.all([this.#records.delete([this.#tenant]), this.#runs.deletePrefix(this.#id(""))]);
    }
    await this.#revisions.put(this.#id("taught"), null);
    return known.length;
  }

  async noteRun(run: string, session: string, example: Omit<RunRecord, "session">): Promise<void> {
    await this.#runs.put(`${this.#runPrefix(run)}${session}`, { session, ...example });
  }

  /** The stored records of these runs of one session. */
  async runsOf(session: string, runs: readonly string[]): Promise<RunRecord[]> {
    const found = await Promise.all(runs.map((run) => this.#runs.get(`${this.#runPrefix(run)}${session}`)));
    return found.flatMap((stored) => stored?.value ?? []);
  }

  /** Forgets the runs, and their requests as examples, unless a person has judged those. */
  async eraseRuns(session: string, runs: readonly string[]): Promise<void> {
    for (const record of await this.runsOf(session, runs)) await this.learnFromRun(record, false);
    await this.#runs.delete(runs.map((run) => `${this.#runPrefix(run)}${session}`));
  }

  async findRun(run: string, session: string | undefined): Promise<RunRecord> {
    const prefix = `${this.#runPrefix(run)}${session ?? ""}`;
    const [found, other] = await this.#runs.list({ prefix, limit: 2 });
    if (!found) throw new WeirError("not_found", `No run "${run}" came from a request, so no plan was made for it.`);
    if (other && session === undefined)
      throw new WeirError("invalid_input", `Several sessions have a run "${run}". Name the session.`);
    return found.value;
  }

  /** How often each agent has served and failed in planned runs. */
  async records(): Promise<AgentOutcomes> {
    return (await this.#records.get(this.#tenant))?.value ?? {};
  }

  /** Whether `score` would change anything, which after most runs it would not. */
  async wouldScore(served: readonly string[], failed: readonly string[]): Promise<boolean> {
    return scoredAgents(await this.records(), served, failed).length > 0;
  }

  async score(served: readonly string[], failed: readonly string[]): Promise<void> {
    await updateDocument(this.#records, this.#tenant, (value = {}) => {
      const changed = scoredAgents(value, served, failed).map((agent) => {
        const record = { served: 0, failed: 0, ...ownValue(value, agent) };
        record[failed.includes(agent) ? "failed" : "served"]++;
        return [agent, record];
      });
      return changed.length > 0 ? { ...value, ...Object.fromEntries(changed) } : undefined;
    });
  }

  #id(rest: string): string {
    return `${this.#tenant}/${rest}`;
  }

  #idOf(request: string): string {
    return this.#id(createHash("sha256").update(request.trim().replace(/\s+/g, " ").toLowerCase()).digest("hex"));
  }

  #runPrefix(run: string): string {
    return this.#id(`${encodeURIComponent(run)}/`);
  }
}
