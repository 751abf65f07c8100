import type { Message } from "weir";
import type { Conversation, Order } from "./customers.ts";

export interface Audit {
  readonly runsDone: number;
  readonly messagesLost: number;
  readonly doubleOutcomes: number;
  readonly repeatedOnceActions: number;
  /** How often a person was asked about a `once` action. */
  readonly questions: number;
  /** Streams that a new attempt started again. */
  readonly resets: number;
}

export interface ConversationAudit {
  /** Those that asked for a confirmation, and then paid exactly what was confirmed, or nothing after a no. */
  readonly conversationsDone: number;
  readonly unconfirmedWrites: number;
}

const repeats = (keys: readonly unknown[]): number => keys.length - new Set(keys).size;

/** Compares what clients were told, and what was really paid, with what the sessions hold in the end. */
export function audit(orders: readonly Order[], histories: Map<string, Message[]>, payments: readonly string[]): Audit {
  const tagged = (session: string, tag: string) =>
    (histories.get(session) ?? []).filter(({ tags, kind }) => tags[0] === tag && kind !== "chunk");
  const isWhole = ({ id, session, seq, run }: Order) =>
    tagged(session, "note").some((message) => message.seq === seq && message.value === id) &&
    tagged(session, "filed").some(({ value }) => value === id) &&
    tagged(session, "run.finished").some(({ value }) => JSON.stringify(value.outputs) === JSON.stringify(run.outputs));
  const isDone = ({ id, run: { status, outputs } }: Order) =>
    status === "done" && `${outputs.confirmation}`.startsWith(`${id}/`) && payments.includes(`${outputs.confirmation}`);
  const all = [...histories.values()].flat();
  const count = (tag: string) => all.filter(({ tags }) => tags[0] === tag).length;
  const gaps = [...histories.values()].flatMap((history) => history.filter(({ seq }, index) => seq !== index + 1));
  // Every order has one message of each of these tags, whichever firing it came from.
  const outcomes = all
    .filter(
      ({ kind, tags }) =>
        kind === "data" && ["note", "filed", "quote", "reservation", "receipt", "confirmation"].includes(tags[0]),
    )
    .map(({ tags, value }) => `${tags[0]} ${`${value}`.split("/")[0]}`);
  const endings = all.filter(({ tags }) => tags[0] === "run.finished").map(({ run }) => run);
  return {
    runsDone: orders.filter(isDone).length,
    messagesLost: orders.filter((order) => !isWhole(order)).length + gaps.length,
    doubleOutcomes: repeats(outcomes) + repeats(endings),
    repeatedOnceActions: repeats(payments.map((payment) => payment.split("/")[0])),
    questions: count("form"),
    resets: count("stream.reset"),
  };
}

/** A payment that was made twice counts in `repeatedOnceActions`. */
export function auditConversations(
  conversations: readonly Conversation[],
  payments: readonly string[],
): ConversationAudit {
  const outcomes = conversations.map(({ order, shown, saidYes }) => ({
    wasAsked: shown !== undefined,
    confirmed: saidYes ? [shown] : [],
    paid: payments.filter((payment) => payment.startsWith(`${order}/`)),
  }));
  return {
    conversationsDone: outcomes.filter(({ wasAsked, confirmed, paid }) => wasAsked && `${paid}` === `${confirmed}`)
      .length,
    unconfirmedWrites: outcomes.flatMap(({ confirmed, paid }) => paid.filter((one) => !confirmed.includes(one))).length,
  };
}
