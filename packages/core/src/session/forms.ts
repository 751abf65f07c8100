import { FORM_VIEW, FormViewSchema, formStream } from "../form-view.ts";
import type { Json } from "../json.ts";
import { safeParse } from "../parse.ts";
import { collectClosed } from "./lifecycle.ts";
import { MAX_OPEN_STREAMS } from "./limits.ts";
import type { Firing } from "./state.ts";
import { control, originOf, type Transition } from "./transition.ts";

/** Opens, replaces or closes a standing form, and with it the stream that takes its events. */
export function viewForm(t: Transition, firing: Firing, value: Json): void {
  const { streams } = t.state;
  const view = safeParse(FormViewSchema, value).data;
  if (!view) {
    const message = `A ${FORM_VIEW} needs an id, and either a prompt and a schema or "closed: true".`;
    control(t, originOf(firing), "error", { code: "invalid_output", message });
    return;
  }
  const stream = formStream(view.id);
  const origin = originOf(firing, firing.labels, stream);
  if ("closed" in view) {
    if (streams.delete(stream)) collectClosed(t, control(t, origin, "stream.close", null).seq);
    return;
  }
  const isNew = !streams.has(stream);
  if (isNew && streams.size >= MAX_OPEN_STREAMS) {
    const message = `The form "${view.id}" takes no events: ${MAX_OPEN_STREAMS} streams and forms are open. Close some.`;
    control(t, originOf(firing), "error", { code: "too_large", message });
    return;
  }
  const form = { ...view, agent: firing.agent, labels: firing.labels };
  streams.set(stream, { tags: [stream], scope: firing.scope, form });
  if (isNew) control(t, origin, "stream.open", { tags: [stream] });
}
