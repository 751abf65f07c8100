import {
  CONFIRM_WRITE,
  type Failure,
  isServiceAddress,
  type Json,
  type JsonObject,
  type Message,
  matchesTags,
  REPLY_TEXT,
  RUN_FINISHED,
  type Run,
  replyIn,
  TURN,
  valueAt,
} from "@weir/core";
import { markdownTable } from "./markdown-table.ts";
import { type Model, sourceOfAnswer } from "./models.ts";
import { replyMarkdown } from "./reply-markdown.ts";

/** One change to an answer, which is a list of parts. Only the last part ever changes. */
export type AnswerDelta =
  | { readonly kind: "text"; readonly part: number; readonly text: string }
  /** The part's text so far is withdrawn. */
  | { readonly kind: "reset"; readonly part: number }
  | { readonly kind: "progress"; readonly value: Json };

export interface Part {
  text: string;
  /** What was committed, by output. Absent while the text is provisional. */
  outputs?: JsonObject;
}

export interface Ending {
  readonly status: Run["status"];
  readonly error?: Failure;
  readonly usage?: Run["usage"];
}

const NOT_CONFIRMED = "All right, I have not done that.";

/**
 * Outputs as text. A single output is unwrapped; a string stays as it is, query rows become a Markdown table, and
 * anything else is JSON.
 */
export function textOf(outputs: JsonObject): string {
  const values = Object.values(outputs);
  if (values.length === 0) return "";
  const value = values.length === 1 ? values[0] : outputs;
  return typeof value === "string" ? value : (markdownTable(value) ?? JSON.stringify(value));
}

/** Builds the answer that the user sees from the messages of a turn. It does no I/O. */
export class Answer {
  readonly parts: Part[] = [];
  /** How the turn ends if nothing more is said. */
  ending: Ending | undefined;
  /** What a turn of a conversation says while it waits for an approver. */
  awaitingApproval: string | undefined;
  /** Whether nothing more can belong to the turn. */
  isOver = false;
  readonly #isRun: boolean;
  readonly #isChat: boolean;
  /** The text of the chat reply received so far, and how much of it the current attempt has sent. */
  #replyText = "";
  #resent = 0;
  readonly #isShown: (message: Message) => boolean;
  /** The stream that the last part is being written from. */
  #live: string | undefined;
  /** Text from other streams, and outputs of other agents, held back while the current stream is being written. */
  readonly #unsent = new Map<string, string>();
  readonly #queued: JsonObject[] = [];

  constructor(model: Model, isRun: boolean, isChat = false) {
    this.#isRun = isRun;
    this.#isChat = isChat;
    this.#isShown = filterFor(model, isRun);
  }

  get text(): string {
    return this.parts.flatMap(({ text }) => text || []).join("\n\n");
  }

  /** The last value committed under each name. */
  get outputs(): JsonObject {
    return Object.fromEntries(this.parts.flatMap(({ outputs }) => Object.entries(outputs ?? {})));
  }

  take(message: Message): AnswerDelta[] {
    const { kind, tags, value, from, stream = "" } = message;
    const [tag = ""] = tags;
    if (this.isOver) return [];
    if (this.#isChat) return this.#takeChat(message);
    if (kind === "control") return this.#control(message);
    if (tag === RUN_FINISHED && message.run !== undefined) return this.#runEnded(message);
    if (from === "user") {
      this.isOver = !this.#isRun && message.stream === undefined;
      return this.isOver ? this.flush() : [];
    }
    if (!this.#isShown(message)) return [];
    if (kind === "chunk") return typeof value === "string" ? this.#chunk(stream, value) : [];
    if (this.#isRun) return [];
    this.ending = { status: "done" };
    this.#unsent.delete(stream);
    if (this.#live === undefined || this.#live === stream) return [...this.#commit({ [tag]: value }), ...this.flush()];
    this.#queued.push({ [tag]: value });
    return [];
  }

  /** Returns the outputs that were queued behind a stream, without waiting for that stream any longer. */
  flush(): AnswerDelta[] {
    return this.#queued.splice(0).flatMap((outputs) => this.#commit(outputs));
  }

  #takeChat(message: Message): AnswerDelta[] {
    const { kind, tags, value, from } = message;
    if (kind === "control" && tags[0] === "progress") return [{ kind: "progress", value }];
    if (from === TURN && tags[0] === "stream.reset") this.#resent = 0;
    if (from === TURN && kind === "chunk" && tags[0] === REPLY_TEXT) return this.#replyChunk(String(value));
    const isEnd = tags[0] === RUN_FINISHED;
    const reply = replyIn(message);
    if (reply?.awaitsApproval) this.awaitingApproval = reply.text;
    // Skip a step's question: it is a form, which each protocol presents in its own way.
    if (!reply || !(isEnd || from === TURN)) return [];
    if (isEnd) {
      // A reply that declines the request still counts as done.
      const status = reply.error?.code === "cancelled" ? "cancelled" : "done";
      this.ending = { status, usage: reply.usage, ...(status === "cancelled" && { error: reply.error }) };
      this.isOver = true;
      // If the confirmation was closed unanswered, the final reply only repeats the request, so skip it.
      if (reply.kind === "confirm") return [];
    }
    const { runs: _runs, ...shown } = reply;
    return this.#commit({ reply: shown as JsonObject }, replyMarkdown(reply));
  }

  /**
   * Adds a chunk of the reply. A turn that resumes after a restart or in a branch resends its text from the start, and
   * the repeated part is skipped.
   */
  #replyChunk(chunk: string): AnswerDelta[] {
    const told = this.#replyText.slice(this.#resent, this.#resent + chunk.length);
    const isSame = chunk.startsWith(told);
    const deltas = isSame ? [] : this.#reset();
    const news = isSame ? chunk.slice(told.length) : chunk;
    this.#replyText = isSame ? this.#replyText + news : this.#replyText.slice(0, this.#resent) + chunk;
    this.#resent += chunk.length;
    if (news === "") return deltas;
    return [...deltas, ...this.#write(this.#openPart().text === "" ? news.trimStart() : news)];
  }

  #control({ tags: [tag], value, stream = "", firing }: Message): AnswerDelta[] {
    if (tag === "progress") return [{ kind: "progress", value }];
    if (tag === "stream.reset") {
      this.#unsent.delete(stream);
      return stream === this.#live ? this.#reset() : [];
    }
    if (this.#isRun || (tag !== "error" && tag !== "cancel")) return [];
    this.ending = { status: tag === "cancel" ? "cancelled" : "failed", error: value as Failure };
    return this.#live?.startsWith(`${firing}/`) && tag === "error" ? [...this.#reset(), ...this.flush()] : [];
  }

  #runEnded({ value, run }: Message): AnswerDelta[] {
    const { id, status, outputs, error, usage } = value as Run;
    // Ignore the end of a nested run, such as a plan that runs as a step.
    if (id !== run) return [];
    const isDeclined = status === "cancelled" && valueAt(error?.details, ["rules", "0"]) === CONFIRM_WRITE;
    this.ending = isDeclined ? { status: "done", usage } : { status, error, usage };
    this.isOver = this.#isRun;
    if (isDeclined) return this.#commit({}, NOT_CONFIRMED);
    return status === "done" ? this.#commit(outputs) : [];
  }

  #chunk(stream: string, text: string): AnswerDelta[] {
    const unsent = (this.#unsent.get(stream) ?? "") + text;
    if (this.#live !== undefined && this.#live !== stream) {
      this.#unsent.set(stream, unsent);
      return [];
    }
    this.#unsent.delete(stream);
    this.#live = stream;
    return this.#write(unsent);
  }

  #commit(outputs: JsonObject, text = textOf(outputs)): AnswerDelta[] {
    const part = this.#openPart();
    const deltas = [...(text.startsWith(part.text) ? [] : this.#reset()), ...this.#write(text.slice(part.text.length))];
    part.outputs = outputs;
    this.#live = undefined;
    return deltas;
  }

  #write(text: string): AnswerDelta[] {
    this.#openPart().text += text;
    return text === "" ? [] : [{ kind: "text", part: this.parts.length - 1, text }];
  }

  #reset(): AnswerDelta[] {
    this.#openPart().text = "";
    this.#live = undefined;
    return [{ kind: "reset", part: this.parts.length - 1 }];
  }

  #openPart(): Part {
    if (this.parts.length === 0 || this.parts.at(-1)?.outputs) this.parts.push({ text: "" });
    return this.parts.at(-1) as Part;
  }
}

/**
 * Selects the messages that belong in the answer. A developer's key can read every message, but gets the same answer as
 * an end user.
 */
function filterFor(model: Model, isRun: boolean): (message: Message) => boolean {
  if (model.kind === "agent") {
    const source = sourceOfAnswer(model.agent);
    return ({ from, tags }) => from === source?.agent && tags[0] === source.output;
  }
  if (model.kind === "planner" || isRun) return () => false;
  const { outputs } = model.application;
  return ({ from, tags, run }) =>
    run === undefined && (outputs ? matchesTags({ include: outputs }, tags) : !isServiceAddress(from));
}
