import type { Caller, LocalApi } from "@weir/api";
import { isCredentialRequest } from "@weir/api";
import {
  type Json,
  type Message,
  ownValue,
  parse,
  RUN_FINISHED,
  type Run,
  type SessionSettings,
  type SessionStatus,
  sessionNotFound,
  TRUSTED,
  TURN,
  valueAt,
} from "@weir/core";
import {
  agentRegister,
  type ForkOptions,
  keyCreate,
  type NewSession,
  type Overview,
  planDismiss,
  planUnanswered,
  type ReadOptions,
  type Replay,
  type ReplayOptions,
  type Requester,
  type RunStart,
  type SessionCommand,
  type SessionPage,
  type SessionQuery,
  sessionDelete,
  systemOverview,
  type Transport,
} from "@weir/messages";
import {
  adminOnlyPartOf,
  authorize,
  forbidden,
  isInAudience,
  maySee,
  maySeeMessage,
  mayUseApplication,
  mayWriteTo,
  meets,
  type Need,
  oversees,
} from "./rights.ts";

/** What an application fixes, so that its end users cannot loosen it. */
const FIXED_BY_APPLICATION = [
  "agents",
  "listen",
  "sources",
  "instructions",
  "riskTier",
  "budget",
  "maxDepth",
  "midRun",
] as const;

/**
 * The API as one caller may use it. Every route, RPC and protocol goes through here, so this is the one place that
 * sets the tenant and the principal, and that decides who may do and see what.
 */
export class GuardedApi implements Transport {
  readonly #api: LocalApi;
  readonly #caller: Caller;

  constructor(api: LocalApi, caller: Caller) {
    this.#api = api;
    this.#caller = caller;
  }

  readonly request: Requester = async (type, request, options = {}) => {
    const caller = this.#caller;
    authorize(caller, type.tag, type.access);
    const { tenant } = this.#inOwnTenant(options);
    if (type.tag === agentRegister.tag) this.#checkAdapters(valueAt(request as Json, ["agents"]));
    if (type.tag === keyCreate.tag && (caller.isToken || caller.scopes || caller.applications)) {
      throw forbidden("A token, or a key with scopes, cannot make keys, since they could allow more than it does.");
    }
    if (isCredentialRequest(type)) return (await this.#api.credentials.answer(type, request, tenant, caller)) as never;
    if (type.tag === systemOverview.tag) return (await this.#overview()) as never;
    if (type.tag === sessionDelete.tag) {
      const { session } = parse(sessionDelete.request, request, { what: "The request" });
      await this.#open(session, type.tag, "member", true);
    }
    const readsAllSessions = type.tag === planUnanswered.tag || type.tag === planDismiss.tag;
    if ((type.mode === "work" || readsAllSessions) && caller.applications)
      throw forbidden("This credential works only inside its applications' sessions.");
    return this.#api.request(type, request, { ...options, tenant, principal: caller.principal });
  };

  async createSession(options: NewSession): Promise<string> {
    const caller = this.#caller;
    authorize(caller, "sessions.create", "member");
    const { user = caller.principal.user, principal, application } = options ?? {};
    if (principal !== undefined || user !== caller.principal.user) {
      throw forbidden("A session's user comes from the key or token. To act for someone else, make a token for them.");
    }
    if (!mayUseApplication(caller, application))
      throw forbidden(`This credential is for these applications: ${caller.applications?.join(", ")}.`);
    const changed = FIXED_BY_APPLICATION.find((setting) => options?.[setting] !== undefined);
    if (changed && application !== undefined)
      this.#requireDeveloper(`change the ${changed} of an application's session`);
    return this.#api.createSession({ ...this.#inOwnTenant(options), principal: caller.principal });
  }

  async listSessions(query: SessionQuery): Promise<SessionPage> {
    const caller = this.#caller;
    authorize(caller, "sessions.read", "reader");
    const { user } = caller.principal;
    if (!oversees(caller) && (query.user ?? user) !== user) throw forbidden("You may list only your own sessions.");
    const page = await this.#api.listSessions({ ...this.#inOwnTenant(query), ...(!oversees(caller) && { user }) });
    return { ...page, sessions: page.sessions.filter(({ application }) => mayUseApplication(caller, application)) };
  }

  async status(id: string): Promise<SessionStatus> {
    await this.#open(id, "sessions.read", "reader");
    const status = await this.#api.status(id);
    const isShown = ({ labels }: Pick<Message, "labels">): boolean => isInAudience(this.#caller, labels);
    return { ...status, questions: status.questions.filter(isShown), forms: status.forms.filter(isShown) };
  }

  async send(id: string, command: SessionCommand): Promise<{ seq: number }> {
    const isOverseersCancel = command?.kind === "cancel" && meets(this.#caller, "developer");
    const settings = await this.#open(id, "sessions.write", "member", !isOverseersCancel);
    // A message may confirm a write, which no one may do in another's name.
    if (command?.kind === "turn" && (settings.user ?? this.#caller.principal.user) !== this.#caller.principal.user)
      throw forbidden("Only a session's own user may talk in it.");
    if (command?.kind === "turn" && command.request?.instructions !== undefined && settings.application !== undefined)
      this.#requireDeveloper("add to the instructions of an application");
    const isSetUp = command?.kind === "join" || command?.kind === "leave" || command?.kind === "share";
    if (isSetUp && settings.application !== undefined)
      this.#requireDeveloper(`${command.kind} in an application's session`);
    return this.#api.send(id, command, this.#caller.principal);
  }

  async run(id: string, start: RunStart): Promise<Run> {
    const settings = await this.#open(id, "sessions.write", "member", true);
    if (start?.tag !== "ask" && settings.application !== undefined)
      this.#requireDeveloper("run a written plan in an application's session");
    const run = await this.#api.run(id, start);
    if (isInAudience(this.#caller, run.labels ?? TRUSTED)) return run;
    throw forbidden(`The run "${run.id}" has ended, but its result is restricted to an audience that you are not in.`);
  }

  async *read(id: string, options: ReadOptions): AsyncGenerator<Message> {
    const isShown = this.#filterFor(await this.#open(id, "sessions.read", "reader"));
    for await (const message of this.#api.read(id, options)) {
      if (isShown(message)) yield message;
      else if (message.from === TURN && message.tags[0] === RUN_FINISHED) yield withoutReply(message);
    }
  }

  async fork(id: string, options: ForkOptions): Promise<string> {
    // Rewinding changes no recorded value, so it lets a user do no more than talking does.
    if (options?.rewind === true) await this.#open(id, "sessions.write", "member", true);
    else await this.#open(id, "sessions.fork", "developer", true);
    return this.#api.fork(id, options);
  }

  async replay(id: string, options: ReplayOptions): Promise<Replay> {
    const isShown = this.#filterFor(await this.#open(id, "sessions.fork", "developer", options?.live === true));
    const recorded = await this.#api.replay(id, {});
    if (!options?.live) return { ...recorded, messages: recorded.messages.filter(isShown) };
    const live = recorded.messages.every(isShown) ? await this.#api.replay(id, options) : undefined;
    if (live?.messages.every(isShown)) return live;
    throw forbidden("The differences would show values that are restricted to an audience that you are not in.");
  }

  /** A caller has nothing of its own to close. */
  async close(): Promise<void> {}

  async #overview(): Promise<Overview> {
    const { tenant, principal } = this.#caller;
    const overview = await this.#api.request(systemOverview, {}, { tenant, principal });
    const applications = overview.applications.filter(({ name }) => mayUseApplication(this.#caller, name));
    return { ...overview, applications };
  }

  #inOwnTenant<Options extends { readonly tenant?: string }>(options: Options): Options & { tenant: string } {
    const { tenant } = this.#caller;
    if ((options?.tenant ?? tenant) !== tenant) throw forbidden(`This credential is for the tenant "${tenant}".`);
    return { ...options, tenant };
  }

  /** A session that the caller may not see is not found, so that its id tells nothing. */
  async #open(id: string, operation: string, need: Need, writes = false): Promise<SessionSettings> {
    authorize(this.#caller, operation, need);
    const settings = await this.#api.settingsOf(id);
    if (!maySee(this.#caller, settings)) throw sessionNotFound(id);
    if (writes && !mayWriteTo(this.#caller, settings))
      throw forbidden("Only a session's own user, or an admin, may act in it.");
    return settings;
  }

  #filterFor({ application }: SessionSettings): (message: Message) => boolean {
    const settings = application === undefined ? undefined : ownValue(this.#api.applications, application);
    // An application that is no longer declared shows none of its outputs, rather than all.
    const shown = application === undefined ? undefined : (settings ?? { agents: [], outputs: [] });
    return (message) => maySeeMessage(this.#caller, shown, message);
  }

  #requireDeveloper(what: string): void {
    if (!meets(this.#caller, "developer")) throw forbidden(`Only a developer may ${what}.`);
  }

  #checkAdapters(agents: Json | undefined): void {
    if (meets(this.#caller, "admin") || !Array.isArray(agents)) return;
    for (const agent of agents as readonly Json[]) {
      const part = adminOnlyPartOf(valueAt(agent, ["adapter"]));
      if (part)
        throw forbidden(
          `"${String(valueAt(agent, ["name"]))}" names ${part} on the factory's machine, which only an admin may register.`,
        );
    }
  }
}

/** The end of a turn whose reply the reader may not see. They still learn that it has ended. */
function withoutReply(message: Message): Message {
  const { id, usage } = message.value as Run;
  const error = { code: "denied", message: "The reply is restricted to an audience that you are not in." };
  return { ...message, labels: TRUSTED, value: { id, usage, status: "failed", outputs: {}, error } };
}
