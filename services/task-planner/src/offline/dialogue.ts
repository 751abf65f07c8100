import type { Selection } from "@weir/agent";
import { type Citation, type Failure, type JsonObject, type Table, WeirError } from "@weir/core";
import { dataQuery, type QueryRequest, type QueryResult } from "@weir/messages";
import type { Drafting } from "../draft-plan.ts";
import type { Knowledge } from "../knowledge.ts";
import type { Proposal, Turn } from "../loop/decider.ts";
import type { StepResult, TurnStep } from "../loop/step.ts";
import { type Memo, readMemo } from "./memo.ts";

export const FOLLOW_UP = "Following on from your last request:";

/** A generator that may yield steps for the turn loop to run before it returns its result. */
export type Serving<T> = AsyncGenerator<Proposal, T, readonly StepResult[]>;

/** How one part of a message was served. A part that writes is only prepared, so that all writes are confirmed together. */
export interface Outcome {
  readonly kind: "answer" | "question" | "decline" | "write";
  readonly text: string;
  readonly steps?: readonly TurnStep[];
  readonly tables?: readonly Table[];
  readonly passage?: Omit<Citation, "ref">;
  readonly suggestions?: readonly string[];
  readonly error?: Failure;
  /** True if the part was declined because its words were not understood, so that another wording may help. */
  readonly isUnread?: boolean;
  /** True if it asks which reading of a question about the data is meant. */
  readonly offersReadings?: boolean;
}

/** The error codes that mean a query's words were not understood, as opposed to a failure of the run. */
const UNREAD: ReadonlySet<string> = new Set(["cannot_answer", "ambiguous_question", "no_such_value", "not_found"]);

export const isUnread = ({ code }: Pick<Failure, "code">): boolean => UNREAD.has(code);

/** One turn of the offline decider, with what it remembers. */
export class Dialogue {
  readonly turn: Turn;
  readonly memo: Memo;
  readonly drafting: Drafting;
  /** The session's selections, as of the start of the turn or of its switch to another row. */
  selections: readonly Selection[];

  constructor(turn: Turn, knowledge: Knowledge) {
    const { ctx, context } = turn;
    const today = context.time.day;
    const allows = (agent: string): boolean => context.agents.has(agent);
    this.turn = turn;
    this.selections = context.selections;
    this.memo = readMemo(turn.memo);
    this.drafting = { knowledge, strategy: "grounded", input: {}, today, allows, ctx };
  }

  /** A new step id, unique across the conversation's turns. */
  nextId(): string {
    return `step${++this.memo.steps}`;
  }

  /**
   * The names of the sources that hold tables, or undefined if not all are loaded. Documents are searched separately,
   * and more strictly.
   */
  get sources(): string[] | undefined {
    const { tables } = this.turn.context;
    return tables && [...new Set(tables.map(({ source }) => source.name))];
  }

  get stored(): JsonObject {
    return JSON.parse(JSON.stringify(this.memo)) as JsonObject;
  }

  async *run(steps: readonly TurnStep[]): Serving<readonly StepResult[]> {
    return yield { steps, memo: this.stored };
  }

  /** Runs a query whose rows only the decider reads. Undefined if its words match nothing in the data. */
  async lookUp(request: QueryRequest): Promise<QueryResult | undefined> {
    const found = await this.tryLookUp(request);
    return found instanceof WeirError ? undefined : found;
  }

  /** As `lookUp`, with the data planner's reason where it could not read the words. */
  async tryLookUp(request: QueryRequest): Promise<QueryResult | WeirError | undefined> {
    const { ctx, context } = this.turn;
    if (context.tables?.length === 0) return undefined;
    const { instant: now, timeZone } = context.time;
    try {
      return await ctx.request(
        dataQuery,
        { ...request, useSelections: true, now, timeZone, sources: this.sources },
        { name: this.nextId() },
      );
    } catch (error) {
      if (error instanceof WeirError && isUnread(error)) return error;
      throw error;
    }
  }
}
