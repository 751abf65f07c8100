import { createHash, randomBytes } from "node:crypto";
import { tieToSession } from "@weir/agent";
import type { LocalApi } from "@weir/api";
import { OPERATOR } from "@weir/api";
import { isApproval, parseJson, WeirError } from "@weir/core";
import type { Collection, Stored } from "@weir/store";
import type { Admission } from "../../auth/authenticator.ts";
import { demand } from "../../auth/rights.ts";
import { firstForUser } from "../turn/forms.ts";
import type { Model } from "../turn/models.ts";
import { openTurn, respond, startTurn } from "../turn/start-turn.ts";
import type { Turn } from "../turn/turn.ts";
import type { ChatMessage, Utterance } from "../turn/utterance.ts";

/** Four characters that have no width, and that trimming keeps. */
const INVISIBLE = ["\u2061", "\u2062", "\u2063", "\u2064"];
const MARK = new RegExp(`[${INVISIBLE.join("")}]+(?=\\s*$)`, "u");
const MARK_LENGTH = 16;
const REPLIES = "runtime.gateway-replies";

/** Where in a session a reply ended. It holds no text. */
interface ReplyPlace {
  /** That of its latest branch, where it has been branched from. Absent: two sessions gave this very reply. */
  readonly session?: string;
  /** The `seq` of the turn's first message, and of the last that the reply covers. */
  readonly first: number;
  readonly last: number;
  /** The question that the turn waited at. */
  readonly question?: string;
  /** The run that waited for the user, rather than for an approver. */
  readonly asking?: string;
  /** A message has followed it, so any other is an edit or a regeneration. */
  readonly isContinued?: boolean;
}

export interface Speaker {
  /** The client's own name for its end user, where it gives one. */
  readonly user?: string | null;
  /** The session that the client named. */
  readonly session?: string;
}

/**
 * Finds the session that a stateless client continues. Each reply is stored under a hash of the conversation up to it,
 * which the client's next request repeats. Two conversations never have one hash: where a reply would repeat another
 * word for word, it ends with an invisible mark of its own.
 */
export class Conversations {
  readonly #api: LocalApi;
  readonly #admission: Admission;
  readonly #model: Model;
  readonly #speaker: Speaker;
  readonly #places: Collection<ReplyPlace>;

  constructor(api: LocalApi, admission: Admission, model: Model, speaker: Speaker) {
    this.#api = api;
    this.#admission = admission;
    this.#model = model;
    this.#speaker = speaker;
    this.#places = api.env.store.collection(REPLIES);
  }

  /** Starts the turn for a client's latest message. It follows the reply with this id, or else the last in `history`. */
  async take(said: Utterance, replyId?: string): Promise<Turn> {
    const { api, visitor } = this.#admission;
    if (visitor !== OPERATOR) demand(visitor, "sessions.write", "member");
    const history = said.history ?? [];
    const bare = {
      ...said,
      history: history.map((message) => ({ ...message, content: message.content.replace(MARK, "") })),
    };
    const place = await this.#claim(replyId === undefined ? this.#keysOf(history) : [this.#key(replyId)]);
    if (!place && replyId !== undefined)
      throw new WeirError("not_found", `No earlier response to "${this.#model.name}" has the id that was given.`);
    if (!place) return startTurn(api, this.#model, bare, this.#speaker.session);
    const { session, first, last, question } = place;
    const continued = { ...bare, isContinued: true };
    if (question === undefined) return startTurn(api, this.#model, continued, session);
    const { turn } = await openTurn(api, this.#model, `${session}~${first}~${last}~`);
    // A branch asks a confirmation of the gate anew, under another id.
    return respond(api, this.#model, turn, continued, place.isContinued ? undefined : question);
  }

  /** Stores a reply under the conversation that it ends. Gives what must be added to its text, which is usually nothing. */
  async rememberText(history: readonly ChatMessage[], content: string, turn: Turn): Promise<string> {
    const place = placeOf(turn);
    // A call to an agent that has ended leaves nothing to continue.
    if (this.#model.kind === "agent" && place.question === undefined) return "";
    for (let mark = ""; ; mark = randomMark()) {
      const [lastExchange, whole] = this.#keysOf([...history, { role: "assistant", content: content + mark }]);
      const key = place.question === undefined ? whole : lastExchange;
      if (key !== undefined && (await this.#places.putIf(key, place, 0))) {
        await this.#tie(key, turn);
        return mark;
      }
      // A mark would spoil JSON. Neither conversation is continued then, and each goes on in a new session.
      if (key !== undefined && parseJson(content) !== undefined) {
        await this.#places.put(key, { ...place, session: undefined });
        await this.#tie(key, turn);
        return "";
      }
    }
  }

  /** Stores a reply under an id that the client may send in its place. */
  async rememberId(replyId: string, turn: Turn): Promise<void> {
    const key = this.#key(replyId);
    await Promise.all([this.#tie(key, turn), this.#places.put(key, placeOf(turn))]);
  }

  #tie(id: string, { session }: Turn): Promise<void> {
    return tieToSession(this.#api.env.store, session, { collection: REPLIES, id });
  }

  /** The place to go on from. The first message to follow a reply gets its session, and each later one a branch. */
  async #claim(keys: readonly string[]): Promise<ReplyPlace | undefined> {
    for (;;) {
      const found = await this.#find(keys);
      if (!found) return undefined;
      const { id, value: place, revision } = found;
      const session = place.isContinued
        ? await this.#api.branch(place.session as string, { at: place.last, asking: place.asking })
        : place.session;
      if (await this.#places.putIf(id, { ...place, session, isContinued: true }, revision))
        return { ...place, session };
    }
  }

  async #find(keys: readonly string[]): Promise<Stored<ReplyPlace> | undefined> {
    const found = (await Promise.all(keys.map((key) => this.#places.get(key)))).find(Boolean);
    if (found?.value.session === undefined) return undefined;
    try {
      await this.#admission.api.status(found.value.session);
      return found;
    } catch (error) {
      // The session has been erased.
      if (error instanceof WeirError && error.code === "not_found") return undefined;
      throw error;
    }
  }

  /**
   * The keys of the last reply in a conversation: by its last exchange, and by all of it. A question is stored under the
   * first, so that a client which sends only recent messages can still answer it. System messages change from one request
   * to the next, and are no part of either.
   */
  #keysOf(history: readonly ChatMessage[]): string[] {
    const said = history.filter(({ role, content }) => role !== "system" && content.trim() !== "");
    const upToReply = said.slice(0, said.findLastIndex(({ role }) => role === "assistant") + 1);
    const texts = upToReply.map(({ role, content }) => [role, content.trim()]);
    return texts.length === 0 ? [] : [this.#key({ question: texts.slice(-2) }), this.#key(texts)];
  }

  #key(content: unknown): string {
    const { user = null, session = null } = this.#speaker;
    const scoped = [this.#admission.who, this.#model.name, user, session, content];
    return createHash("sha256").update(JSON.stringify(scoped)).digest("hex");
  }
}

function placeOf(turn: Turn): ReplyPlace {
  const question = turn.standing.status === "waiting" ? firstForUser(turn.standing.questions) : undefined;
  const asking = question && !isApproval(question) ? question.run : undefined;
  return { session: turn.session, ...turn.span, question: question?.id, asking };
}

const randomMark = (): string =>
  Array.from(randomBytes(MARK_LENGTH), (byte) => INVISIBLE[byte % INVISIBLE.length]).join("");
