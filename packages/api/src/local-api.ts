import { type Agent, AgentResolver, type Environment, type LiveSession, type Runtime, readMessages } from "@weir/agent";
import {
  cloneJson,
  DEFAULT_TENANT,
  type ForkPoint,
  formStream,
  type Joining,
  joinLabels,
  type Message,
  matchesTags,
  type Principal,
  parse,
  RUN_FINISHED,
  type Run,
  SESSION_OPENED,
  type SessionRecord,
  type SessionSettings,
  type SessionStatus,
  sessionNotFound,
  sessionStatus,
  TRUSTED,
  TURN,
  WeirError,
} from "@weir/core";
import {
  type Application,
  type ForkOptions,
  ForkOptionsSchema,
  type KeepSecret,
  type NewSession,
  NewSessionSchema,
  OPERATION_TAGS,
  type ReadOptions,
  ReadOptionsSchema,
  type Replay,
  type ReplayOptions,
  ReplayOptionsSchema,
  type Requester,
  type RunStart,
  RunStartSchema,
  type SessionCommand,
  SessionCommandSchema,
  type SessionPage,
  type SessionQuery,
  sessionDelete,
  systemOverview,
  type Transport,
} from "@weir/messages";
import type { OperationContext } from "@weir/operations";
import type { z } from "zod";
import { Admission, waitsInRun } from "./admission.ts";
import { decideApproval, decisionOfAnswer, isApproval } from "./approvals.ts";
import { awaitMessage } from "./await-message.ts";
import { type BranchPoint, branchConversation, rewindConversation } from "./branch-conversation.ts";
import { checkAnswer } from "./check-answer.ts";
import { PostChecker } from "./check-post.ts";
import { checkProposal } from "./check-proposal.ts";
import { Credentials, isCredentialRequest } from "./credentials/credentials.ts";
import { deleteSession } from "./delete-session.ts";
import { forkSession, replaySession } from "./fork-session.ts";
import { listSessions } from "./list-sessions.ts";
import { joiningsOf, setUpSession } from "./members.ts";
import { OVERSIGHT } from "./oversight.ts";
import { overviewOf } from "./overview.ts";
import { execute, requesterOn } from "./send-request.ts";
import { creation, submitDurably } from "./submit.ts";

export interface LocalApiOptions {
  readonly runtime: Runtime;
  readonly applications: Readonly<Record<string, Application>>;
  /** The agents that this process defines in code. */
  readonly localAgents: ReadonlyMap<string, Agent>;
  readonly keepSecret: KeepSecret;
  /** The most turns, runs and queries that may be open at once. By default there is no limit. */
  readonly backlog?: number;
  readonly storage: Pick<OperationContext, "archived" | "scrub">;
  /** Resolves once a tenant's registry knows the local agents. */
  prepareTenant(tenant: string): Promise<void> | undefined;
  close(): Promise<void>;
}

/** Turns clients' calls into records. Programs use it directly, and the gateway serves it over HTTP and gRPC. */
export class LocalApi implements Transport {
  readonly request: Requester;
  /** As `request`, for what must not wait on `prepareTenant`. */
  readonly requestNow: Requester;
  readonly env: Environment;
  readonly applications: LocalApiOptions["applications"];
  readonly credentials: Credentials;
  readonly operationContext: OperationContext;
  readonly #options: LocalApiOptions;
  readonly #runtime: Runtime;
  readonly #resolver = new AgentResolver((type, request, how) => this.request(type, request, how));
  readonly #posts: PostChecker;
  readonly #admission: Admission | undefined;

  constructor(options: LocalApiOptions) {
    this.#options = options;
    this.#runtime = options.runtime;
    this.env = options.runtime.env;
    this.#admission = options.backlog ? new Admission(options.backlog, this.env.clock.now) : undefined;
    this.applications = options.applications;
    this.credentials = new Credentials(this.env, Object.keys(this.applications));
    this.operationContext = {
      ...options.storage,
      runtime: options.runtime,
      instruct: (session, tag, request) => execute(options.runtime, session, tag, request, {}),
      request: (type, request, how) => this.requestNow(type, request, how),
      eraseKeys: (tenant, user) => this.credentials.keys.eraseUser(tenant, user),
    };
    this.requestNow = requesterOn(options.runtime, options.keepSecret);
    this.#posts = new PostChecker(options.localAgents, this.requestNow);
    this.request = async (type, request, how) => {
      if (isCredentialRequest(type)) return (await this.credentials.answer(type, request, how?.tenant)) as never;
      if (type.tag === systemOverview.tag)
        return (await overviewOf(options.runtime, this.applications, how ?? {})) as never;
      if (OPERATION_TAGS.has(type.tag))
        return (await (
          await import("@weir/operations")
        ).answerOperation(this.operationContext, type.tag, request, how)) as never;
      if (type.tag === sessionDelete.tag)
        return (await deleteSession(this.operationContext, request, how ?? {})) as never;
      const answer = OVERSIGHT.get(type.tag);
      if (answer) return (await answer(options.runtime, request as never, how ?? {})) as never;
      await options.prepareTenant(how?.tenant ?? DEFAULT_TENANT);
      if (type.mode !== "work" || !this.#admission) return this.requestNow(type, request, how);
      const asker = { tenant: how?.tenant ?? DEFAULT_TENANT, user: how?.principal?.user };
      return this.#admission.admit(asker, () => this.requestNow(type, request, how));
    };
  }

  async createSession(given: NewSession): Promise<string> {
    const { settings, joins } = setUpSession(
      parse(NewSessionSchema, given, { what: "The session" }),
      this.#options.applications,
    );
    await this.#options.prepareTenant(settings.tenant);
    const members = await joiningsOf(joins, settings.tenant, this.#options.localAgents, this.#resolver);
    const { session, notBefore } = await this.#runtime.host.pinNew("kept");
    try {
      await submitDurably(this.#runtime, session, creation(this.#runtime, settings, members, notBefore));
      if (members.some(({ places }) => places.some(({ filter }) => filter.include?.includes(SESSION_OPENED))))
        await this.send(session.id, { kind: "post", value: null, tags: [SESSION_OPENED] });
      return session.id;
    } finally {
      this.#runtime.host.unpin(session);
    }
  }

  listSessions(query: SessionQuery): Promise<SessionPage> {
    return listSessions(this.#runtime, query);
  }

  settingsOf(id: string): Promise<SessionSettings> {
    return this.withSession(id, false, async ({ state }) => state.settings as SessionSettings);
  }

  status(id: string): Promise<SessionStatus> {
    return this.withSession(id, true, async (session) => {
      const status = structuredClone(sessionStatus(session.state) as SessionStatus);
      await this.#runtime.env.log.flushed();
      return status;
    });
  }

  /** An answer that decides an approval is judged as the `caller`'s, or else as that of the session's own principal. */
  async send(id: string, given: SessionCommand, caller?: Principal): Promise<{ seq: number }> {
    const command = parse(SessionCommandSchema, given, { what: `The ${given?.kind ?? "command"}` });
    const eventStream = command.kind === "post" && command.stream?.startsWith(formStream("")) && command.stream;
    return this.withSession(id, command.kind === "answer" || Boolean(eventStream), async (session) => {
      const { state } = session;
      const form = eventStream ? state.streams.get(eventStream)?.form : undefined;
      // A retry was checked the first time, against the form as it then was.
      if (command.kind === "post" && !(command.id && state.accepted.has(`post:${command.id}`))) {
        if (form) await checkAnswer(form.schema, command.value);
        const loading = this.#posts.load(state);
        if (loading) await loading;
        this.#posts.check(state, command);
      }
      const wait = command.kind === "answer" ? state.waits.get(command.question) : undefined;
      if (command.kind === "answer" && isApproval(wait)) {
        const decision = { ...(await decisionOfAnswer(state, wait, command.value)), id: command.id };
        const { tenant, principal, user } = state.settings as SessionSettings;
        return decideApproval(this.#runtime, { ...decision, by: user }, { tenant, principal: caller ?? principal });
      }
      const record =
        command.kind === "join" || command.kind === "answer"
          ? await this.#lookUp(session, command, caller)
          : this.#recordOf(command);
      const submit = async (): Promise<{ seq: number }> => ({
        seq: await submitDurably(this.#runtime, session, record),
      });
      const isNewTurn = record.kind === "start" && !state.accepted.has(`start:${record.id}`);
      return isNewTurn && this.#admission ? this.#admission.admitTurn(session, record.id, submit) : submit();
    });
  }

  async run(id: string, given: RunStart): Promise<Run> {
    const start = parse(RunStartSchema, given, { what: "The run" });
    if (start.tag === "plan.proposed") start.value = checkProposal(start.value);
    const runIn = async (session: LiveSession): Promise<Run> => {
      const labels = joinLabels(TRUSTED, start.labels);
      const { rejection, seq } = await session.submit({
        kind: "start",
        at: this.#runtime.env.clock.now(),
        ...start,
        labels,
      });
      if (rejection) throw WeirError.from(rejection);
      const isLast = ({ run, tags, firing, value }: Message): boolean =>
        run === start.id && tags[0] === RUN_FINISHED && (firing === undefined || (value as Run | null)?.id === run);
      const end = await awaitMessage(this.#runtime, session, { after: seq, needs: "plan.ready", isLast });
      const run = cloneJson(end.value) as Run;
      return end.labels.trusted && !end.labels.audience ? run : { ...run, labels: end.labels };
    };
    return this.withSession(id, false, (session) => {
      const { state } = session;
      // A client that lost its connection is only waiting again for a run that was let in.
      if (!this.#admission || state.accepted.has(`start:${start.id}`)) return runIn(session);
      const { tenant, user } = state.settings as SessionSettings;
      return this.#admission.admit({ tenant, user, isIdle: () => waitsInRun(state, start.id) }, () => runIn(session));
    });
  }

  async *read(id: string, { signal, ...given }: ReadOptions): AsyncGenerator<Message> {
    const { after, follow, chunks, run, ...filter } = parse(ReadOptionsSchema, given, { what: "The read" });
    const wanted = (message: Message): boolean =>
      (chunks || message.kind !== "chunk") &&
      (run === undefined || message.run === run) &&
      matchesTags(filter, message.tags);
    const { env, host } = this.#runtime;
    const session = await this.#pin(id, !follow);
    try {
      for await (const batch of readMessages(env, session, { after, follow, wanted, signal })) {
        for (const message of batch) yield { ...message, value: cloneJson(message.value) };
      }
    } catch (error) {
      // Closing Weir ends its readers, as the end of a file does.
      if (!(error instanceof WeirError && error.code === "closed" && follow)) throw error;
    } finally {
      host.unpin(session);
    }
  }

  async fork(id: string, options: ForkOptions): Promise<string> {
    const { rewind, ...point } = parse(ForkOptionsSchema, options, { what: "The fork" });
    return this.withSession(id, true, (session) =>
      rewind
        ? rewindConversation(this.#runtime, session, point.at)
        : forkSession(this.#runtime, session, point as ForkPoint),
    );
  }

  /** The session in which a conversation goes on after an edit or a regeneration. It checks no rights. */
  branch(id: string, point: BranchPoint): Promise<string> {
    return this.withSession(id, true, (session) => branchConversation(this.#runtime, session, point));
  }

  async replay(id: string, options: ReplayOptions): Promise<Replay> {
    const { live } = parse(ReplayOptionsSchema, options, { what: "The replay" });
    return this.withSession(id, true, (session) => replaySession(this.#runtime, session, live));
  }

  close(): Promise<void> {
    return this.#options.close();
  }

  /** With `current`, the session holds all that any process had acknowledged before the call. */
  async withSession<T>(id: string, current: boolean, work: (session: LiveSession) => Promise<T>): Promise<T> {
    const session = await this.#pin(id, current);
    try {
      return await work(session);
    } finally {
      this.#runtime.host.unpin(session);
    }
  }

  async #pin(id: string, current: boolean): Promise<LiveSession> {
    const { host } = this.#runtime;
    const session = await host.pin(String(id), current);
    if (session.state.settings) return session;
    host.unpin(session);
    // Another process may have made it a moment ago.
    if (!current) return this.#pin(id, true);
    throw sessionNotFound(id);
  }

  #stamp(id: string | undefined): { at: number; id: string } {
    const { clock, unique } = this.#runtime.env;
    return { at: clock.now(), id: id ?? unique() };
  }

  #recordOf(command: Exclude<Parsed, { kind: "join" | "answer" }>): SessionRecord {
    const stamp = this.#stamp(command.id);
    if (command.kind === "turn") {
      const { request, budget, labels, traceparent } = command;
      return {
        kind: "start",
        ...stamp,
        tag: TURN,
        value: request,
        budget,
        labels: joinLabels(TRUSTED, labels),
        traceparent,
      };
    }
    if (command.kind === "post" || command.kind === "share")
      return { ...command, ...stamp, labels: joinLabels(TRUSTED, command.labels) };
    return { ...command, ...stamp };
  }

  async #lookUp(
    { state }: LiveSession,
    command: Extract<Parsed, { kind: "join" | "answer" }>,
    caller: Principal | undefined,
  ): Promise<SessionRecord> {
    const { tenant, user } = state.settings as SessionSettings;
    if (command.kind === "join") {
      const [member] = await joiningsOf([command], tenant, this.#options.localAgents, this.#resolver);
      return { kind: "join", ...this.#stamp(command.id), member: member as Joining };
    }
    const form = state.waits.get(command.question)?.form;
    if (form) await checkAnswer(form.schema, command.value);
    return { ...command, ...this.#stamp(command.id), by: caller?.user ?? user, approver: false };
  }
}

type Parsed = z.output<typeof SessionCommandSchema>;
