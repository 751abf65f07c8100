import { FORM_VIEW } from "../form-view.ts";
import type { JsonObject } from "../json.ts";
import { isServiceAddress, RUN_FINISHED, SERVICE_TAGS } from "../service-tags.ts";
import { completeFeeds, streamName } from "./feeds.ts";
import { isLead } from "./firing.ts";
import { viewForm } from "./forms.ts";
import { deliver, removeFiring, report, routeToService } from "./lifecycle.ts";
import type { Firing } from "./state.ts";
import { control, originOf, say, type Transition } from "./transition.ts";

/** Ends a firing with its outputs, and sends each to whoever listens. */
export function commitFiring(
  t: Transition,
  firing: Firing,
  outputs: JsonObject,
  extraTags: readonly string[] = [],
): void {
  removeFiring(t, firing, outputs, undefined);
  completeFeeds(t, firing, outputs);
  for (const [output, value] of Object.entries(outputs)) {
    if (value === undefined || (output === RUN_FINISHED && isLead(firing))) continue;
    const streamed = firing.streams.some((stream) => stream.output === output);
    const origin = originOf(firing, firing.labels, streamed ? streamName(firing, output) : undefined);
    const tag = output === "reply" && isServiceAddress(firing.agent) ? `${firing.agent}.reply` : output;
    const message = say(t, origin, "data", [tag, ...extraTags], value);
    if (output === FORM_VIEW) viewForm(t, firing, value);
    if (SERVICE_TAGS.has(output)) routeToService(t, message, firing);
    else if (!firing.quiet) deliver(t, message, firing, { kind: streamed ? "streamed-value" : "value" });
  }
  for (const { output } of firing.streams) {
    control(t, originOf(firing, firing.labels, streamName(firing, output)), "stream.close", null);
  }
  report(t, firing, outputs, undefined);
}
