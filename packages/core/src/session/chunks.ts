import type { Json } from "../json.ts";
import { readersOf, streamName } from "./feeds.ts";
import { tighten } from "./firing.ts";
import { cancelSteps, deliver, forfeitHolds } from "./lifecycle.ts";
import type { Firing } from "./state.ts";
import { control, originOf, say, type Transition } from "./transition.ts";

export function addChunks(
  t: Transition,
  firing: Firing,
  output: string,
  chunks: readonly Json[],
  extraTags: readonly string[],
): void {
  const tags = [output, ...extraTags];
  const origin = originOf(firing, firing.labels, streamName(firing, output));
  let stream = firing.streams.find((candidate) => candidate.output === output);
  if (!stream) {
    stream = { output, chunks: [] };
    firing.streams.push(stream);
    const opened = control(t, origin, "stream.open", { tags });
    if (!firing.quiet)
      deliver(t, { ...opened, tags, value: null }, firing, { kind: "feed", feed: { firing: firing.id, output } });
  }
  for (const chunk of chunks) {
    stream.chunks.push(chunk);
    say(t, origin, "chunk", tags, chunk);
  }
  for (const reader of readersOf(t, firing)) {
    tighten(reader, firing.labels);
    t.effects.push({ kind: "firing", firing: reader.id });
  }
}

/** Resets a firing's streams for a new attempt, and restarts every firing that was reading them. */
export function withdrawChunks(t: Transition, firing: Firing): void {
  firing.batches = 0;
  const written = firing.streams.filter(({ chunks }) => chunks.length > 0);
  for (const stream of written) {
    stream.chunks = [];
    control(t, originOf(firing, firing.labels, streamName(firing, stream.output)), "stream.reset", null);
  }
  if (written.length > 0) for (const reader of readersOf(t, firing)) restart(t, reader);
}

function restart(t: Transition, reader: Firing): void {
  reader.epoch++;
  reader.holder = undefined;
  reader.parked = false;
  cancelSteps(t, reader);
  reader.steps = {};
  reader.stepCount = 0;
  forfeitHolds(t, reader);
  withdrawChunks(t, reader);
  t.effects.push({ kind: "firing", firing: reader.id });
}
