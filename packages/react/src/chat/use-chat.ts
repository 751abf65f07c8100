import { type ConnectOptions, isLost } from "@weir/client";
import { isServiceAddress, type Json, type SessionStatus, WeirError } from "@weir/core";
import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { hasCode } from "./gateway.ts";
import { LiveSession, type SessionTarget, type SessionView, type Snapshot } from "./live-session.ts";
import { Outbox, type Unsent } from "./outbox.ts";
import { suggestionsFor } from "./suggestions.ts";
import type { Entry } from "./transcript.ts";
import { conversationsChanged } from "./use-conversations.ts";

export interface ChatOptions extends ConnectOptions, SessionTarget {
  /** Called when the chat opens another conversation than `session`: a new one, an earlier one, or an edit's fork. */
  onSessionChange?(session: string): void;
}

export interface Chat {
  /** The open session, its status and its log. Undefined until it has been read. */
  readonly view: SessionView | undefined;
  /** What has been said, the oldest first. Streaming text is an `output` that grows until its `reply` replaces it. */
  readonly entries: readonly Entry[];
  /** Messages that the gateway does not have yet. */
  readonly unsent: readonly Unsent[];
  /** Messages to offer next. */
  readonly suggestions: readonly string[];
  /** Whether work is under way that does not wait for a person. */
  readonly isBusy: boolean;
  /** Whether the gateway is out of reach. The chat reconnects by itself, and `send` queues meanwhile. */
  readonly isOffline: boolean;
  /** Why the conversation cannot be read, other than an outage. */
  readonly error: unknown;
  /** With `review`, the message's plan is shown for approval before it runs. */
  send(text: string, options?: { readonly review?: boolean }): void;
  /** Drops a message from `unsent`. */
  discard(id: string): void;
  /** Sends other text in place of the user's entry with this `seq`. That happens in a fork, which the chat opens. */
  edit(seq: number, text: string): Promise<void>;
  /** Answers a `question` entry. A confirmation takes true or false. */
  answer(question: string, value: Json): Promise<unknown>;
  /** Stops the work that is under way, and leaves open questions and approvals alone. */
  stop(): Promise<unknown>;
  open(session: string): void;
  startNew(): Promise<void>;
  /** Reads the conversation again after an `error`. */
  retry(): void;
}

const NOT_LOADED: Snapshot = {};
const NONE: readonly never[] = [];
const NO_OUTBOX = { subscribe: () => () => {}, snapshot: () => NONE };

/** A conversation as React state. */
export function useChat({ url, token, session, application, onSessionChange }: ChatOptions): Chat {
  const gateway = useGateway({ url, token });
  // A conversation that the user opened in the chat stays open until the app passes different options.
  const scope = useMemo(() => ({ gateway, session, application }), [gateway, session, application]);
  const [chosen, choose] = useState<{ readonly scope: object; readonly id: string }>();
  const id = chosen?.scope === scope ? chosen.id : session;
  const live = useMemo(() => new LiveSession(gateway, { session: id, application }), [gateway, id, application]);
  const { view, error } = useSyncExternalStore(live.subscribe, live.snapshot, () => NOT_LOADED);
  const outbox = view && Outbox.of(gateway, view.session.id);
  const { subscribe, snapshot } = outbox ?? NO_OUTBOX;
  const queued = useSyncExternalStore<readonly Unsent[]>(subscribe, snapshot, NO_OUTBOX.snapshot);
  const unsent = queued.filter((message) => !view?.runs.byId.has(message.id));
  const [title, isGone] = [view?.status.title, hasCode(error, "not_found")];
  useEffect(() => {
    if (title !== undefined || isGone) conversationsChanged();
  }, [title, isGone]);
  useEffect(() => conversationsChanged.subscribe(live.refreshStatus), [live]);

  const loaded = (): SessionView => {
    if (view) return view;
    throw new WeirError("invalid_input", "The conversation has not loaded yet. Wait until the chat has a view.");
  };
  const open = (other: string): void => {
    choose({ scope, id: other });
    onSessionChange?.(other);
  };
  const isBusy = view !== undefined && workUnderWay(view.status).length > 0;
  return {
    view,
    entries: view ? [...view.transcript.entries] : NONE,
    unsent,
    suggestions: view && !isBusy && unsent.length === 0 ? suggestionsFor(view) : NONE,
    isBusy,
    isOffline: isLost(error),
    error: isLost(error) ? undefined : error,
    send(text, { review } = {}) {
      if (text.trim() !== "") Outbox.of(gateway, loaded().session.id).add(text.trim(), review);
    },
    discard: (message) => outbox?.remove(message),
    async edit(seq, text) {
      const fork = await loaded().session.fork({ at: seq, rewind: true });
      Outbox.of(gateway, fork.id).add(text.trim());
      open(fork.id);
    },
    answer: async (question, value) => loaded().session.answer({ question, value }),
    stop: async () => stop(loaded()),
    open,
    async startNew() {
      const settings = { application: application ?? view?.status.settings.application };
      open((await live.client.sessions.create(settings)).id);
    },
    // If the app did not name a session and the current one was deleted, retrying starts a new one.
    retry: isGone && session === undefined && id !== undefined ? () => choose(undefined) : live.resume,
  };
}

/**
 * Memoizes the connection options until the URL or a string token changes. A token function may be new on every render.
 */
function useGateway({ url, token }: ConnectOptions): ConnectOptions {
  const latest = useRef(token);
  latest.current = token;
  const fixed = typeof token === "function" ? undefined : token;
  return useMemo(() => {
    const fresh = (): string | Promise<string> => (typeof latest.current === "function" ? latest.current() : "");
    return { url, token: fixed ?? fresh };
  }, [url, fixed]);
}

function workUnderWay({ runs, firings, questions }: SessionStatus): ({ run: string } | { firing: string })[] {
  const freeRuns = runs.filter((run) => !questions.some((question) => question.run === run));
  const freeFirings = firings.filter(
    ({ run, agent }) =>
      run === undefined && !isServiceAddress(agent) && !questions.some((question) => question.agent === agent),
  );
  return [...freeRuns.map((run) => ({ run })), ...freeFirings.map(({ id }) => ({ firing: id }))];
}

async function stop({ session }: SessionView): Promise<unknown> {
  const status = await session.status();
  if (status.questions.length === 0) return session.cancel();
  return Promise.all(workUnderWay(status).map((work) => session.cancel(work)));
}
