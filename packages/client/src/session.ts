import type { Reply } from "@weir/core";
import {
  type Budget,
  type FileToPost,
  fileValueOf,
  formStream,
  type JoinStatus,
  type Json,
  type JsonObject,
  type Labels,
  type Message,
  type OpenQuestion,
  type PlanInput,
  parse,
  type Run,
  type SessionStatus,
  WeirError,
} from "@weir/core";
import {
  type AskInput,
  AskSchema,
  type CommandOptions,
  type ForkOptions,
  type JoinOptions,
  type ReadOptions,
  type Replay,
  type ReplayOptions,
  type RunStart,
  type SessionCommand,
  type Transport,
} from "@weir/messages";
import { type ChatOptions, chat } from "./chat.ts";

/** The failures that mean a run never began. They are thrown; any other is the run's result. */
const REFUSALS: ReadonlySet<string> = new Set(["invalid_plan", "no_plan"]);

const CANCEL_AGAIN_MS = 500;

export interface Accepted {
  readonly seq: number;
}

export interface RunControls {
  /** Makes a retry safe: a known id awaits that run. */
  readonly id?: string;
  readonly budget?: Budget & { readonly signal?: AbortSignal };
  /** Short for `budget.optimize`. */
  readonly optimize?: Budget["optimize"];
  /** Cancels the run, which then resolves as `cancelled`. */
  readonly signal?: AbortSignal;
  /** Marks the input as untrusted, or as meant for fewer readers. */
  readonly labels?: Partial<Labels>;
}

export interface RunOptions extends RunControls {
  readonly plan: PlanInput;
  readonly input?: JsonObject;
}

export interface AskOptions extends RunControls, AskInput {}

/** A stream that a client has opened. Its messages carry its tags beside their own. */
export interface OpenStream {
  readonly name: string;
  post(options: Omit<CommandOptions<"post">, "stream" | "scope">): Promise<Accepted>;
  close(): Promise<Accepted>;
}

/** One piece of work or conversation. Every write resolves once it is durable and accepted, and throws if refused. */
export class Session {
  readonly id: string;
  readonly #transport: Transport;

  constructor(transport: Transport, id: string) {
    this.#transport = transport;
    this.id = id;
  }

  /** @example const { seq } = await session.post({ value: "Ada", tags: ["user"] }); */
  post(options: CommandOptions<"post">): Promise<Accepted> {
    return this.#send({ ...options, kind: "post" });
  }

  /** Posts a file, tagged `file` by default. Its message is untrusted, and its value fits `FileSchema`. */
  async postFile({
    tags = ["file"],
    id,
    ...file
  }: FileToPost & Pick<CommandOptions<"post">, "tags" | "id">): Promise<Accepted> {
    return this.post({ value: fileValueOf(file), tags, id, labels: { trusted: false } });
  }

  /**
   * The session's messages in order. It follows until the loop is left or `signal` aborts, unless `follow` is false.
   *
   * @example for await (const message of session.read({ include: ["greeting"] })) console.log(message.value);
   */
  read(options: ReadOptions = {}): AsyncIterable<Message> {
    return this.#transport.read(this.id, options);
  }

  /** Checks a plan, prices it and runs it. An invalid plan throws; a budget that it cannot meet resolves `aborted`. */
  run({ plan, input, ...controls }: RunOptions): Promise<Run> {
    return this.#run("plan.proposed", { plan: plan as Json, input }, controls);
  }

  /** Plans a request in plain language, and runs the plan. Throws `no_plan` where no agent serves it. */
  async ask({ id, budget, optimize, signal, labels, ...ask }: AskOptions): Promise<Run> {
    return this.#run("ask", parse(AskSchema, ask, { what: "The request" }), { id, budget, optimize, signal, labels });
  }

  /**
   * Says something to the assistant, and gives its reply. A decline is a reply too. The next message answers a
   * `confirm` or a `question`, or closes it.
   *
   * @example const { text, tables } = await session.chat({ message: "Which orders are late?" });
   */
  chat(options: ChatOptions): Promise<Reply> {
    return chat(this.#transport, this.id, options);
  }

  /** From now on the agent hears the session's messages. It can read earlier ones with `ctx.history`. */
  join(agent: string | JoinOptions): Promise<Accepted> {
    return this.#send({ ...(typeof agent === "string" ? { agent } : agent), kind: "join" });
  }

  /** Its firings under way go on, and the messages that wait in its places are let go. */
  leave(agent: string | CommandOptions<"leave">): Promise<Accepted> {
    return this.#send({ ...(typeof agent === "string" ? { agent } : agent), kind: "leave" });
  }

  async openStream({
    name,
    ...options
  }: Omit<CommandOptions<"open">, "stream"> & { readonly name: string }): Promise<OpenStream> {
    await this.#send({ ...options, kind: "open", stream: name });
    return {
      name,
      post: (message) => this.post({ ...message, stream: name }),
      close: () => this.#send({ kind: "close", stream: name }),
    };
  }

  /** Sets a value that the agents in a scope read with `ctx.scope.get`. */
  share(options: CommandOptions<"share">): Promise<Accepted> {
    return this.#send({ ...options, kind: "share" });
  }

  /** Answers an open question. Of two answers, only the first counts. */
  answer(options: CommandOptions<"answer">): Promise<Accepted> {
    return this.#send({ ...options, kind: "answer" });
  }

  /** Sends an event to a standing form's stream. The value must fit the form, which stays open. */
  submit({
    form,
    ...event
  }: { readonly form: string } & Pick<CommandOptions<"post">, "value" | "id">): Promise<Accepted> {
    return this.post({ ...event, stream: formStream(form) });
  }

  /** Until it is renamed, a session's title is the start of its user's first message. */
  rename(title: string): Promise<Accepted> {
    return this.#send({ kind: "rename", title });
  }

  /** Cancels a run, a firing, or with neither all that is open. */
  cancel(options: CommandOptions<"cancel"> = {}): Promise<Accepted> {
    return this.#send({ ...options, kind: "cancel" });
  }

  /**
   * A new session that starts from one of this one's messages. Work that the edit does not reach gives its recorded
   * outputs and is not done again. A `once` action that would now differ waits for a person.
   *
   * @example const fork = await session.fork({ at: 1, value: "Grace" });
   */
  async fork(options: ForkOptions): Promise<Session> {
    return new Session(this.#transport, await this.#transport.fork(this.id, options));
  }

  /** The messages again, from the log alone. With `live`, today's agents run, and the differences are listed. */
  replay(options: ReplayOptions = {}): Promise<Replay> {
    return this.#transport.replay(this.id, options);
  }

  status(): Promise<SessionStatus> {
    return this.#transport.status(this.id);
  }

  /** Each agent that holds a message and still lacks another, with what it waits for. */
  async waiting(): Promise<JoinStatus[]> {
    const { agents } = await this.status();
    return agents.filter(({ places, missing }) => missing.length > 0 && places.some(({ holds }) => holds.length > 0));
  }

  /** What agents have asked, and no one has answered. */
  async questions(): Promise<OpenQuestion[]> {
    return (await this.status()).questions;
  }

  #send(command: SessionCommand): Promise<Accepted> {
    return this.#transport.send(this.id, { ...command, id: command.id ?? crypto.randomUUID() });
  }

  async #run(tag: RunStart["tag"], value: Json, controls: RunControls): Promise<Run> {
    const { id = crypto.randomUUID(), optimize, labels } = controls;
    const { signal = controls.signal, ...budget } = controls.budget ?? {};
    const running = this.#transport.run(this.id, {
      id,
      tag,
      value,
      labels,
      budget: optimize ? { ...budget, optimize } : budget,
    });
    let again: ReturnType<typeof setTimeout> | undefined;
    // Over a network a cancel can overtake the start of its run, so it is sent until the run has ended.
    const cancel = (): void => {
      this.cancel({ run: id }).catch(() => undefined);
      again = setTimeout(cancel, CANCEL_AGAIN_MS);
    };
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    try {
      const run = await running;
      if (run.error && !run.projection && REFUSALS.has(run.error.code)) throw WeirError.from(run.error);
      return run;
    } finally {
      clearTimeout(again);
      signal?.removeEventListener("abort", cancel);
    }
  }
}
