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

/** One change to an answer, which is a row of parts. Only the last part is ever written to. */
export type Piece =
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

/** A lone output stands for itself, text stays text, and the rows of a query are a table. */
export function textOf(outputs: JsonObject): string {
  const values = Object.values(outputs);
  if (values.length === 0) return "";
  const value = values.length === 1 ? values[0] : outputs;
  return typeof value === "string" ? value : (markdownTable(value) ?? JSON.stringify(value));
}

/** Folds the messages that follow a turn's first into what the user is told. It does no I/O. */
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
  /** All of a conversation turn's text that has come, and how much of it the present attempt has sent. */
  #replyText = "";
  #resent = 0;
  readonly #isShown: (message: Message) => boolean;
  /** The stream that the last part is being written from. */
  #live: string | undefined;
  /** What other streams have said meanwhile, and what other agents have committed. */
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

  take(message: Message): Piece[] {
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

  /** Gives what waited behind a stream, which is given up. */
  flush(): Piece[] {
    return this.#queued.splice(0).flatMap((outputs) => this.#commit(outputs));
  }

  #takeChat(message: Message): Piece[] {
    const { kind, tags, value, from } = message;
    if (kind === "control" && tags[0] === "progress") return [{ kind: "progress", value }];
    if (from === TURN && tags[0] === "stream.reset") this.#resent = 0;
    if (from === TURN && kind === "chunk" && tags[0] === REPLY_TEXT) return this.#replyChunk(String(value));
    const isEnd = tags[0] === RUN_FINISHED;
    const reply = replyIn(message);
    if (reply?.awaitsApproval) this.awaitingApproval = reply.text;
    // A step's question is a form, which each protocol puts in its own way.
    if (!reply || !(isEnd || from === TURN)) return [];
    if (isEnd) {
      // A decline is a reply like any other.
      const status = reply.error?.code === "cancelled" ? "cancelled" : "done";
      this.ending = { status, usage: reply.usage, ...(status === "cancelled" && { error: reply.error }) };
      this.isOver = true;
      // A turn whose request for confirmation was closed ends by repeating it.
      if (reply.kind === "confirm") return [];
    }
    const { runs: _runs, ...shown } = reply;
    return this.#commit({ reply: shown as JsonObject }, replyMarkdown(reply));
  }

  /** A turn that is taken up again, after a restart or in a branch, sends its text from the start. That is told once. */
  #replyChunk(chunk: string): Piece[] {
    const told = this.#replyText.slice(this.#resent, this.#resent + chunk.length);
    const isSame = chunk.startsWith(told);
    const pieces = isSame ? [] : this.#reset();
    const news = isSame ? chunk.slice(told.length) : chunk;
    this.#replyText = isSame ? this.#replyText + news : this.#replyText.slice(0, this.#resent) + chunk;
    this.#resent += chunk.length;
    if (news === "") return pieces;
    return [...pieces, ...this.#write(this.#openPart().text === "" ? news.trimStart() : news)];
  }

  #control({ tags: [tag], value, stream = "", firing }: Message): Piece[] {
    if (tag === "progress") return [{ kind: "progress", value }];
    if (tag === "stream.reset") {
      this.#unsent.delete(stream);
      return stream === this.#live ? this.#reset() : [];
    }
    if (this.#isRun || (tag !== "error" && tag !== "cancel")) return [];
    this.ending = { status: tag === "cancel" ? "cancelled" : "failed", error: value as Failure };
    return this.#live?.startsWith(`${firing}/`) && tag === "error" ? [...this.#reset(), ...this.flush()] : [];
  }

  #runEnded({ value, run }: Message): Piece[] {
    const { id, status, outputs, error, usage } = value as Run;
    // A plan that runs as a step has an end of its own.
    if (id !== run) return [];
    const isDeclined = status === "cancelled" && valueAt(error?.details, ["rules", "0"]) === CONFIRM_WRITE;
    this.ending = isDeclined ? { status: "done", usage } : { status, error, usage };
    this.isOver = this.#isRun;
    if (isDeclined) return this.#commit({}, NOT_CONFIRMED);
    return status === "done" ? this.#commit(outputs) : [];
  }

  #chunk(stream: string, text: string): Piece[] {
    const unsent = (this.#unsent.get(stream) ?? "") + text;
    if (this.#live !== undefined && this.#live !== stream) {
      this.#unsent.set(stream, unsent);
      return [];
    }
    this.#unsent.delete(stream);
    this.#live = stream;
    return this.#write(unsent);
  }

  #commit(outputs: JsonObject, text = textOf(outputs)): Piece[] {
    const part = this.#openPart();
    const pieces = [...(text.startsWith(part.text) ? [] : this.#reset()), ...this.#write(text.slice(part.text.length))];
    part.outputs = outputs;
    this.#live = undefined;
    return pieces;
  }

  #write(text: string): Piece[] {
    this.#openPart().text += text;
    return text === "" ? [] : [{ kind: "text", part: this.parts.length - 1, text }];
  }

  #reset(): Piece[] {
    this.#openPart().text = "";
    this.#live = undefined;
    return [{ kind: "reset", part: this.parts.length - 1 }];
  }

  #openPart(): Part {
    if (this.parts.length === 0 || this.parts.at(-1)?.outputs) this.parts.push({ text: "" });
    return this.parts.at(-1) as Part;
  }
}

/** A developer's key sees every message, and is still told only what an end user would be. */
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
