import type { AgentEffect } from "../agent-spec.ts";
import { type Failure, WeirError } from "../errors.ts";
import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import { isServiceAddress } from "../service-tags.ts";
import { fold, historyOf } from "./fold.ts";
import type { Message } from "./message.ts";
import { recallKey, writerKey } from "./recall.ts";
import type { Recalled, RecordOf, SessionRecord } from "./record.ts";
import { emptySession, type Firing } from "./state.ts";

/** An accepted record, with the results of folding it. */
export interface AcceptedRecord {
  readonly record: SessionRecord;
  readonly messages: readonly Message[];
  /** The firings that this record completed successfully. */
  readonly done: readonly { readonly firing: Firing; readonly outputs: JsonObject }[];
  /** The `once` agents whose firings this record ended with an unknown outcome. */
  readonly unsure: readonly string[];
}

/** Folds a session's records, and gives the accepted ones in order. A fork's copied history is listed inline. */
export function foldRecords(records: readonly SessionRecord[]): AcceptedRecord[] {
  const state = emptySession("");
  const seen = new Set<string>();
  return records
    .flatMap((record): SessionRecord[] =>
      record.kind === "fork" ? [...historyOf(record), { ...record, history: [] }] : [record],
    )
    .flatMap((record) => {
      const { rejection, effects } = fold(state, record);
      const identity = "id" in record ? `${record.kind}:${record.id}` : undefined;
      if ((rejection && effects.length === 0) || (identity !== undefined && seen.has(identity))) return [];
      if (identity !== undefined) seen.add(identity);
      const messages = effects.flatMap((effect) => (effect.kind === "message" ? [effect.message] : []));
      const done = effects.flatMap((effect) =>
        effect.kind === "outcome" && isJsonObject(effect.outputs)
          ? [{ firing: effect.firing, outputs: effect.outputs }]
          : [],
      );
      const unsure = effects.flatMap((effect) =>
        effect.kind === "outcome" && effect.firing.issued && isUnsure(effect.error) ? [effect.firing.agent] : [],
      );
      return [{ record, messages, done, unsure }];
    });
}

const isUnsure = (error: Failure | undefined): boolean =>
  error !== undefined && (error.retryable === true || ["cancelled", "timeout", "outcome_unknown"].includes(error.code));

export interface ForkPoint {
  /** The `seq` of the last message that the fork keeps, or 0 for none. */
  readonly at: number;
  /** Replaces that message's value. */
  readonly value?: Json;
  /** Replaces the plan of that message's run, which the fork then starts from. */
  readonly plan?: Json;
}

type ForkBody = Omit<RecordOf<"fork">, "kind" | "at" | "id">;

/** What a fork's record holds: the history up to a message, with its edit, and the later outcomes that may be reused. */
export function forkOf(moments: readonly AcceptedRecord[], point: ForkPoint, now: number): ForkBody {
  const { index, message, value } = locate(moments, point);
  const kept = moments.slice(1, index + 1).map(({ record }) => record);
  if (message && value !== undefined) kept.splice(-1, 1, edited(kept.at(-1) as SessionRecord, message, value));
  const later = moments.slice(index + 1).flatMap(({ record, done }) => done.map((outcome) => ({ ...outcome, record })));
  const stale = value === undefined ? new Set<string>() : callersOf(message?.firing, moments);
  const recalled = later.flatMap(({ firing, outputs, record }): Recalled[] => {
    const commit = record.kind === "commit" && record.firing === firing.id ? record : undefined;
    // Outcomes of plans are not reused: running the plan again is what carries the edit to the steps that depend on it.
    const isPlanning = isServiceAddress(firing.agent) && firing.agent !== "ask" && !firing.agent.startsWith("data.");
    if (isPlanning || stale.has(firing.id) || firing.feeds || (commit?.stateful && !firing.issued)) return [];
    return [
      {
        key: recallKey(firing),
        outputs: outputs as Recalled["outputs"],
        labels: firing.labels,
        tags: commit?.tags,
        writes: commit?.writes,
      },
    ];
  });
  // Times are shifted, so that each deadline has as long left in the fork as it had at the fork point.
  const shift = now - (kept.at(-1)?.at ?? now);
  const history = kept.map((record) => ({ ...record, at: record.at + shift }) as Json);
  return { history, recalled, guarded: [...agentsWith(moments, ["once"])], dry: false, pauses: true };
}

/** What a live replay's record holds: the recorded outputs of every agent that writes. */
export function dryRunOf(moments: readonly AcceptedRecord[]): ForkBody {
  const writers = agentsWith(moments, ["once", "idempotent"]);
  const recalled = moments
    .flatMap(({ done }) => done)
    .filter(({ firing }) => writers.has(firing.agent))
    .map(({ firing, outputs }) => ({
      key: writerKey(firing.agent),
      outputs: outputs as Recalled["outputs"],
      labels: firing.labels,
    }));
  return { history: [], recalled, guarded: [], dry: true };
}

/** A firing's id is its agent's name, after any scope, and then `@`. */
export function agentsWith(moments: readonly AcceptedRecord[], effects: readonly AgentEffect[]): Set<string> {
  const agentOf = new Map(moments.flatMap(({ done }) => done.map(({ firing }) => [firing.id, firing.agent] as const)));
  const agents = moments.flatMap(({ record }) => {
    if (record.kind === "fork") return effects.includes("once") ? record.guarded : [];
    if (record.kind !== "claim" || !effects.includes(record.effect)) return [];
    const named = record.firing.slice(0, record.firing.lastIndexOf("@"));
    return agentOf.get(record.firing) ?? [named, named.slice(named.lastIndexOf(":") + 1)];
  });
  return new Set(agents);
}

/** A firing and all that called it. Their recorded outcomes rest on the value that was edited. */
function callersOf(id: string | undefined, moments: readonly AcceptedRecord[]): Set<string> {
  const parents = new Map(
    moments.flatMap(({ done }) => done.map(({ firing }) => [firing.id, firing.parent?.firing] as const)),
  );
  const callers = new Set<string>();
  for (let next = id; next !== undefined; next = parents.get(next)) callers.add(next);
  return callers;
}

function locate(
  moments: readonly AcceptedRecord[],
  { at, value, plan }: ForkPoint,
): { index: number; message?: Message; value?: Json } {
  if (at === 0) return { index: 0 };
  const find = (wanted: (message: Message) => boolean) => {
    const index = moments.findIndex(({ messages }) => messages.some(wanted));
    const message = moments[index]?.messages.find(wanted);
    return message && { index, message };
  };
  const found = find(({ seq }) => seq === at);
  if (!found) throw new WeirError("not_found", `The session has no message ${at}. List them with: weir sessions show`);
  if (plan === undefined) return { ...found, value };
  const { run } = found.message;
  const proposed =
    run === undefined ? undefined : find((message) => message.run === run && message.tags[0] === "plan.proposed");
  if (!proposed)
    throw new WeirError("invalid_input", `Message ${at} belongs to no run that has a plan. Name one that does.`);
  return { ...proposed, value: { ...(proposed.message.value as JsonObject), plan } };
}

function edited(record: SessionRecord, { seq, kind, tags, firing }: Message, value: Json): SessionRecord {
  const [tag = ""] = tags;
  const isOwn = firing === undefined;
  if ((record.kind === "post" || record.kind === "start") && isOwn && kind === "data") {
    const isRequest = record.kind === "start" && tag === "ask" && typeof value === "string";
    return { ...record, value: isRequest ? { ...(record.value as JsonObject), request: value } : value };
  }
  if ((record.kind === "share" && tag === "scope.set") || (record.kind === "answer" && tag === "form.closed"))
    return { ...record, value };
  if (record.kind === "call" && tag === "execute" && isJsonObject(value))
    return { ...record, inputs: value as typeof record.inputs };
  if (record.kind === "commit" && record.firing === firing && kind === "data") {
    return { ...record, outputs: { ...record.outputs, [tag.endsWith(".reply") ? "reply" : tag]: value } };
  }
  const editable = "a post, an output, an answer, a shared value, or an instruction's inputs";
  throw new WeirError("invalid_input", `Message ${seq} has no value that can be edited. Name ${editable}.`);
}
