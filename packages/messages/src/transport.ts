import type { Message, Run, SessionStatus } from "@weir/core";
import type { Requester } from "./requester.ts";
import type {
  ForkOptions,
  NewSession,
  ReadOptions,
  Replay,
  ReplayOptions,
  RunStart,
  SessionCommand,
  SessionPage,
  SessionQuery,
} from "./session-commands.ts";

/** The few calls that the whole public API is built from. One implementation is in process, and one is over HTTP. */
export interface Transport {
  readonly request: Requester;
  /** Resolves with the session's id, once it is durable. */
  createSession(options: NewSession): Promise<string>;
  /** The newest first. */
  listSessions(query: SessionQuery): Promise<SessionPage>;
  status(session: string): Promise<SessionStatus>;
  /** Resolves once the command is durable and accepted. */
  send(session: string, command: SessionCommand): Promise<{ seq: number }>;
  /** Resolves when the run has ended. */
  run(session: string, start: RunStart): Promise<Run>;
  read(session: string, options: ReadOptions): AsyncIterable<Message>;
  /** Resolves with the new session's id. */
  fork(session: string, options: ForkOptions): Promise<string>;
  replay(session: string, options: ReplayOptions): Promise<Replay>;
  close(): Promise<void>;
}
