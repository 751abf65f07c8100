import { type ConnectOptions, isLost } from "@weir/client";
import { listensToUser, USER_TAGS } from "@weir/core";
import { errorText } from "../ui/error-text.ts";
import { readDraft, writeDraft } from "../ui/use-draft.ts";
import { connectWithoutRetries, RECONNECT_MS } from "./gateway.ts";

export interface Unsent {
  /** The same on every try, so that the gateway takes the message once. */
  readonly id: string;
  readonly text: string;
  /** Whether its plan is to be shown before it runs. */
  readonly reviews: boolean;
  /** The gateway could not be reached, and the message will be tried again. */
  readonly isDelayed?: boolean;
  /** Why the gateway refused the message. It then stays in the outbox until the user discards it. */
  readonly refusal?: string;
}

/** The messages of a session that the gateway does not have yet. They outlast an outage and a reload, and go in order. */
export class Outbox {
  static readonly #bySession = new Map<string, Outbox>();
  readonly #session: string;
  readonly #listeners = new Set<() => void>();
  #gateway: ConnectOptions;
  #unsent: readonly Unsent[];
  #isSending = false;

  /** Returns the session's shared outbox, which keeps sending after the user leaves its page. */
  static of(gateway: ConnectOptions, session: string): Outbox {
    const outbox = Outbox.#bySession.get(session) ?? new Outbox(gateway, session);
    outbox.#gateway = gateway;
    Outbox.#bySession.set(session, outbox);
    return outbox;
  }

  /**
   * Discards every outbox. Call it when the user changes, so that their messages are not sent with another's
   * credential.
   */
  static discardAll(): void {
    for (const outbox of Outbox.#bySession.values()) outbox.#keep([]);
  }

  private constructor(gateway: ConnectOptions, session: string) {
    this.#gateway = gateway;
    this.#session = session;
    this.#unsent = readDraft(`${session}.outbox`) ?? [];
    void this.#sendAll();
  }

  readonly snapshot = (): readonly Unsent[] => this.#unsent;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  add(text: string, reviews = false): void {
    this.#keep([...this.#unsent, { id: crypto.randomUUID(), text, reviews }]);
    void this.#sendAll();
  }

  remove(id: string): void {
    this.#keep(this.#unsent.filter((message) => message.id !== id));
  }

  async #sendAll(): Promise<void> {
    const next = this.#unsent.find(({ refusal }) => refusal === undefined);
    if (this.#isSending || !next) return;
    this.#isSending = true;
    try {
      await send(this.#gateway, this.#session, next);
      this.remove(next.id);
    } catch (error) {
      if (isLost(error)) {
        this.#keep(this.#unsent.map((message) => ({ ...message, isDelayed: true })));
        await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
      } else {
        this.#keep(this.#unsent.map((other) => (other === next ? { ...next, refusal: errorText(error) } : other)));
      }
    }
    this.#isSending = false;
    void this.#sendAll();
  }

  #keep(unsent: readonly Unsent[]): void {
    this.#unsent = unsent;
    writeDraft(`${this.#session}.outbox`, unsent);
    for (const listener of this.#listeners) listener();
  }
}

/**
 * Sends text to the agents that listen for `user`, or as a chat turn if none does. It resolves once the message is on
 * the log. The client call would wait for the run's end, so each message uses its own client and closes it early.
 */
async function send(gateway: ConnectOptions, session: string, { id, text, reviews }: Unsent): Promise<unknown> {
  const client = connectWithoutRetries(gateway);
  try {
    const opened = await client.sessions.open(session);
    const status = await opened.status();
    if (listensToUser(status)) return await opened.post({ id, value: text, tags: USER_TAGS });
    // An earlier try may have begun the run, though its answer was lost.
    if (status.runs.includes(id)) return undefined;
    const ended = reviews ? opened.ask({ id, request: text, mode: "interactive" }) : opened.chat({ id, message: text });
    return await Promise.race([ended, opened.read({ after: status.seq, run: id })[Symbol.asyncIterator]().next()]);
  } finally {
    await client.close();
  }
}
