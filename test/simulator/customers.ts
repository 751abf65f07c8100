import { type Reply, replyIn, TRUSTED, TURN } from "@weir/core";
import { orderPlan } from "./assistant.ts";
import type { Conversation } from "./users.ts";
import type { World } from "./world.ts";

const LOOK_EVERY_MS = 250;
/** What a customer does when asked to confirm. `both` is a double click: a typed yes and the form's, at once. */
const RESPONSES = ["yes", "form", "both", "no", "Never mind, hello"] as const;

/** One person in one session, who chats with the assistant or runs a written plan. */
export class Customer {
  readonly #world: World;
  readonly #conversation: Conversation;
  readonly #submit: (record: object) => Promise<number>;

  constructor(world: World, conversation: Conversation, submit: (record: object) => Promise<number>) {
    this.#world = world;
    this.#conversation = conversation;
    this.#submit = submit;
  }

  async runPlan(order: string): Promise<void> {
    await this.#start(order, "plan.ready", orderPlan(order, this.#world.random.chance(0.6)));
  }

  /** Asks for a payment, and responds to the confirmation. A late yes follows, which must confirm nothing. */
  async chat(order: string): Promise<void> {
    const { random } = this.#world;
    const { question, actions } = await this.#say(order, `Pay for ${order}`);
    if (!actions) return;
    await this.#world.sleep(random.pick([10, 1_000, 35_000]));
    const response = random.pick(RESPONSES);
    if (["yes", "form", "both"].includes(response))
      for (const action of actions) this.#conversation.confirmed.add(`${action.arguments.pair}`);
    await Promise.all([
      ["form", "both"].includes(response) && this.#confirmByForm(order, question.id),
      response !== "form" && this.#say(`${order}/response`, response === "both" ? "yes" : response),
    ]);
    if (random.chance(0.3)) await this.#say(`${order}/late`, "yes");
  }

  async #confirmByForm(run: string, question: string): Promise<void> {
    await this.#submit({ kind: "answer", id: question, question, value: true });
    await this.#replyTo(run, ({ kind }) => kind !== "confirm" && kind !== "question");
  }

  async #say(id: string, message: string): Promise<Reply> {
    await this.#start(id, TURN, { message });
    return this.#replyTo(id, ({ kind }) => kind !== "question");
  }

  async #start(id: string, tag: string, value: object): Promise<void> {
    const seq = await this.#submit({ kind: "start", id, tag, value, labels: TRUSTED, budget: {} });
    this.#conversation.acknowledged.set(value, seq);
  }

  async #replyTo(run: string, isWanted: (reply: Reply) => boolean): Promise<Reply> {
    for (; ; await this.#world.sleep(LOOK_EVERY_MS)) {
      for (const message of this.#conversation.shown.filter((shown) => shown.run === run)) {
        const reply = replyIn(message);
        if (reply && (message.tags[0] === "run.finished" || isWanted(reply))) return reply;
      }
    }
  }
}
