import type { ArgumentOrigins, Budget, Failure, Json, JsonObject, Labels, RunEnd, Usage } from "@weir/core";
import type { PlanReady, StatsObservation } from "@weir/messages";

export type Streams = Record<string, { readonly call: string; readonly output: string }>;

export interface Produced {
  readonly outputs: JsonObject;
  readonly labels: Labels;
}

export type Outcome = {
  /** The call did something that making it again could repeat. */
  readonly acted?: boolean;
} & (({ readonly ok: true } & Produced) | { readonly ok: false; readonly error: Failure });

/** A result that a revised plan may use. */
export interface KeptResult extends Produced {
  /** The agent's name, where the call did something that must not be repeated. */
  readonly actor?: string;
}

/** One running copy of the plan or of a sub-plan. The name of every call within it starts with its id. */
export interface Frame {
  readonly id: string;
  /** The work that runs this sub-plan. Absent for the plan itself. */
  readonly owner?: Work;
  readonly subPlan?: string;
  readonly input: JsonObject;
  readonly inputLabels: Readonly<Record<string, Labels>>;
  /** When a timeout on a step around it runs out, on the run's clock. */
  readonly deadlineMs?: number;
  readonly steps: Record<string, StepRun>;
  /** How many steps have not ended. */
  open: number;
}

export interface StepRun {
  status: "waiting" | "running" | "done" | "skipped";
  /** How many things it waits for: other steps, then transformations, then the items of a map. */
  pending: number;
  startMs?: number;
  inputs: Record<string, Json | undefined>;
  inputLabels: Record<string, Labels>;
  outputs?: JsonObject;
  labels?: Labels;
  /** A map's results by item, and the next item to start. */
  items?: { readonly results: (JsonObject | null)[]; next: number };
  /** Its latest call, which later steps may stream from. */
  call?: string;
  /** The outcome of its call, held until the steps that it streamed from have ended too. */
  held?: { readonly work: Work; readonly outcome: Outcome };
}

/** One unit of work, across all its attempts: a step, an item of a map, a round of a loop, or a transformation. */
export interface Work {
  readonly id: string;
  readonly frame: string;
  readonly step: string;
  /** The item of a map, or the round of a loop. */
  readonly index: number;
  /** The input that it transforms a value for. */
  readonly transforms?: string;
  readonly inputs: JsonObject;
  readonly inputLabels: Readonly<Record<string, Labels>>;
  readonly streams?: Streams;
  attempts: number;
  retries: number;
  /** 0 for the step's own agent, then its fallbacks. */
  candidate: number;
}

/** A command that the driver has not yet answered. */
export type Open =
  | { readonly kind: "call" | "ask" | "sleep"; readonly work: Work; readonly sinceMs: number }
  | { readonly kind: "undo"; readonly step: string }
  | { readonly kind: "consent" };

/** Why a frame has stopped starting work. */
export type Halt =
  | { readonly kind: "failure"; readonly step: string; readonly error: Failure }
  | { readonly kind: "overrun"; readonly error: Failure };

export interface CallCommand {
  readonly kind: "call";
  readonly name: string;
  readonly agent: string;
  readonly inputs: JsonObject;
  readonly labels: Labels;
  readonly version?: number;
  readonly properties?: JsonObject;
  readonly timeoutMs?: number;
  readonly streams?: Streams;
  /** For an approver. Given where the agent writes. */
  readonly origins?: ArgumentOrigins;
  /** The same for every attempt at one piece of work. */
  readonly key?: string;
}

/** All of a run, as JSON. The machine changes it in place, so that an event costs the same in a run of any size. */
export interface RunState {
  ready: PlanReady;
  readonly budget: Budget;
  /** The labels of the plan and its input. A revised plan adds those of its planner. */
  labels: Labels;
  /** How many times the run has started over with a new plan. */
  revision: number;
  attempts: number;
  frames: Record<string, Frame>;
  readonly open: Record<string, Open>;
  halts: Record<string, Halt>;
  /** The plan has ended, and the run is deciding what follows. */
  ending?: { halt?: Halt; readonly outputs: RunEnd["outputs"]; readonly undoFailures: string[] };
  /** The run's clock. It advances by the recorded durations of calls, so that it is the same on every replay. */
  clockMs: number;
  costUsd: number;
  /** What each of the plan's own steps has cost. */
  stepCostsUsd: Record<string, number>;
  /** Calls that ended since the projection was last worked out. */
  unprojected: number;
  /** A person chose to go on in spite of the projection. */
  isOverrunAccepted: boolean;
  /** Results by what was asked: those of this revision, and those of earlier ones that it may use. */
  results?: { fresh: Record<string, KeptResult[]>; kept: Record<string, KeptResult[]> };
  /** After a replan for a failure: by agent, how many of its earlier actions the new plan has not asked for again. */
  unclaimedActions: Record<string, number>;
  /** The names of the calls to `once` agents, and of those that turned out to call a writer. */
  readonly irreversible: string[];
  hasUnsureAction: boolean;
  /** Compensations, in the order in which their steps ended. */
  readonly undo: CallCommand[];
  skipped: string[];
  readonly failedAgents: string[];
  readonly observations: StatsObservation[];
}

export type RunEvent =
  | { readonly kind: "ended"; readonly name: string; readonly outcome: Outcome; readonly usage?: Usage }
  | ({ readonly kind: "revised" } & Revision);

export interface Revision {
  readonly ready: PlanReady | undefined;
  readonly labels?: Labels;
}

export interface ReviseCommand {
  readonly kind: "revise";
  readonly name: string;
  readonly halt: Halt;
  readonly ready: PlanReady;
  readonly finished: Record<string, Produced>;
  readonly failedAgents: readonly string[];
  readonly spent: Usage;
}

export interface AskCommand {
  readonly kind: "ask";
  readonly name: string;
  readonly prompt: string;
  readonly schema?: JsonObject;
  readonly value?: Json;
  readonly timeoutMs?: number;
}

/** Each `call`, `ask` and `sleep` is answered by an `ended` event, cancelled or not, and `revise` by `revised`. */
export type Command =
  | CallCommand
  | AskCommand
  | ReviseCommand
  | { readonly kind: "sleep"; readonly name: string; readonly ms: number }
  | { readonly kind: "cancel"; readonly name: string }
  | { readonly kind: "progress"; readonly tag: string; readonly value: Json }
  | { readonly kind: "finish"; readonly end: RunEnd };

/** What follows from an event within the machine. A list in place of recursion, which a long plan would overflow. */
export type Task =
  | { readonly kind: "consider"; readonly frame: string; readonly step: string }
  | { readonly kind: "attempt"; readonly work: Work }
  | { readonly kind: "judge"; readonly work: Work; readonly outcome: Outcome }
  | { readonly kind: "accept"; readonly work: Work; readonly produced: Produced }
  | { readonly kind: "close"; readonly frame: string }
  | { readonly kind: "halt"; readonly frame: string; readonly halt: Halt };

/** The working state while one event is handled. */
export interface Transition {
  readonly state: RunState;
  readonly tasks: Task[];
  readonly commands: Command[];
}
