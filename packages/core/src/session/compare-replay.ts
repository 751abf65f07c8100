import { z } from "zod";
import { canonicalJson, type Json, JsonSchema, valueAt } from "../json.ts";
import { isServiceAddress, RUN_FINISHED } from "../service-tags.ts";
import type { Message } from "./message.ts";

export const ReplayDifferenceSchema = z.object({
  agent: z.string(),
  output: z.string(),
  /** The message's `seq` in the original session. Absent where only the replay has the message. */
  seq: z.int().optional(),
  recorded: JsonSchema.optional(),
  live: JsonSchema.optional(),
});
export type ReplayDifference = z.infer<typeof ReplayDifferenceSchema>;

/**
 * The parts of a message that a replay must reproduce. Ids, times and prices are left out, since they always differ.
 */
function substanceOf({ kind, tags: [tag], from, value }: Message): Json | undefined {
  if (kind === "control") return tag === "error" && !isServiceAddress(from) ? valueAt(value, ["message"]) : undefined;
  if (kind === "chunk" || from === "user") return undefined;
  if (tag === "plan.proposed") return valueAt(value, ["plan"]);
  if (tag === RUN_FINISHED) return { status: valueAt(value, ["status"]), outputs: valueAt(value, ["outputs"]) };
  return isServiceAddress(from) ? undefined : value;
}

/** Where a replay's outputs differ from the recorded ones. The order of parallel work is no difference. */
export function compareReplay(recorded: readonly Message[], live: readonly Message[]): ReplayDifference[] {
  const kept = (messages: readonly Message[]) =>
    messages.flatMap((message) => {
      const value = substanceOf(message);
      const port = canonicalJson([message.from, message.tags[0]]);
      return value === undefined ? [] : [{ message, value, port, text: port + canonicalJson(value) }];
    });
  const unmatched = (these: ReturnType<typeof kept>, those: ReturnType<typeof kept>) => {
    const counts = new Map<string, number>();
    for (const { text } of those) counts.set(text, (counts.get(text) ?? 0) + 1);
    return these.filter(({ text }) => (counts.set(text, (counts.get(text) ?? 0) - 1).get(text) as number) < 0);
  };
  const [before, after] = [kept(recorded), kept(live)];
  const added = unmatched(after, before);
  const name = ({ from, tags }: Message) => ({ agent: from, output: tags[0] ?? "" });
  const changed = unmatched(before, after).map(({ message, value, port }) => {
    const partner = added.findIndex((other) => other.port === port);
    return {
      ...name(message),
      seq: message.seq,
      recorded: value,
      live: partner < 0 ? undefined : added.splice(partner, 1)[0]?.value,
    };
  });
  return [...changed, ...added.map(({ message, value }) => ({ ...name(message), live: value }))];
}
