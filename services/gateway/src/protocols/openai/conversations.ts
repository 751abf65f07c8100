import { randomBytes } from "node:crypto";
import { tieToSession } from "@weir/agent";
import type { LocalApi } from "@weir/api";
import { OPERATOR } from "@weir/api";
import { isApproval, parseJson, WeirError } from "@weir/core";
import { agentList } from "@weir/messages";
import type { Collection } from "@weir/store";
import type { Admission } from "../../auth/authenticator.ts";
import { authorize } from "../../auth/rights.ts";
import { firstForUser } from "../turn/forms.ts";
import type { Model } from "../turn/models.ts";
import { openTurn, respond, startTurn } from "../turn/start-turn.ts";
import { digestOf } from "../turn/take-once.ts";
import type { Turn } from "../turn/turn.ts";
import type { ChatMessage, Utterance } from "../turn/utterance.ts";

const REPLIES = "runtime.gateway-replies";
const MAX_WAITING_POSITIONS = 100;

/** Where in a session a reply ended. It holds no text. */
interface ReplyPosition {
  readonly session: string;
  /** The `seq` of the turn's first message, and of the last that the reply covers. */
  readonly first: number;
  readonly last: number;
  /** The id of the question that the turn was waiting on. */
  readonly question?: string;
  /** The run that waited for the user, rather than for an approver. */
  readonly asking?: string;
  /** The digest of the request's system messages, which may be all that tells two people apart. */
  readonly system?: string;
}

/** The sessions that hold one conversation, word for word. */
interface Replies {
  /** The sessions in which no message has followed the reply yet, oldest first. */
  readonly waiting: readonly ReplyPosition[];
  /**
   * The latest branch in which a message has followed the reply. Any further message is then an edit or a regeneration.
   */
  readonly continued?: ReplyPosition;
  /** True if more than one session has had this conversation, so that an edit cannot be traced to its session. */
  readonly isShared?: boolean;
}

export interface ClientIdentity {
  /** The client's own name for its end user, where it gives one. */
  readonly user?: string | null;
  /** The session that the client named. */
  readonly session?: string;
}

/**
 * Finds the session that a stateless client continues. Each reply is stored under a hash of the conversation up to it,
 * which the client's next request repeats. Sessions with the same conversation are interchangeable, unless the next
 * message could cause a write. In that case a random reference is appended to the reply, to make the conversation
 * unique.
 */
export class Conversations {
  readonly #api: LocalApi;
  readonly #admission: Admission;
  readonly #model: Model;
  readonly #client: ClientIdentity;
  readonly #replies: Collection<Replies>;

  constructor(api: LocalApi, admission: Admission, model: Model, client: ClientIdentity) {
    this.#api = api;
    this.#admission = admission;
    this.#model = model;
    this.#client = client;
    this.#replies = api.env.store.collection(REPLIES);
  }

  /** Starts the turn for a client's latest message. It follows the reply with this id, or else the last in `history`. */
  async take(said: Utterance, replyId?: string): Promise<Turn> {
    const { api, visitor } = this.#admission;
    if (visitor !== OPERATOR) authorize(visitor, "sessions.write", "member");
    const history = said.history ?? [];
    const keys = replyId === undefined ? this.#keysOf(history) : [this.#key(replyId)];
    const { place, isBranch } = (await this.#claim(keys, systemDigestOf(history))) ?? {};
    if (!place && replyId !== undefined)
      throw new WeirError("not_found", `No earlier response to "${this.#model.name}" has the id that was given.`);
    if (!place) return startTurn(api, this.#model, said, this.#client.session);
    const { session, first, last, question } = place;
    const continued = { ...said, isContinued: true };
    if (question === undefined) return startTurn(api, this.#model, continued, session);
    const { turn } = await openTurn(api, this.#model, `${session}~${first}~${last}~`);
    // In a branch the gate asks for confirmation again under a new id, so the stored question id does not apply.
    return respond(api, this.#model, turn, continued, isBranch ? undefined : question);
  }

  /** Stores a reply under the conversation that it ends. Gives what must be added to its text, which is usually nothing. */
  async rememberText(history: readonly ChatMessage[], content: string, turn: Turn): Promise<string> {
    const place = { ...positionOf(turn), system: systemDigestOf(history) };
    // A call to an agent that has ended leaves nothing to continue.
    if (this.#model.kind === "agent" && place.question === undefined) return "";
    for (let reference = ""; ; ) {
      const transcript = transcriptOf([...history, { role: "assistant", content: content + reference }]);
      const key = this.#key(place.question === undefined ? transcript : { question: transcript.slice(-2) });
      const { value: earlier, revision = 0 } = (await this.#replies.get(key)) ?? {};
      const isAmbiguous = earlier !== undefined && (await this.#nextMayWrite(place, turn));
      if (isAmbiguous && parseJson(content) === undefined) {
        reference = `\n\n(Reference ${randomBytes(3).toString("hex")})`;
        continue;
      }
      // A reference cannot be appended to a JSON reply. If that leaves it ambiguous, each conversation continues in a
      // new session.
      const waiting = isAmbiguous ? [] : [...(earlier?.waiting ?? []), place].slice(-MAX_WAITING_POSITIONS);
      if (!(await this.#replies.putIf(key, { waiting, isShared: earlier !== undefined }, revision))) continue;
      await this.#tie(key, turn);
      return reference;
    }
  }

  /** Stores a reply under an id that the client may send in its place. */
  async rememberId(replyId: string, turn: Turn): Promise<void> {
    const key = this.#key(replyId);
    await Promise.all([this.#tie(key, turn), this.#replies.put(key, { waiting: [positionOf(turn)] })]);
  }

  #tie(id: string, { session }: Turn): Promise<void> {
    return tieToSession(this.#api.env.store, session, { collection: REPLIES, id });
  }

  /** Whether the message after a reply can cause a write, with no confirmation in between. */
  async #nextMayWrite({ question }: ReplyPosition, { isChat }: Turn): Promise<boolean> {
    if (question !== undefined) return true;
    if (isChat && !this.#api.operationContext.runtime.policy?.waivesConfirmation) return false;
    const { visitor } = this.#admission;
    const agents = await this.#api.request(
      agentList,
      {},
      { tenant: visitor === OPERATOR ? undefined : visitor.tenant },
    );
    return agents.some(({ effect }) => effect !== "read");
  }

  /**
   * Finds the reply to continue from. The first message to follow a reply continues its session, and each later one
   * gets a branch.
   */
  async #claim(
    keys: readonly string[],
    system: string,
  ): Promise<{ place: ReplyPosition; isBranch: boolean } | undefined> {
    for (;;) {
      const found = (await Promise.all(keys.map((key) => this.#replies.get(key)))).find(Boolean);
      if (!found) return undefined;
      const { waiting, continued, isShared } = found.value;
      const unclaimed = waiting.findLast((place) => !isShared || place.system === system);
      const from = unclaimed ?? (isShared ? undefined : continued);
      if (!from || (await this.#isErased(from.session))) return undefined;
      const place = unclaimed ?? {
        ...from,
        session: await this.#api.branch(from.session, { at: from.last, asking: from.asking }),
      };
      const claimed = { waiting: waiting.filter((other) => other !== unclaimed), continued: place, isShared };
      if (await this.#replies.putIf(found.id, claimed, found.revision)) return { place, isBranch: !unclaimed };
    }
  }

  async #isErased(session: string): Promise<boolean> {
    try {
      await this.#admission.api.status(session);
      return false;
    } catch (error) {
      if (error instanceof WeirError && error.code === "not_found") return true;
      throw error;
    }
  }

  /**
   * The keys under which the reply before the latest message may be. A question is stored by its last exchange alone, so
   * that a client which sends only recent messages can still answer it.
   */
  #keysOf(history: readonly ChatMessage[]): string[] {
    const earlier = transcriptOf(history).slice(0, -1);
    const upToReply = earlier.slice(0, earlier.findLastIndex(([role]) => role === "assistant") + 1);
    const afterEmptyReply = earlier.length > upToReply.length ? [earlier] : [];
    const afterText = upToReply.length > 0 ? [{ question: upToReply.slice(-2) }, upToReply] : [];
    return [...afterEmptyReply, ...afterText].map((content) => this.#key(content));
  }

  #key(content: unknown): string {
    const { user = null, session = null } = this.#client;
    return digestOf([this.#admission.who, this.#model.name, user, session, content]);
  }
}

function positionOf(turn: Turn): ReplyPosition {
  const question = turn.state.status === "waiting" ? firstForUser(turn.state.questions) : undefined;
  const asking = question && !isApproval(question) ? question.run : undefined;
  return { session: turn.session, ...turn.span, question: question?.id, asking };
}

/**
 * The messages that identify a conversation. System messages are left out since they vary between requests, and empty
 * ones since some clients drop them.
 */
const transcriptOf = (history: readonly ChatMessage[]): [role: string, text: string][] =>
  history.flatMap(({ role, content }) => (role === "system" || content.trim() === "" ? [] : [[role, content.trim()]]));

const systemDigestOf = (history: readonly ChatMessage[]): string =>
  digestOf(history.filter(({ role }) => role === "system"));
