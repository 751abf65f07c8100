import { type ConnectOptions, connect, isLost, type Session, type WeirClient } from "@weir/client";
import type { Message, SessionStatus } from "@weir/core";
import { type ApplicationCard, type Overview, systemOverview } from "@weir/messages";
import { readDraft, takeOverDrafts, writeDraft } from "../ui/use-draft.ts";
import { connectWithoutRetries, hasCode, RECONNECT_MS } from "./gateway.ts";
import { Outbox } from "./outbox.ts";
import { Runs } from "./runs.ts";
import { Transcript } from "./transcript.ts";

const REDRAW_MS = 30;
const STATUS_MS = 150;
/** A firing may end without a message, so the status is also polled while any is open. */
const BUSY_STATUS_MS = 1_000;

export interface SessionView {
  readonly weir: WeirClient;
  /** Who is signed in, and the applications that they may use. */
  readonly overview: Overview;
  readonly session: Session;
  readonly status: SessionStatus;
  readonly application?: ApplicationCard;
  readonly messages: readonly Message[];
  readonly runs: Runs;
  readonly transcript: Transcript;
}

export interface Snapshot {
  /** Its parts are mutated in place, and the object is replaced after each change. */
  readonly view?: SessionView;
  readonly error?: unknown;
}

export interface SessionTarget {
  /** Without one, the session that this tab last used for the application is opened, or else a new one. */
  readonly session?: string;
  readonly application?: string;
}

/** Reads a session from its first message, then follows it. All that the chat shows is derived from that log. */
export class LiveSession {
  readonly client: WeirClient;
  readonly #target: SessionTarget;
  readonly #reader: WeirClient;
  readonly #listeners = new Set<() => void>();
  readonly #timers = new Set<string>();
  /** Shared by overlapping reads, so that only one session is created. */
  #opening: Promise<SessionView> | undefined;
  #view: SessionView | undefined;
  #snapshot: Snapshot = {};
  #reading: AbortController | undefined;

  constructor(gateway: ConnectOptions, target: SessionTarget) {
    this.#target = target;
    this.client = connect(gateway);
    this.#reader = connectWithoutRetries(gateway);
  }

  readonly snapshot = (): Snapshot => this.#snapshot;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    document.addEventListener("visibilitychange", this.resume);
    this.resume();
    return () => {
      this.#listeners.delete(listener);
      document.removeEventListener("visibilitychange", this.resume);
      this.#reading?.abort();
    };
  };

  /**
   * Browsers allow six connections to a host, so a hidden tab closes its connection, and catches up when it is shown
   * again.
   */
  readonly resume = (): void => {
    this.#reading?.abort();
    if (document.hidden && this.#snapshot.view) return;
    const reading = new AbortController();
    this.#reading = reading;
    this.#read(reading.signal).catch((error: unknown) => {
      if (reading.signal.aborted) return;
      this.#opening = undefined;
      // Clear the conversation if it was deleted, or the user has lost access to it.
      if (hasCode(error, "not_found", "unauthorized", "forbidden")) this.#view = undefined;
      this.#publish(error);
      if (isLost(error)) setTimeout(() => reading.signal.aborted || this.resume(), RECONNECT_MS);
    });
  };

  async #read(signal: AbortSignal): Promise<void> {
    if (!this.#view) this.#opening ??= this.#open();
    const opened = this.#view ?? ((await this.#opening) as SessionView);
    if (signal.aborted) return;
    this.#view = opened;
    const { messages, runs, transcript } = opened;
    const session = await this.#reader.sessions.open(opened.session.id);
    for (const follow of [false, true]) {
      for await (const message of session.read({ after: messages.at(-1)?.seq, chunks: true, follow, signal })) {
        if (signal.aborted) return;
        (messages as Message[]).push(message);
        runs.add(message);
        transcript.add(message);
        if (follow) this.#changed();
      }
      if (signal.aborted) return;
      this.#publish();
      this.#changed();
    }
  }

  async #open(): Promise<SessionView> {
    const weir = this.client;
    const overview = await weir.request(systemOverview, {});
    const { tenant, principal, applications } = overview;
    if (principal && takeOverDrafts(`${tenant}/${principal.user}`)) Outbox.discardAll();
    const session = await this.#openOrCreate();
    const status = await session.status();
    const application = applications.find(({ name }) => name === status.settings.application);
    const runs = new Runs();
    const transcript = new Transcript(runs, application?.outputs);
    return { weir, overview, session, status, application, messages: [], runs, transcript };
  }

  async #openOrCreate(): Promise<Session> {
    const { session: wanted, application } = this.#target;
    const { sessions } = this.client;
    const key = `last-session.${application ?? ""}`;
    const id = wanted ?? readDraft<string>(key);
    const unlessGone = (error: unknown): undefined => {
      if (wanted !== undefined || !hasCode(error, "not_found")) throw error;
    };
    const found = id === undefined ? undefined : await sessions.open(id).catch(unlessGone);
    const session = found ?? (await sessions.create({ application }));
    writeDraft(key, session.id);
    return session;
  }

  #changed(): void {
    this.#throttle("redraw", REDRAW_MS, () => this.#publish(this.#snapshot.error));
    this.#throttle("status", STATUS_MS, this.refreshStatus);
  }

  readonly refreshStatus = async (): Promise<void> => {
    // Ignore a failure here, since the log reader reports a lost connection.
    const status = await this.#view?.session.status().catch(() => undefined);
    if (!status || !this.#view || status.seq < this.#view.status.seq || this.#reading?.signal.aborted) return;
    this.#view = { ...this.#view, status };
    this.#publish(this.#snapshot.error);
    if (status.firings.some(({ waiting }) => !waiting)) this.#throttle("busy", BUSY_STATUS_MS, this.refreshStatus);
  };

  #throttle(name: string, ms: number, work: () => unknown): void {
    if (this.#timers.has(name)) return;
    this.#timers.add(name);
    setTimeout(() => {
      this.#timers.delete(name);
      work();
    }, ms);
  }

  #publish(error?: unknown): void {
    this.#snapshot = { view: this.#view && { ...this.#view }, error };
    for (const listener of this.#listeners) listener();
  }
}
