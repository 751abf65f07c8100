import { ApprovalIndexer, type Checkpoint, type Environment, SessionIndexer } from "@weir/agent";
import { hasOpenWork, nextDue, partitionOf, type SessionRecord, type SessionState } from "@weir/core";

type OpenWork = Omit<Checkpoint, "offset">;

/**
 * The `restore` record that marks a gap in a session. Undefined where the session has no open work and no failed run,
 * so that nothing could be repeated.
 */
export function restoreRecordFor({ clock, unique }: Environment, state: SessionState): SessionRecord | undefined {
  const isIdle = state.firings.size + state.outbox.size === 0 && state.failedAt === undefined;
  return isIdle ? undefined : { kind: "restore", at: clock.now(), id: unique() };
}

/** Rebuilds the session index and each partition's open work, for sessions that were restored from a backup. */
export class SessionLists {
  readonly #env: Environment;
  readonly #approvals: ApprovalIndexer;
  readonly #work = new Map<number, { readonly open: string[]; readonly due: [string, number][] }>();
  readonly #sessions: SessionIndexer;

  constructor(env: Environment) {
    this.#env = env;
    this.#sessions = new SessionIndexer(env.store);
    this.#approvals = new ApprovalIndexer(env.store);
  }

  add(state: SessionState): void {
    const partition = partitionOf(state.id, this.#env.log.partitions);
    const work = this.#work.get(partition) ?? { open: [], due: [] };
    this.#work.set(partition, work);
    const due = nextDue(state);
    if (hasOpenWork(state)) work.open.push(state.id);
    if (due !== undefined) work.due.push([state.id, due]);
    this.#sessions.note(state);
    this.#approvals.resume(state);
  }

  openWorkOf(partition: number): OpenWork {
    return this.#work.get(partition) ?? { open: [], due: [] };
  }

  async flush(): Promise<void> {
    const { log } = this.#env;
    await this.#sessions.flush(() => log.flushed());
    await this.#approvals.flush(log.flushed());
  }
}
