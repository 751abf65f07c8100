import { isLost, type Session } from "@weir/client";
import type { Message, SessionStatus } from "@weir/core";
import type { ApplicationCard } from "@weir/messages";
import { newClient, weir } from "../shell/client.ts";
import { RECONNECT_MS } from "./outbox.ts";
import { Runs } from "./runs.ts";
import { Transcript } from "./transcript.ts";

const REDRAW_MS = 30;
const STATUS_MS = 150;
/** A firing may end without a message, so the status is also asked for while any is open. */
const BUSY_STATUS_MS = 1_000;

export interface SessionView {
  readonly session: Session;
  readonly status: SessionStatus;
  readonly application?: ApplicationCard;
  readonly messages: readonly Message[];
  readonly runs: Runs;
  readonly transcript: Transcript;
}

export interface Snapshot {
  /** Its parts grow in place. A new object says that they have. */
  readonly view?: SessionView;
  readonly error?: unknown;
}

/** Reads a session from its first message, then follows it. All that the page shows is a fold of that log. */
export class LiveSession {
  readonly #id: string;
  readonly #applications: readonly ApplicationCard[];
  readonly #listeners = new Set<() => void>();
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  readonly #reader = newClient();
  #view: SessionView | undefined;
  #snapshot: Snapshot = {};
  #reading: AbortController | undefined;

  constructor(id: string, applications: readonly ApplicationCard[]) {
    this.#id = id;
    this.#applications = applications;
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

  /** A browser has six connections to a host, so a hidden tab gives its own up, and catches up when it is shown. */
  readonly resume = (): void => {
    this.#reading?.abort();
    if (document.hidden && this.#snapshot.view) return;
    const reading = new AbortController();
    this.#reading = reading;
    this.#read(reading.signal).catch((error: unknown) => {
      if (reading.signal.aborted) return;
      this.#publish(error);
      if (isLost(error)) setTimeout(() => reading.signal.aborted || this.resume(), RECONNECT_MS);
    });
  };

  async #read(signal: AbortSignal): Promise<void> {
    const opened = this.#view ?? (await this.#open());
    if (signal.aborted) return;
    this.#view = opened;
    const { messages, runs, transcript } = opened;
    const session = await this.#reader.sessions.open(this.#id);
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
    const session = await weir.sessions.open(this.#id);
    const status = await session.status();
    const application = this.#applications.find(({ name }) => name === status.settings.application);
    const runs = new Runs();
    return { session, status, application, messages: [], runs, transcript: new Transcript(runs, application?.outputs) };
  }

  #changed(): void {
    this.#soon("redraw", REDRAW_MS, () => this.#publish(this.#snapshot.error));
    this.#soon("status", STATUS_MS, () => this.#refreshStatus());
  }

  async #refreshStatus(): Promise<void> {
    // A lost connection is the reader's to report.
    const status = await this.#view?.session.status().catch(() => undefined);
    if (!status || !this.#view || status.seq < this.#view.status.seq || this.#reading?.signal.aborted) return;
    this.#view = { ...this.#view, status };
    this.#publish(this.#snapshot.error);
    if (status.firings.some(({ waiting }) => !waiting)) this.#soon("busy", BUSY_STATUS_MS, () => this.#refreshStatus());
  }

  #soon(name: string, ms: number, work: () => unknown): void {
    if (this.#timers.has(name)) return;
    const due = (): void => {
      this.#timers.delete(name);
      work();
    };
    this.#timers.set(name, setTimeout(due, ms));
  }

  #publish(error?: unknown): void {
    this.#snapshot = { view: this.#view && { ...this.#view }, error };
    for (const listener of this.#listeners) listener();
  }
}
