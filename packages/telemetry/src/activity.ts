import type { Failure, Firing, Json, Labels, Run, Spend } from "@weir/core";
import type { ChatAnswer, ChatRequest } from "@weir/models";
import type { SpanIds } from "./trace-context.ts";

interface Timed {
  readonly ids: SpanIds;
  /** Milliseconds since 1970, each by the clock of the process that wrote the record. */
  readonly from: number;
  readonly to: number;
}

interface InSession extends Timed {
  readonly session: string;
  readonly tenant: string | undefined;
  readonly run: string | undefined;
}

export interface RunActivity extends InSession {
  readonly kind: "run";
  readonly end: Run;
  readonly labels: Labels;
}

export interface FiringActivity extends InSession {
  readonly kind: "firing";
  readonly firing: Firing;
  readonly outputs: Json | undefined;
  readonly error: Failure | undefined;
}

export interface ModelActivity extends InSession {
  readonly kind: "model";
  readonly agent: string;
  readonly model: string;
  readonly spend: Spend | undefined;
  /** Undefined where the call gave no answer. */
  readonly exchange?: { readonly request: ChatRequest; readonly answer: ChatAnswer; readonly labels: Labels };
}

export interface RequestActivity extends Timed {
  readonly kind: "request";
  readonly method: string;
  readonly route: string;
  readonly status: number;
}

/** Something that took time, and has ended. Each becomes a span, some measurements, and perhaps a line of the log. */
export type Activity = RunActivity | FiringActivity | ModelActivity | RequestActivity;
