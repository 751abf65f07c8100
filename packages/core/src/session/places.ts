import { MAX_PLACE_MESSAGES } from "../agent-spec.ts";
import type { Failure } from "../errors.ts";
import { canonicalJson, type Json, valueAt } from "../json.ts";
import { joinLabels, TRUSTED } from "../labels.ts";
import { matchesTags } from "../tags.ts";
import type { Opening } from "./firing.ts";
import type { Message } from "./message.ts";
import { type Tuple, takeClosed, takeTuples } from "./pairing.ts";
import type { Joining } from "./record.ts";
import { hears } from "./scopes.ts";
import type { Feed, Lineage, Member, Place, SessionState, Token } from "./state.ts";
import { control, type Transition } from "./transition.ts";

export const memberKey = (agent: string, scope: string): string => JSON.stringify([agent, scope]);

/** Joining again replaces the rules, and keeps the messages that wait. */
export function addMember(state: SessionState, joining: Joining): void {
  const key = memberKey(joining.agent, joining.scope);
  const before = state.members.get(key);
  const kept = (port: string): Token[] => before?.places.find((place) => place.port === port)?.tokens ?? [];
  state.members.set(key, { ...joining, places: joining.places.map((rule) => ({ ...rule, tokens: kept(rule.port) })) });
}

type Heard = Pick<Message, "from" | "scope" | "tags">;

/** An agent never hears itself. */
function placesFor(member: Member, { from, scope, tags }: Heard): Place[] {
  if (member.agent === from || !hears(member.scope, scope)) return [];
  return member.places.filter((place) => matchesTags(place.filter, tags));
}

function overflow(member: Member, places: readonly Place[]): Failure | undefined {
  const full = places.find((place) => place.tokens.length >= MAX_PLACE_MESSAGES);
  if (!full) return undefined;
  const where = `The input "${full.port}" of "${member.agent}" already holds ${MAX_PLACE_MESSAGES} messages`;
  return { code: "place_full", message: `${where}. Feed its other inputs, or have it leave the session.` };
}

/** Why a post cannot be taken now, if it cannot. */
export function fullPlace(state: SessionState, message: Heard): Failure | undefined {
  for (const member of state.members.values()) {
    const failure = overflow(member, placesFor(member, message));
    if (failure) return failure;
  }
  return undefined;
}

/**
 * How a message arrives. A `feed` fills only streaming places, a `streamed-value` only the others, and a `value` both.
 */
export type Delivery = { readonly kind: "value" | "streamed-value" } | { readonly kind: "feed"; readonly feed: Feed };

/** Puts a message in each place of a member that listens for it. Gives the firings that this enables. */
export function receive(
  t: Transition,
  member: Member,
  message: Message,
  lineage: Lineage,
  delivery: Delivery,
): Iterable<Opening> {
  const entered = placesFor(member, message).filter(
    ({ streaming }) => delivery.kind === "value" || streaming === (delivery.kind === "feed"),
  );
  if (entered.length === 0) return [];
  const key = keyOf(member, message.value);
  const failure = overflow(member, entered) ?? (typeof key === "object" ? key : undefined);
  if (failure) {
    const origin = { from: member.agent, labels: message.labels, causes: [message.seq], scope: member.scope };
    control(t, origin, "error", failure);
    return [];
  }
  const { seq, value, labels, stream } = message;
  const { depth, trail } = lineage;
  const feed = delivery.kind === "feed" ? { ...delivery.feed } : undefined;
  const token = { seq, value, labels, stream, key: key as string | undefined, feed, depth, trail };
  for (const place of entered) place.tokens.push(token);
  const tuples = gathersUntilClose(member) ? closedTuples(t, member) : takeTuples(member, entered, token);
  return openingsOf(member, tuples, seq);
}

/** The firings of a `collect` with no count that a stream's end, at `seq`, enables. */
export function enabledByClose(t: Transition, member: Member, seq: number): Iterable<Opening> {
  return gathersUntilClose(member) ? openingsOf(member, closedTuples(t, member), seq) : [];
}

function gathersUntilClose({ pairing }: Member): boolean {
  return typeof pairing === "object" && pairing.kind === "collect" && pairing.count === undefined;
}

function closedTuples({ state }: Transition, member: Member): Tuple[] {
  return takeClosed(member.places, (stream) => stream === undefined || !state.streams.has(stream));
}

function keyOf({ pairing, agent }: Member, value: Json): string | Failure | undefined {
  if (typeof pairing !== "object" || pairing.kind !== "key") return undefined;
  const key = valueAt(value, [pairing.field]) ?? valueAt(value, pairing.field.split("."));
  if (key !== undefined) return canonicalJson(key);
  const message = `"${agent}" pairs its inputs by the field "${pairing.field}", which this message lacks.`;
  return { code: "invalid_input", message };
}

/** Lazy, so that the caller can stop at a limit and leave the remaining tokens in their places. */
function* openingsOf(member: Member, tuples: Iterable<Tuple>, trigger: number): Generator<Opening> {
  const collects = typeof member.pairing === "object" && member.pairing.kind === "collect";
  const name = member.scope === "" ? member.agent : `${member.scope}:${member.agent}`;
  let count = 0;
  for (const tuple of tuples) {
    const inputs: [string, Json][] = [];
    const feeds: [string, Feed][] = [];
    member.places.forEach(({ port, gathers }, i) => {
      const taken = tuple[i] ?? [];
      const [first] = taken;
      if (first?.feed) feeds.push([port, { ...first.feed }]);
      else if (first) inputs.push([port, collects && gathers ? taken.map(({ value }) => value) : first.value]);
    });
    const tokens = tuple.flat();
    // The newest token sets the depth. Otherwise an old value kept by `latest` would push a long conversation past
    // `maxDepth`.
    const newest = tokens.reduce((a, b) => (b.seq > a.seq ? b : a));
    yield {
      id: count === 0 ? `${name}@${trigger}` : `${name}@${trigger}.${count}`,
      agent: member.agent,
      version: member.version,
      properties: member.properties,
      inputs: Object.fromEntries(inputs),
      feeds: feeds.length > 0 ? Object.fromEntries(feeds) : undefined,
      labels: tokens.reduce((labels, token) => joinLabels(labels, token.labels), TRUSTED),
      causes: [...new Set(tokens.map(({ seq }) => seq))],
      scope: member.scope,
      lineage: newest,
      quiet: false,
    };
    count++;
  }
}
