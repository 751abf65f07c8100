import {
  canonicalJson,
  executionId,
  type Failure,
  FORM_VIEW,
  FormViewSchema,
  formStream,
  isServiceAddress,
  type Json,
  JsonObjectSchema,
  JsonSchema,
  type Message,
  matchesTags,
  type OpenForm,
  type Reply,
  ReplySchema,
  replyIn,
  SESSION_OPENED,
  TURN,
  valueAt,
} from "@weir/core";
import { z } from "zod";
import { titleOf } from "../ui/format.ts";
import { failureOf, isEnd, type Runs, type RunTrace } from "./runs.ts";

const QuestionSchema = z.object({
  id: z.string(),
  kind: z.literal("confirm").optional(),
  prompt: z.string(),
  schema: JsonObjectSchema,
  value: JsonSchema.optional(),
});
const EndingSchema = z.object({
  id: z.string(),
  value: JsonSchema.optional(),
  by: z.string().optional(),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
});
export type Question = z.infer<typeof QuestionSchema>;
export type Ending = z.infer<typeof EndingSchema>;

/** The progress tags that the plan view shows, and the transcript therefore skips. */
const OF_PLANS = new Set(["run.projection", "step.skipped", "plan.revised"]);

type Content =
  | { readonly kind: "said"; readonly value: Json; readonly tags: readonly string[] }
  | { readonly kind: "submitted"; readonly value: Json; readonly form: OpenForm }
  | { readonly kind: "output"; readonly value: Json; readonly isStreaming?: boolean; readonly isStopped?: boolean }
  | {
      readonly kind: "question";
      readonly asks: "confirmation" | "approval" | "review" | "input";
      readonly question: Question;
      /** The question as a reply, with the actions of a confirmation. */
      readonly reply: Reply;
      readonly run?: string;
      /** Present once it has been answered or closed. */
      readonly ending?: Ending;
    }
  | { readonly kind: "reply"; readonly reply: Reply; readonly asked: string }
  | { readonly kind: "form"; readonly form: OpenForm }
  | { readonly kind: "run"; readonly run: RunTrace }
  | { readonly kind: "progress"; readonly value: Json }
  | { readonly kind: "error"; readonly error: Failure }
  | { readonly kind: "note"; readonly text: string };

/** An entry is never changed, only replaced by one with its key. */
export type Entry = Content & Pick<Message, "seq" | "at" | "from"> & { readonly key: string };

/** Folds a session's messages into the conversation that a person reads. */
export class Transcript {
  readonly entries: Entry[] = [];
  readonly forms = new Map<string, OpenForm>();
  /** By key: the entries that may yet be replaced. */
  readonly #live = new Map<string, Entry>();
  readonly #called = new Set<string>();
  readonly #shownInRun = new Map<string, Set<string>>();
  /**
   * For each open turn: the user's message, the reply text so far, and how much of that text earlier confirmation
   * entries already show.
   */
  readonly #replies = new Map<string, { readonly asked: string; text: string; taken: number }>();
  /** The entries that the latest `stream.reset` messages withdrew. */
  readonly #withdrawn: Entry[] = [];
  readonly #runs: Runs;
  readonly #outputs: string[] | undefined;

  /** `outputs` are the tags that the session's application shows. `runs` must be given each message first. */
  constructor(runs: Runs, outputs?: string[]) {
    this.#runs = runs;
    this.#outputs = outputs;
  }

  add(message: Message): void {
    this.#keepStoppedText(message);
    if (this.#addToReply(message)) return;
    if (message.kind === "control") this.#control(message);
    else if (message.kind === "chunk") this.#chunk(message);
    else if (isEnd(message)) this.#runEnded(message);
    else if (message.from === "user") this.#said(message);
    else if (message.tags[0] === FORM_VIEW) this.#viewForm(message);
    else this.#output(message);
    const run = this.#runs.byId.get(message.run ?? `run@${message.seq}`);
    if (run?.seq === message.seq && !run.end && !run.isTurn) this.#push(message, { kind: "run", run }, `run:${run.id}`);
  }

  /**
   * Keeps the partial text of a cancelled firing on the screen. Such a firing resets its streams, and then sends
   * `cancel`.
   */
  #keepStoppedText({ kind, tags: [tag], stream, from, run }: Message): void {
    if (kind === "control" && tag === "stream.reset") {
      const entry = this.#live.get(from === TURN ? `reply:${run}` : `stream:${stream}`);
      if (entry) this.#withdrawn.push(entry);
      return;
    }
    for (const entry of this.#withdrawn.splice(0)) {
      if (kind === "control" && tag === "cancel" && entry.kind === "output" && entry.from === from)
        this.entries.push({ ...entry, key: `stopped:${entry.key}`, isStreaming: false, isStopped: true });
    }
  }

  /** Handles a message that holds a turn's text or its end, and returns whether it was one. */
  #addToReply(message: Message): boolean {
    const { run = "", from, kind, tags, value } = message;
    const reply = this.#replies.get(run);
    const key = `reply:${run}`;
    if (reply && isEnd(message)) {
      this.#remove(key);
      this.#replies.delete(run);
      const ended = replyIn(message);
      // If the confirmation was closed unanswered, the final reply only repeats the request, so skip it.
      if (ended && ended.kind !== "confirm")
        this.#push({ ...message, from: TURN }, { kind: "reply", reply: ended, asked: reply.asked });
      return true;
    }
    if (!reply || from !== TURN) return false;
    if (kind === "chunk") reply.text += String(value);
    else if (tags[0] === "stream.reset") reply.text = "";
    else if (tags[0] === "form") reply.taken = reply.text.length;
    const text = reply.text.slice(reply.taken).trim();
    if (text === "") this.#remove(key);
    else if (kind === "chunk") this.#put(message, key, { kind: "output", value: text, isStreaming: true });
    return kind === "chunk";
  }

  #said(message: Message): void {
    const { tags, value, stream, run } = message;
    if (run !== undefined && tags[0] === TURN)
      this.#replies.set(run, { asked: String(valueAt(value, ["message"])), text: "", taken: 0 });
    const form = [...this.forms.values()].find(({ id }) => formStream(id) === stream);
    if (form) this.#push(message, { kind: "submitted", value, form });
    else if (run === undefined && tags[0] !== SESSION_OPENED) this.#push(message, { kind: "said", value, tags });
    else if (tags[0] === "ask" || tags[0] === TURN) {
      const words = valueAt(value, [tags[0] === TURN ? "message" : "request"]);
      this.#push(message, { kind: "said", value: words ?? value, tags: [] });
    }
  }

  #isShown({ tags, from, run, firing = "", kind, stream }: Message): boolean {
    if (isServiceAddress(from) || isServiceAddress(tags[0] ?? "") || this.#replies.has(run ?? "")) return false;
    if (this.#outputs) return matchesTags({ include: this.#outputs }, tags);
    // Output that one agent passes to another is not shown to the user, unless it is streamed.
    return (run === undefined && !this.#called.has(firing)) || kind === "chunk" || this.#live.has(`stream:${stream}`);
  }

  #chunk(message: Message): void {
    if (!this.#isShown(message)) return;
    const key = `stream:${message.stream}`;
    const before = this.#live.get(key);
    const sofar = before?.kind === "output" ? before.value : undefined;
    const isText = typeof message.value === "string" && typeof (sofar ?? "") === "string";
    const value = isText ? `${sofar ?? ""}${message.value}` : [...(Array.isArray(sofar) ? sofar : []), message.value];
    this.#put(message, key, { kind: "output", value, isStreaming: true });
  }

  #output(message: Message): void {
    const { value, run, stream, firing } = message;
    this.#remove(`progress:${firing}`);
    if (!this.#isShown(message)) return;
    if (stream === undefined) this.#push(message, { kind: "output", value });
    else this.#put(message, `stream:${stream}`, { kind: "output", value });
    this.#live.delete(`stream:${stream}`);
    if (run !== undefined)
      this.#shownInRun.set(run, (this.#shownInRun.get(run) ?? new Set()).add(canonicalJson(value)));
  }

  /** A form that is shown again moves to the end, where the user is looking. */
  #viewForm(message: Message): void {
    const view = FormViewSchema.safeParse(message.value).data;
    if (!view) return;
    this.#remove(`progress:${message.firing}`);
    this.#remove(formStream(view.id));
    this.forms.delete(view.id);
    if ("closed" in view) return;
    this.forms.set(view.id, view);
    this.#put(message, formStream(view.id), { kind: "form", form: view });
  }

  #runEnded(message: Message): void {
    const run = this.#runs.byId.get(message.run as string);
    const shown = this.#shownInRun.get(message.run as string);
    this.#shownInRun.delete(message.run as string);
    const { error, status, outputs = {} } = run?.end ?? {};
    if (error && status !== "cancelled") this.#fail(message, error);
    // For a run that an application's agents started, only the application's `outputs` are shown.
    if (!run || (!run.isUsers && this.#outputs)) return;
    for (const [port, value = null] of Object.entries(outputs)) {
      const binding = run.plan?.outputs[port];
      const step = binding && "from" in binding ? binding.from.split(".")[0] : undefined;
      const agent = run.calls.get(step ?? "")?.at(-1)?.agent;
      const from = agent === undefined || isServiceAddress(agent) ? TURN : agent;
      if (!shown?.has(canonicalJson(value)))
        this.#push({ ...message, from }, { kind: "output", value }, `${message.seq}:${port}`);
    }
  }

  #control(message: Message): void {
    const { tags, value, firing, seq } = message;
    const [tag, topic = ""] = tags;
    const agent = String(valueAt(value, ["agent"]));
    if (tag === "execute") this.#called.add(executionId(agent, seq));
    else if (tag === "stream.reset") this.#remove(`stream:${message.stream}`);
    else if (tag === "error" || tag === "cancel") this.#firingFailed(message);
    else if (tag === "progress" && !OF_PLANS.has(topic))
      this.#put(message, `progress:${firing}`, { kind: "progress", value });
    else if ((tag === "join" || tag === "leave") && this.entries.length > 0)
      this.#push(message, { kind: "note", text: `${titleOf(agent)} ${tag === "join" ? "joined" : "left"}` });
    else if (tag === "form") this.#put(message, `question:${valueAt(value, ["id"])}`, questionIn(message));
    else if (tag === "form.closed") {
      const ending = EndingSchema.parse(value);
      const asked = this.#live.get(`question:${ending.id}`);
      if (asked?.kind === "question") this.#put(message, asked.key, { ...asked, ending });
    }
  }

  #firingFailed(message: Message): void {
    const { tags, value, firing = "", run, from } = message;
    this.#remove(`progress:${firing}`);
    // Skip a failure inside a run or a call: the caller may recover, and reports the failure itself if it does not.
    if (run !== undefined || this.#called.has(firing)) return;
    if (tags[0] === "error") this.#fail(message, failureOf(value));
    else this.#push(message, { kind: "note", text: `${titleOf(from)} was stopped` });
  }

  #fail(message: Message, error: Failure): void {
    const last = this.entries.at(-1);
    if (last?.kind !== "error" || last.error.message !== error.message) this.#push(message, { kind: "error", error });
  }

  #push({ seq, at, from }: Message, content: Content, key = `${seq}`): void {
    this.entries.push({ ...content, seq, at, from, key });
  }

  /** Replaces the live entry with this key, or adds one. */
  #put(message: Message, key: string, content: Content): void {
    const before = this.#live.get(key);
    const { seq, at, from } = before ?? message;
    const entry = { ...content, seq, at, from, key };
    this.entries[before ? this.entries.lastIndexOf(before) : this.entries.length] = entry;
    this.#live.set(key, entry);
  }

  #remove(key: string): void {
    const entry = this.#live.get(key);
    if (entry) this.entries.splice(this.entries.lastIndexOf(entry), 1);
    this.#live.delete(key);
  }
}

function questionIn(message: Message): Content {
  const { from, run } = message;
  const question = QuestionSchema.parse(message.value);
  // A request of `session.ask` asks for confirmation as a turn does, with its reply as the question's value.
  const ofAsk = from === "ask" ? ReplySchema.safeParse(question.value).data : undefined;
  const reply = ofAsk ?? (replyIn({ ...message, run: run ?? "" }) as Reply);
  const isReview = from === "ask" && valueAt(question.value, ["plan"]) !== undefined;
  const asks =
    reply.kind === "confirm" ? "confirmation" : reply.awaitsApproval ? "approval" : isReview ? "review" : "input";
  return { kind: "question", asks, question, reply, run };
}
