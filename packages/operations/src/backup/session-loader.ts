import {
  ApprovalIndexer,
  checkpoints,
  decodeRecord,
  type Environment,
  encodeRecord,
  fitsInLog,
  type IndexEntry,
  indexEntriesOf,
  sessionIndex,
  storeAsBlob,
} from "@weir/agent";
import { emptySession, fold, hasOpenWork, nextDue, partitionOf, type SessionState } from "@weir/core";
import type { NewEntry } from "@weir/streams";

const CHARACTERS_PER_WRITE = 4 * 2 ** 20;
const RESTORED = {
  code: "restored",
  message: "This work was open in a backup, and was stopped when that was restored.",
};

/** Appends sessions to a new log, one after another, and leaves what the keeper would: lists and checkpoints. */
export class SessionLoader {
  readonly #env: Environment;
  readonly #failOpenWork: boolean;
  readonly #approvals: ApprovalIndexer;
  readonly #partitions: { readonly open: string[]; readonly due: [string, number][] }[];
  readonly #entries: NewEntry[] = [];
  readonly #listed: { id: string; value: IndexEntry }[] = [];
  #characters = 0;
  #state: SessionState | undefined;

  constructor(env: Environment, failOpenWork: boolean) {
    this.#env = env;
    this.#failOpenWork = failOpenWork;
    this.#approvals = new ApprovalIndexer(env.store);
    this.#partitions = Array.from({ length: env.log.partitions }, () => ({ open: [], due: [] }));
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
    const made = this.#partitions.map(async (work, index) => ({
      id: String(index),
      value: { offset: await log.end(index), ...work },
    }));
    await checkpoints(store).putMany(await Promise.all(made));
  }

  async #endSession(): Promise<void> {
    const state = this.#state;
    if (!state) return;
    const { clock, unique, log } = this.#env;
    if (this.#failOpenWork && state.settings?.purpose === undefined && state.firings.size > 0)
      await this.add(state.id, encodeRecord({ kind: "cancel", at: clock.now(), id: unique(), error: RESTORED }));
    const work = this.#partitions[partitionOf(state.id, log.partitions)];
    const due = nextDue(state);
    if (hasOpenWork(state)) work?.open.push(state.id);
    if (due !== undefined) work?.due.push([state.id, due]);
    for (const [id, value] of indexEntriesOf(state)) this.#listed.push({ id, value });
    this.#approvals.resume(state);
  }

  async #flush(): Promise<void> {
    const { log, store } = this.#env;
    this.#characters = 0;
    await Promise.all(this.#entries.splice(0).map((entry) => log.append(entry)));
    await sessionIndex(store).putMany(this.#listed.splice(0));
    await this.#approvals.flush(log.flushed());
  }
}
