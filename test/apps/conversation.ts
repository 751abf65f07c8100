import { setTimeout as sleep } from "node:timers/promises";
import type { Message, Session } from "weir";
import { all } from "../spine/harness.ts";

/** Does something in a session, and gives the messages that follow once no work is open. */
export async function turn(session: Session, act?: string | (() => Promise<unknown>)) {
  const before = act === undefined ? 0 : (await session.status()).seq;
  await (typeof act === "string" ? session.post({ value: act, tags: ["user"] }) : act?.());
  while ((await session.status()).firings.some(({ waiting }) => !waiting)) await sleep(10);
  const messages: Message[] = (await all(session)).filter(({ seq }) => seq > before);
  const last = (tag: string) => messages.findLast(({ tags }) => tags[0] === tag)?.value;
  const { columns = [], rows = [] } = last("table") ?? {};
  const records = rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]])));
  return { messages, last, records };
}
