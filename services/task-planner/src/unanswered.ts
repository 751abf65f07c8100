import type { Context } from "@weir/agent";
import type { Reply, SessionSettings } from "@weir/core";
import {
  type CatalogSource,
  DeclineDetailsSchema,
  dataList,
  dataResolve,
  type TableEntry,
  type UnansweredQuestion,
} from "@weir/messages";
import { type Collection, pagesOf, type Store, type Stored } from "@weir/store";
import type { StepResult } from "./loop/step.ts";

const KEPT_MS = 30 * 24 * 60 * 60_000;
/** Longer messages are not listed, since they are pasted documents and not questions. */
const MAX_QUESTION_LENGTH = 1_000;
const MAX_LISTED = 200;
const ENTRIES_PER_READ = 1_000;

/** A user's message, with what decides who else may see it. */
export interface Asked {
  readonly question: string;
  readonly user?: string;
  /** The sources to which the question's session was limited. */
  readonly sources?: readonly string[];
  /** Each table that its answer read, as `source.table`, with the columns that the user could see. */
  readonly tables: Readonly<Record<string, readonly string[]>>;
}

interface Entry extends Asked {
  readonly kind: "declined" | "votedDown";
  readonly session: string;
  readonly at: number;
  readonly unplaced: readonly string[];
}

const addressOf = ({ source, table }: TableEntry): string => `${source.name}.${table.name}`;

export function askedIn(
  { user, sources }: SessionSettings,
  question: string,
  results: readonly StepResult[],
  visible: readonly TableEntry[] = [],
): Asked {
  const columnsOf = (address: string): string[] =>
    visible.find((entry) => addressOf(entry) === address)?.table.columns.map(({ name }) => name) ?? [];
  const read = results.flatMap(({ query }) => query?.provenance.tables ?? []);
  const tables = Object.fromEntries(read.map((address) => [address, columnsOf(address)]));
  return { question: question.trim(), user, sources, tables };
}

/** Normalizes a question, ignoring case, spacing and the final punctuation mark. */
const wordingOf = (question: string): string =>
  question
    .toLowerCase()
    .replace(/[.?!]{1,3}$/, "")
    .trim()
    .replace(/\s+/g, " ");

/** The turns of one tenant that were declined or voted down. Each is stored under its session, and erased with it. */
export class UnansweredQuestions {
  readonly #entries: Collection<Entry>;
  readonly #ctx: Context;

  constructor(store: Store, ctx: Context) {
    this.#entries = store.collection("task-planner.unanswered");
    this.#ctx = ctx;
  }

  async noteDeclined(asked: Asked, { id, error, runs }: Reply): Promise<void> {
    const { id: session, purpose } = this.#ctx.session;
    if (purpose === "replay") return;
    const errors = [error, ...runs.map((run) => run.error)];
    const unplaced = errors.flatMap((each) => DeclineDetailsSchema.safeParse(each?.details).data?.unplaced ?? []);
    await this.#put(id, { ...asked, kind: "declined", session, unplaced });
  }

  /** Records a vote. A turn counts once however often it is voted on, and a thumbs up cancels a thumbs down. */
  async noteVote(session: string, run: string, asked: Asked, verdict: "up" | "down"): Promise<void> {
    if (verdict === "up") await this.#entries.delete([this.#prefixOf(session) + run]);
    else await this.#put(run, { ...asked, kind: "votedDown", session, unplaced: [] });
  }

  async list(): Promise<UnansweredQuestion[]> {
    const questions = new Map<string, UnansweredQuestion>();
    const oldestFirst = (await this.#visible()).map(({ value }) => value).sort((a, b) => a.at - b.at);
    for (const { question, kind, at, session, sources, unplaced } of oldestFirst) {
      const wording = wordingOf(question);
      const counted = { declined: 0, votedDown: 0, ...questions.get(wording) };
      counted[kind]++;
      const latest = { question, at, session, sources: sources && [...sources], unplaced: [...new Set(unplaced)] };
      questions.set(wording, { ...counted, ...latest });
    }
    const total = ({ declined, votedDown }: UnansweredQuestion): number => declined + votedDown;
    return [...questions.values()].sort((a, b) => total(b) - total(a) || b.at - a.at).slice(0, MAX_LISTED);
  }

  async dismiss(question: string): Promise<number> {
    const wording = wordingOf(question.trim());
    const matching = (await this.#visible()).filter(({ value }) => wordingOf(value.question) === wording);
    await this.#entries.delete(matching.map(({ id }) => id));
    return matching.length;
  }

  eraseSession(): Promise<void> {
    return this.#entries.deletePrefix(this.#prefixOf(this.#ctx.session.id));
  }

  async #put(run: string, entry: Omit<Entry, "at">): Promise<void> {
    if (entry.question.length > MAX_QUESTION_LENGTH) return;
    await this.#entries.put(this.#prefixOf(entry.session) + run, { ...entry, at: Date.now() });
  }

  #prefixOf(session: string): string {
    return `${this.#ctx.session.tenant}/${session}/`;
  }

  async #visible(): Promise<Stored<Entry>[]> {
    const ctx = this.#ctx;
    const entries = await this.#unexpired();
    const { principal } = ctx.session;
    if (!principal) return entries;
    const readable = (await ctx.request(dataList, {})).map(({ name }) => name);
    const addresses = [...new Set(entries.flatMap(({ value }) => Object.keys(value.tables)))];
    const read = readable.filter((name) => addresses.some((address) => address.startsWith(`${name}.`)));
    const { sources } = await ctx.request(dataResolve, { sources: read, known: {} });
    const mayRead = readerOf(new Set(readable), sources);
    return entries.filter(({ value }) => value.user === principal.user || mayRead(value));
  }

  /** Lists the entries that have not expired, and deletes those that have. */
  async #unexpired(): Promise<Stored<Entry>[]> {
    const isKept = ({ value }: Stored<Entry>): boolean => value.at > Date.now() - KEPT_MS;
    const prefix = `${this.#ctx.session.tenant}/`;
    const kept: Stored<Entry>[] = [];
    for await (const page of pagesOf(this.#entries, { prefix, limit: ENTRIES_PER_READ })) {
      kept.push(...page.filter(isKept));
      await this.#entries.delete(page.filter((entry) => !isKept(entry)).map(({ id }) => id));
    }
    return kept;
  }
}

/**
 * A question may quote a name or a value from its data. So it is shown only to someone who may read all of its session's
 * sources, and every row and column that its answer could draw on. `views` are sources as that person sees them.
 */
function readerOf(sources: ReadonlySet<string>, views: readonly CatalogSource[]): (asked: Asked) => boolean {
  const tables = new Map(
    views.flatMap((source) => source.tables.map((table) => [addressOf({ source, table }), table])),
  );
  const readsWhole = ([address, columns]: [string, readonly string[]]): boolean => {
    const table = tables.get(address);
    if (!table || table.rowConditions?.length) return false;
    return columns.every((column) => table.columns.some(({ name }) => name === column));
  };
  return (asked) =>
    (asked.sources ?? []).every((name) => sources.has(name)) && Object.entries(asked.tables).every(readsWhole);
}
