import { setMaxListeners } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createWeir, type Message, type Session } from "weir";
import { Deployment } from "../support/deployment.ts";
import { ownServer } from "../support/own-server.ts";
import { type Audit, audit, auditConversations, type ConversationAudit } from "./audit.ts";
import { answerQuestions, type Conversation, converse, type Order, paymentsIn, placeOrder } from "./customers.ts";
import { startModelServer } from "./model-server.ts";
import { FAULTS, Troublemaker } from "./troublemaker.ts";

const SESSIONS = 36;
export const CONVERSATIONS_PER_FAULT = 6;
const ROUND_TIMEOUT_MS = 300_000;

export interface ChaosOptions {
  readonly runs: number;
  /** The runs are spread over this many rounds, and in each, one fault strikes while they are under way. */
  readonly faults: number;
  report?(line: string): void;
}

/** Four-step runs and conversations on a real broker and a real MongoDB of its own, while their processes are killed and paused. */
export async function chaos(options: ChaosOptions): Promise<Audit & ConversationAudit> {
  const undo: (() => Promise<unknown>)[] = [];
  try {
    const broker = await ownServer("kafka");
    undo.push(broker.remove);
    const mongodb = await ownServer("mongodb");
    undo.push(mongodb.remove);
    const payments = join(mongodb.dir, "payments.txt");
    writeFileSync(payments, "");
    const model = await startModelServer();
    undo.push(model.close);
    const config = join(mongodb.dir, "weir.yaml");
    writeFileSync(config, JSON.stringify({ model: "scripted", models: { scripted: { baseUrl: model.baseUrl } } }));
    const env = { CHAOS_PAYMENTS: payments, WEIR_CONFIG: config };
    const deployment = new Deployment({
      broker: broker.address,
      mongodb: mongodb.address,
      sessionTimeoutMs: 4_000,
      env,
    });
    undo.push(() => deployment.close());
    const troublemaker = new Troublemaker(deployment, broker);
    await troublemaker.start();
    const { orders, conversations } = await trade(deployment, troublemaker, payments, options);
    const [histories, paid] = [await historiesOf(deployment, orders), paymentsIn(payments)];
    return { ...audit(orders, histories, paid), ...auditConversations(conversations, paid) };
  } finally {
    for (const step of undo.reverse()) await step();
  }
}

async function trade(
  deployment: Deployment,
  troublemaker: Troublemaker,
  payments: string,
  options: ChaosOptions,
): Promise<{ orders: Order[]; conversations: Conversation[] }> {
  const { runs, faults, report } = options;
  const weir = await createWeir(deployment.settings);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  try {
    const sessions: Session[] = await Promise.all(
      Array.from({ length: SESSIONS }, () => weir.sessions.create({ agents: ["clerk"] })),
    );
    const inquiry = { payments, signal: closing.signal, isSettled: () => troublemaker.isSettled };
    const chats: Session[] = await Promise.all(
      Array.from({ length: faults * CONVERSATIONS_PER_FAULT }, () => weir.sessions.create({ sources: [] })),
    );
    const people = Promise.all([...sessions, ...chats].map((session) => answerQuestions(session, inquiry)));
    const orders: Order[] = [];
    const conversations: Conversation[] = [];
    for (let round = 0; round < faults; round++) {
      const [first, end] = [orders.length, Math.round((runs * (round + 1)) / faults)];
      const fault = FAULTS[round % FAULTS.length];
      const paidBefore = paymentsIn(payments).length;
      const placed = Array.from({ length: end - first }, async (_, index) => {
        await sleep(index * 25);
        orders.push(await placeOrder(sessions[(first + index) % SESSIONS], `order${first + index}`));
      });
      // They start at different times, so that the fault finds them before, at and after their confirmations.
      const held = chats.splice(0, CONVERSATIONS_PER_FAULT).map(async (session, index) => {
        await sleep(index * 100);
        conversations.push(await converse(session, `chat${round}.${index}`, index % 3 > 0));
      });
      const struck = (async () => {
        while (paymentsIn(payments).length < paidBefore + placed.length / 4) await sleep(10, undefined, closing);
        report?.(`${orders.length} runs have ended and ${end - orders.length} have not: ${fault}`);
        await troublemaker.strike(fault);
      })();
      await Promise.race([Promise.all([...placed, ...held, struck]), people, stuck(fault, deployment, closing.signal)]);
    }
    return { orders, conversations };
  } finally {
    closing.abort();
    await weir.close();
  }
}

async function stuck(fault: string, deployment: Deployment, signal: AbortSignal): Promise<never> {
  await sleep(ROUND_TIMEOUT_MS, undefined, { signal });
  const logs = deployment.served.map(({ args, stderr }) => `${args[0]}: ${stderr.slice(-1000)}`);
  throw new Error(`Runs did not finish after: ${fault}\n${logs.join("\n")}`);
}

/** Read by a new client, which has nothing in memory. */
async function historiesOf(deployment: Deployment, orders: readonly Order[]): Promise<Map<string, Message[]>> {
  const weir = await createWeir(deployment.settings);
  const histories = new Map(orders.map(({ session }) => [session, [] as Message[]]));
  try {
    for (const [id, history] of histories) {
      const session = await weir.sessions.open(id);
      for await (const message of session.read({ follow: false, chunks: true })) history.push(message);
    }
    return histories;
  } finally {
    await weir.close();
  }
}
