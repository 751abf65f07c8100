import type { Failure, Json, JsonObject, Plan, Table } from "@weir/core";
import type { QueryRequest, QueryResult } from "@weir/messages";

/** One step of a round. Its result is a table that later steps, of this turn or a later one, know by the step's `id`. */
export type TurnStep = {
  readonly id: string;
  /** A reference to one cell. The step is skipped unless that is true. */
  readonly when?: string;
  /** True if the result only feeds other steps, and is not shown in the reply. */
  readonly isHidden?: boolean;
} & (
  | { readonly kind: "query"; readonly request: QueryRequest }
  | {
      readonly kind: "call";
      readonly agent: string;
      /** At any depth, `{ $from: "ID.COLUMN" }` stands for a value of an earlier result. */
      readonly inputs: JsonObject;
      /** A result, or a list in one. The agent is called for each row or item. */
      readonly each?: string;
    }
  | { readonly kind: "plan"; readonly plan: Plan; readonly input: JsonObject }
  /** Passages of the registered documents, as `source`, `file`, `heading`, `page` and `text`. */
  | { readonly kind: "search"; readonly text: string }
  /** Descriptions of agents and tables that the context lacks. */
  | { readonly kind: "find"; readonly text: string }
);

export type StepOf<Kind extends TurnStep["kind"]> = Extract<TurnStep, { kind: Kind }>;

/** One call of an agent, with no references left in it. */
export interface Action {
  readonly agent: string;
  readonly inputs: Record<string, Json>;
}

/** An action with the inputs that it really ran with. */
export interface Write extends Action {
  /** The names of the inputs that an approver changed. */
  readonly edited?: readonly string[];
}

export interface StepResult extends Table {
  readonly step: TurnStep;
  /** `failed` keeps the rows of the calls that did succeed. `unconfirmed` is a write that the person has not agreed to. */
  readonly status: "done" | "failed" | "skipped" | "unconfirmed";
  readonly error?: Failure;
  /** The writes that the step made. */
  readonly writes?: readonly Write[];
  /** The write that failed. Whether it had any effect is up to its agent. */
  readonly failedWrite?: Write;
  /** The data planner's metadata about the rows. */
  readonly query?: Omit<QueryResult, "columns" | "rows" | "truncated" | "plan">;
}

/** By step id, the oldest first. */
export type Results = ReadonlyMap<string, StepResult>;

export const emptyResult = (step: TurnStep, status: StepResult["status"], error?: Failure): StepResult => ({
  step,
  status,
  error,
  columns: [],
  rows: [],
});
