import { scriptedModel } from "@weir/models";
import type { WeirOptions } from "weir";
import { openWeir } from "../spine/harness.ts";
import { scratchFolder } from "../support/scratch.ts";
import { libraryAgents, writeLibrary } from "./script.ts";

export * from "./script.ts";

type Replies = Parameters<typeof scriptedModel>[0]["replies"];

export async function openLibrary(
  replies: Replies | undefined,
  { planted, agents = [], ...options }: WeirOptions & { planted?: string } = {},
) {
  const writes: string[] = [];
  const model = scriptedModel({ replies: replies ?? [], price: { inputPerMillionUsd: 1, outputPerMillionUsd: 1 } });
  const sources = writeLibrary(scratchFolder(), planted);
  const all = [...libraryAgents((line) => writes.push(line), planted), ...agents];
  const weir = await openWeir(all, { models: replies && [model], ...options });
  for (const source of sources) await weir.sources.add(source);
  const session = await weir.sessions.create({
    user: "kim",
    instructions: "You help at the front desk.",
    timeZone: "Asia/Tokyo",
  });
  const say = (message: string, more = {}) => session.chat({ message, now: "2031-03-09T23:30:00Z", ...more });
  return { weir, session, model, writes, say };
}
