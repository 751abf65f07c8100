import { checkpoints, decodeRecord, type Environment, encodeRecord, fitsInLog, storeAsBlob } from "@weir/agent";
import { emptySession, fold, partitionOf, type SessionState } from "@weir/core";
import type { NewEntry } from "@weir/streams";
import { restoreRecordFor, SessionLists } from "../session-lists.ts";

const CHARACTERS_PER_WRITE = 4 * 2 ** 20;

/**
 * Appends sessions to a new log, one after another, and writes the session lists and checkpoints that the supervisor
 * would have.
 */
export class SessionLoader {
  readonly #env: Environment;
  readonly #lists: SessionLists;
  readonly #entries: NewEntry[] = [];
  #characters = 0;
  #state: SessionState | undefined;

  constructor(env: Environment) {
    this.#env = env;
    this.#lists = new SessionLists(env);
  }

  async add(session: string, text: string): Promise<void> {
    if (this.#state?.id !== session) {
      await this.#endSession();
      this.#state = emptySession(session);
    }
    const record = decodeRecord(text);
    if (typeof record !== "string") fold(this.#state, record);
    const body = fitsInLog(text) ? text : await storeAsBlob(this.#env, session, text);
    this.#entries.push({ partition: partitionOf(session, this.#env.log.partitions), session, body });
    this.#characters += body.length;
    if (this.#characters >= CHARACTERS_PER_WRITE) await this.#flush();
  }

  async finish(): Promise<void> {
    const { log, store } = this.#env;
    await this.#endSession();
    await this.#flush();
    const made = Array.from({ length: log.partitions }, async (_, index) => ({
      id: String(index),
      value: { offset: await log.end(index), ...this.#lists.openWorkOf(index) },
    }));
    await checkpoints(store).putMany(await Promise.all(made));
  }

  async #endSession(): Promise<void> {
    const state = this.#state;
    if (!state) return;
    const mark = restoreRecordFor(this.#env, state);
    if (mark) await this.add(state.id, encodeRecord(mark));
    this.#lists.add(state);
  }

  async #flush(): Promise<void> {
    this.#characters = 0;
    await Promise.all(this.#entries.splice(0).map((entry) => this.#env.log.append(entry)));
    await this.#lists.flush();
  }
}
