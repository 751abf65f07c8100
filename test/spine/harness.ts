import { type Agent, createWeir, type Message, type Session, type TagFilter, type WeirOptions } from "weir";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

export async function openWeir(agents: Agent[], options: WeirOptions = {}) {
  return closedAfterTest(
    await createWeir({ dataDir: scratchFolder(), config: false, embedding: false, agents, ...options }),
  );
}

/** A new Weir, and a session that all its agents have joined. */
export async function sessionOf(agents: Agent[], options: WeirOptions = {}) {
  return (await openWeir(agents, options)).sessions.create({ agents: agents.map(({ name }) => name) });
}

/** Waits for that many messages with this tag. */
export async function take(session: Session, tag: string, count = 1): Promise<Message[]> {
  const messages: Message[] = [];
  for await (const message of session.read({ include: [tag] })) if (messages.push(message) === count) break;
  return messages;
}

export const values = async (session: Session, tag: string, count = 1) =>
  (await take(session, tag, count)).map(({ value }) => value);

export async function all(session: Session, filter: TagFilter & { chunks?: boolean } = {}): Promise<Message[]> {
  const messages: Message[] = [];
  for await (const message of session.read({ ...filter, follow: false })) messages.push(message);
  return messages;
}

/** A promise that a test resolves by hand. */
export function gate<T = void>() {
  let open!: (value: T) => void;
  const opened = new Promise<T>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

export const oneStep = (agent: string, inputs = {}) => ({ steps: { only: { agent, inputs } } });
