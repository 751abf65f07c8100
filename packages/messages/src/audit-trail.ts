import {
  ACTION_PREVIEWED,
  CONFIRM_WRITE,
  executionId,
  type FoldEffect,
  isServiceAddress,
  type Json,
  type JsonObject,
  type Message,
  type SessionRecord,
  valueAt,
} from "@weir/core";
import { AgentChangeSchema } from "./agent-registry.ts";
import type { AuditEntry } from "./governance.ts";
import { REQUEST_TYPES } from "./request-types.ts";

type Ruled = Pick<AuditEntry, "decision" | "rule" | "by">;
type Outcome = Extract<FoldEffect, { kind: "outcome" }>;

const text = (value: Json | undefined, ...path: string[]): string | undefined => {
  const found = valueAt(value, path);
  return typeof found === "string" ? found : undefined;
};

/** Reads one session's folded records in order, and says what an auditor wants to know of each. */
export class AuditTrail {
  readonly #session: string;
  readonly #user: string | undefined;
  /** The latest policy decision on each open firing. */
  readonly #ruled = new Map<string, Ruled>();
  readonly #approvals = new Set<string>();
  /** By open firing: the person who sent its request. */
  readonly #authors = new Map<string, string>();

  constructor(session: string, user: string | undefined) {
    this.#session = session;
    this.#user = user;
  }

  entriesOf(record: SessionRecord, effects: readonly FoldEffect[]): AuditEntry[] {
    // A fork's copied history is audited in the original session.
    if (record.kind === "fork") return [];
    if (record.kind === "audit") return record.entries as AuditEntry[];
    for (const effect of effects) if (effect.kind === "approval") this.#approvals.add(effect.wait.id);
    if (record.kind === "execute" && record.by !== undefined) {
      const sent = effects.find((effect) => effect.kind === "message");
      if (sent) this.#authors.set(executionId(record.agent, sent.message.seq), record.by);
    }
    const shared = { at: new Date(record.at).toISOString(), session: this.#session, user: this.#user };
    return effects.flatMap((effect) => {
      const entry =
        effect.kind === "outcome" ? this.#action(effect) : effect.kind === "message" && this.#event(effect.message);
      return entry ? [{ ...shared, ...entry }] : [];
    });
  }

  #action({ firing, outputs, error }: Outcome): Omit<AuditEntry, "at" | "session"> | undefined {
    const { id, agent, run, labels, parent, inputs } = firing;
    const ruled = this.#ruled.get(id);
    const author = this.#authors.get(id);
    this.#ruled.delete(id);
    this.#authors.delete(id);
    if (error?.code === ACTION_PREVIEWED) return undefined;
    const isQuery = agent === "data.query";
    const isChange = parent === undefined && REQUEST_TYPES.get(agent)?.mode === "write";
    if (isServiceAddress(agent) && !isQuery && !isChange && !ruled) return undefined;
    const sources = isQuery ? valueAt(outputs, ["reply", "provenance", "sources"]) : undefined;
    const shown = isChange ? shortFields(inputs.request as JsonObject) : inputs;
    return {
      kind: "action",
      run,
      firing: id,
      agent,
      caller: parent?.firing.slice(0, parent.firing.lastIndexOf("@")),
      arguments: labels.audience === undefined ? (shown as AuditEntry["arguments"]) : undefined,
      sources: sources as string[] | undefined,
      labels,
      ...(ruled ?? (error?.code === "disabled" || error?.code === "stopped" ? SWITCHED_OFF : { decision: "allow" })),
      ...(author !== undefined && { user: author }),
      outcome: error?.code ?? "done",
      detail: isChange ? changesIn(valueAt(outputs, ["reply"])) : undefined,
    };
  }

  #event(message: Message): Omit<AuditEntry, "at" | "session"> | undefined {
    const { kind, tags, value, firing, run, from: agent, labels } = message;
    if (kind !== "control" || firing === undefined) return undefined;
    const shared = { run, firing, agent, labels };
    switch (tags[0]) {
      case "model.call":
        return { kind: "model", ...shared, model: text(value, "request", "model") };
      case "verdict": {
        const [model, ruled] = [text(value, "model"), { decision: text(value, "decision"), rule: text(value, "rule") }];
        if (model === undefined) this.#rule(firing, ruled);
        return { kind: "verdict", ...shared, model, ...ruled, detail: text(value, "reason") };
      }
      case "form.closed": {
        const isConfirmation =
          this.#ruled.get(firing)?.rule === CONFIRM_WRITE && this.#ruled.get(firing)?.decision === "ask";
        if (!this.#approvals.delete(text(value, "id") ?? "") && !isConfirmation) return undefined;
        const said = decisionOf(valueAt(value, ["value"]));
        const ruled = { decision: said, by: text(value, "by") };
        this.#rule(firing, ruled);
        const detail = text(value, "value", "note") ?? text(value, "error", "message");
        return { kind: "approval", ...shared, ...this.#ruled.get(firing), detail };
      }
      case "label.lifted": {
        const by = text(value, "validator") ?? text(value, "person");
        return { kind: "lift", ...shared, by, detail: `from ${JSON.stringify(valueAt(value, ["from"]))}` };
      }
      default:
        return undefined;
    }
  }

  #rule(firing: string, ruled: Ruled): void {
    this.#ruled.set(firing, { ...this.#ruled.get(firing), ...ruled });
  }
}

function decisionOf(answer: Json | undefined): string {
  if (typeof answer === "boolean") return answer ? "allow" : "reject";
  return text(answer, "decision") ?? text(answer, "action") ?? "none";
}

const MAX_NAMED_CHANGES = 20;

/** What a write to the agent registry did, as in "greeter: updated, version 2". */
function changesIn(reply: Json | undefined): string | undefined {
  const changes = (Array.isArray(reply) ? reply : [reply])
    .flatMap((item) => AgentChangeSchema.safeParse(item).data ?? [])
    .filter(({ status }) => status !== "unchanged")
    .map(({ name, status, version, changed = [] }) =>
      [
        `${name}: ${status}`,
        `version ${version}`,
        ...changed.map(({ field, from, to }) => `${field} from ${from} to ${to}`),
      ].join(", "),
    );
  const others = changes.splice(MAX_NAMED_CHANGES).length;
  return [...changes, ...(others > 0 ? [`and ${others} more`] : [])].join("; ") || undefined;
}

const SWITCHED_OFF: Ruled = { decision: "deny", rule: "switch" };

const MAX_FIELD_LENGTH = 2_000;

/** A registration can be megabytes long, so a change's line leaves out its long lists and objects. */
function shortFields(request: JsonObject): JsonObject {
  const isShort = (value: Json | undefined): boolean =>
    typeof value !== "object" || JSON.stringify(value).length <= MAX_FIELD_LENGTH;
  return Object.fromEntries(Object.entries(request ?? {}).filter(([, value]) => isShort(value)));
}
