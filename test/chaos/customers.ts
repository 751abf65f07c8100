import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Run, type Session, WeirError } from "weir";

const RETRY_MS = 500;

export const ORDER_PLAN = {
  steps: {
    quote: { agent: "quote", inputs: { order: { from: "input.order" } } },
    reserve: { agent: "reserve", inputs: { quote: { from: "quote.quote" } } },
    pay: { agent: "pay", inputs: { reservation: { from: "reserve.reservation" } } },
    confirm: { agent: "confirm", inputs: { receipt: { from: "pay.receipt" } } },
  },
  outputs: { confirmation: { from: "confirm.confirmation" } },
};

/** One post and one run, as the client was told of them. */
export interface Order {
  readonly id: string;
  readonly session: string;
  readonly seq: number;
  readonly run: Run;
}

export const paymentsIn = (path: string): string[] => readFileSync(path, "utf8").split("\n").filter(Boolean);

/** Does what a client should: tries again, with the same id, after an error that says it may. */
async function persistently<T>(call: () => Promise<T>): Promise<T> {
  for (; ; await sleep(RETRY_MS)) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof WeirError && error.retryable)) throw error;
    }
  }
}

export async function placeOrder(session: Session, id: string): Promise<Order> {
  const [{ seq }, run] = await Promise.all([
    persistently(() => session.post({ id, value: id, tags: ["note"] })),
    persistently(() => session.run({ id, plan: ORDER_PLAN, input: { order: id } })),
  ]);
  return { id, session: session.id, seq, run };
}

/** A conversation that asked for a payment, as its customer saw it. */
export interface Conversation {
  readonly order: string;
  /** The reservation that the customer was asked to confirm. Undefined if they were not asked. */
  readonly shown: string | undefined;
  readonly saidYes: boolean;
}

/** Asks for a payment, and answers the confirmation. A second yes follows, which must confirm nothing. */
export async function converse(session: Session, order: string, saidYes: boolean): Promise<Conversation> {
  async function say(id: string, message: string) {
    const reply = await persistently(() => session.chat({ id, message }));
    // A turn whose payment was interrupted replies at once that it waits for a person.
    if (reply.kind !== "confirm") for await (const _ of session.read({ run: id, include: ["run.finished"] })) break;
    return reply;
  }
  const { actions } = await say("ask", `Pay for ${order}`);
  await say("answer", saidYes ? "yes" : "no");
  await say("again", "yes");
  return { order, shown: actions?.[0].arguments.reservation, saidYes };
}

export interface Inquiry {
  readonly payments: string;
  readonly signal: AbortSignal;
  isSettled(): boolean;
}

/** The person whom Weir asks about an interrupted payment. They look it up, and have it made only if it never was. */
export async function answerQuestions(session: Session, { payments, signal, isSettled }: Inquiry): Promise<void> {
  const answer = async ({ id, value: { inputs } }) => {
    const isPaid = () => paymentsIn(payments).includes(inputs.reservation);
    do await sleep(RETRY_MS);
    while (!isPaid() && !isSettled());
    const value = isPaid() ? { action: "done", outputs: { receipt: inputs.reservation } } : { action: "retry" };
    await persistently(() => session.answer({ id, question: id, value })).catch((error) => {
      if (error.code !== "not_found" && !signal.aborted) throw error;
    });
  };
  for await (const { value } of session.read({ include: ["form"], signal }))
    if (value.schema.type !== "boolean") await answer(value);
}
