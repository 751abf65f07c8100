import type { Failure } from "../errors.ts";
import { type Json, type JsonObject, ownValue } from "../json.ts";
import { joinLabels } from "../labels.ts";
import { tighten } from "./firing.ts";
import type { Feed, Firing, Place, SessionState } from "./state.ts";
import { control, originOf, type Transition } from "./transition.ts";

export const streamName = (firing: Firing, output: string): string => `${firing.id}/${output}`;

/** The chunks that a streaming input has so far. */
export function chunksOf(state: SessionState, feed: Feed): readonly Json[] {
  const producer = state.firings.get(feed.firing);
  return feed.chunks ?? producer?.streams.find(({ output }) => output === feed.output)?.chunks ?? [];
}

/** Whether a firing reads chunks that may yet be withdrawn. */
export function isProvisional({ feeds }: Firing): boolean {
  return feeds !== undefined && Object.values(feeds).some((feed) => feed.chunks === undefined);
}

/** Whether a firing or any of its callers reads chunks that may be withdrawn. If so, it must not write yet. */
export function restsOnProvisional(state: SessionState, firing: Firing): boolean {
  const parent = firing.parent && state.firings.get(firing.parent.firing);
  return isProvisional(firing) || (parent !== undefined && restsOnProvisional(state, parent));
}

/** Notifies the workers that a firing and all its descendants have changed. */
function touch(t: Transition, firing: Firing): void {
  t.effects.push({ kind: "firing", firing: firing.id });
  for (const step of Object.values(firing.steps)) {
    const child = step.kind === "call" ? t.state.firings.get(step.child) : undefined;
    if (child) touch(t, child);
  }
}

export function attachFeeds({ state }: Transition, reader: Firing): void {
  if (reader.feeds === undefined) return;
  for (const feed of Object.values(reader.feeds)) {
    const producer = feed.chunks === undefined ? state.firings.get(feed.firing) : undefined;
    if (!producer) continue;
    tighten(reader, producer.labels);
    if (!producer.readers.includes(reader.id)) producer.readers.push(reader.id);
  }
}

/** The chunks that a committed output leaves: those it streamed, else its value as one. */
export function finalChunks(streamed: readonly Json[] | undefined, value: Json | undefined): readonly Json[] {
  if (streamed?.length) return streamed;
  return value === undefined ? [] : [value];
}

/** The producer has committed, so its chunks pass to its readers and to the tokens that wait for it. */
export function completeFeeds(t: Transition, producer: Firing, outputs: JsonObject): void {
  const complete = (feed: Feed): void => {
    if (feed.firing !== producer.id) return;
    const streamed = producer.streams.find(({ output }) => output === feed.output)?.chunks;
    feed.chunks = finalChunks(streamed, ownValue(outputs, feed.output));
  };
  for (const reader of readersOf(t, producer)) {
    Object.values(reader.feeds ?? {}).forEach(complete);
    tighten(reader, producer.labels);
    touch(t, reader);
  }
  if (producer.streams.length === 0) return;
  for (const token of streamingPlaces(t).flatMap(({ tokens }) => tokens)) {
    if (token.feed?.firing !== producer.id) continue;
    complete(token.feed);
    token.labels = joinLabels(token.labels, producer.labels);
  }
}

/** The producer has failed, so its chunks are withdrawn, with the tokens that wait for them. */
export function dropFeeds(t: Transition, producer: Firing): void {
  if (producer.streams.length === 0) return;
  for (const place of streamingPlaces(t))
    place.tokens = place.tokens.filter(({ feed }) => feed?.firing !== producer.id);
  for (const { output } of producer.streams) {
    control(t, originOf(producer, producer.labels, streamName(producer, output)), "stream.reset", null);
  }
}

export function upstreamFailed(producer: string, error: Failure): Failure {
  if (error.code === "cancelled") return error;
  return { code: "upstream_failed", message: `The stream from "${producer}" failed: ${error.message}` };
}

export function readersOf({ state }: Transition, producer: Firing): Firing[] {
  return producer.readers.flatMap((id) => state.firings.get(id) ?? []);
}

function streamingPlaces({ state }: Transition): Place[] {
  return [...state.members.values()].flatMap(({ places }) => places.filter(({ streaming }) => streaming));
}
