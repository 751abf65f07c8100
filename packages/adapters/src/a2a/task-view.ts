import { type Part, type StreamResponse, TaskState } from "@a2a-js/sdk";
import type { Json } from "@weir/core";

/** What is known of a remote task from the events so far. */
export class TaskView {
  taskId = "";
  contextId = "";
  state = TaskState.TASK_STATE_SUBMITTED;
  /** The parts of the agent's last message: its answer, its question, or why it failed. */
  said: readonly Part[] = [];
  readonly #artifacts = new Map<string, readonly Part[]>();

  /** Gives the text that the event adds to an artifact. */
  apply({ payload }: StreamResponse): string {
    if (!payload) return "";
    this.contextId = payload.value.contextId;
    if (payload.$case === "message") {
      [this.said, this.state] = [payload.value.parts, TaskState.TASK_STATE_COMPLETED];
      return "";
    }
    if (payload.$case === "artifactUpdate") {
      const { artifactId = "", parts = [] } = payload.value.artifact ?? {};
      this.#artifacts.set(artifactId, [...((payload.value.append && this.#artifacts.get(artifactId)) || []), ...parts]);
      return textOf(parts);
    }
    const { status } = payload.value;
    this.taskId = payload.$case === "task" ? payload.value.id : payload.value.taskId;
    this.state = status?.state ?? this.state;
    this.said = status?.message?.parts ?? [];
    if (payload.$case === "task")
      for (const { artifactId, parts } of payload.value.artifacts ?? []) this.#artifacts.set(artifactId, parts);
    return "";
  }

  get working(): boolean {
    return this.state === TaskState.TASK_STATE_SUBMITTED || this.state === TaskState.TASK_STATE_WORKING;
  }

  /** The artifacts, or the last message where there are none. */
  get outputs(): { text: string; parts: Json[] } {
    const results = this.#artifacts.size > 0 ? [...this.#artifacts.values()] : [this.said];
    return { text: results.map(textOf).filter(Boolean).join("\n"), parts: results.flat().flatMap(toValues) };
  }
}

export function textOf(parts: readonly Part[]): string {
  return parts.map(({ content }) => (content?.$case === "text" ? content.value : "")).join("");
}

function toValues({ content, filename: name, mediaType }: Part): Json[] {
  if (content?.$case === "data") return [content.value as Json];
  if (content?.$case === "url") return [{ name, mediaType, url: content.value }];
  return content?.$case === "raw" ? [{ name, mediaType, base64: Buffer.from(content.value).toString("base64") }] : [];
}
