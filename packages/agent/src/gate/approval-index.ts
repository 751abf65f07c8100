import { needsApprover, type SessionState, Slots, type Wait } from "@weir/core";
import type { Store } from "@weir/store";

export interface ApprovalPointer {
  readonly session: string;
  readonly question: string;
}

/** What the policy's webhook is told. It names the action, and holds none of its arguments. */
export interface ApprovalNotice {
  readonly id: string;
  readonly tenant: string;
  readonly agent: string;
  readonly requester?: string;
  readonly rules: readonly string[];
  readonly reason: string;
  readonly openedAt: number;
  readonly expiresAt?: number;
}

export interface UnsentNotice {
  readonly notice: ApprovalNotice;
  readonly tries: number;
  readonly dueAt: number;
}

/**
 * An index of open approvals, by `TENANT/OPENED/SESSION:QUESTION`. It may lag: only the session knows whether one is
 * still open.
 */
export const approvalIndex = (store: Store) => store.collection<ApprovalPointer>("runtime.approvals");

/** The webhook notices that are not yet sent, by the same ids as `approvalIndex`. */
export const unsentNotices = (store: Store) => store.collection<UnsentNotice>("runtime.approval-notices");

export const approvalId = ({ session, question }: ApprovalPointer): string => `${session}:${question}`;

type Change = { readonly pointer: ApprovalPointer; readonly notice?: ApprovalNotice } | "closed";

/** Keeps the index in step with the log. The supervisor flushes it before each checkpoint, so a crash loses no entry. */
export class ApprovalIndexer {
  readonly #store: Store;
  readonly #changes = new Map<string, Change>();
  readonly #flushes = new Slots(1);

  constructor(store: Store) {
    this.#store = store;
  }

  get isBehind(): boolean {
    return this.#changes.size > 0;
  }

  resume(state: SessionState): void {
    for (const wait of state.waits.values()) if (needsApprover(wait)) this.note(state, wait);
  }

  note(state: SessionState, { id: question, openedAt }: Wait): void {
    const { tenant = "", user: requester } = state.settings ?? {};
    const pointer = { session: state.id, question };
    const id = approvalId(pointer);
    const { held, firing = "", dueAt: expiresAt } = state.waits.get(question) ?? {};
    const agent = state.firings.get(firing)?.agent;
    const notice =
      held?.terms.notify && agent !== undefined
        ? { id, tenant, agent, requester, rules: held.terms.rules, reason: held.reason, openedAt, expiresAt }
        : undefined;
    const key = `${tenant}/${String(openedAt).padStart(15, "0")}/${id}`;
    this.#changes.set(key, state.waits.has(question) ? { pointer, notice } : "closed");
  }

  /** Writes the changes so far, once their records are durable. One flush runs at a time, so that an entry's deletion is its last write. */
  flush(durable: Promise<void>): Promise<void> {
    const changes = [...this.#changes];
    durable.catch(() => undefined);
    return this.#flushes.run(async () => {
      await durable;
      await Promise.all(changes.map(([key, change]) => this.#changes.get(key) === change && this.#write(key, change)));
    });
  }

  async #write(key: string, change: Change): Promise<void> {
    const index = approvalIndex(this.#store);
    if (change === "closed") await index.delete([key]);
    else if (!(await index.get(key))) {
      if (change.notice) await unsentNotices(this.#store).put(key, { notice: change.notice, tries: 0, dueAt: 0 });
      await index.put(key, change.pointer);
    }
    if (this.#changes.get(key) === change) this.#changes.delete(key);
  }
}
