import { type Failure, messageOf, WeirError } from "@weir/core";
import { assistantMessage, type ChatAnswer, type ChatMessage, type ToolCall } from "@weir/models";
import { selectContext } from "../context/select-context.ts";
import type { Conclusion, Decider, Proposal, Turn } from "../loop/decider.ts";
import type { StepResult } from "../loop/step.ts";
import type { Remembered } from "../memory.ts";
import { CheckedText } from "../reply/checked-text.ts";
import { describeFailedWrites, describePlannedWrites, mainTables } from "../reply/outcomes.ts";
import { readConsent } from "./read-consent.ts";
import { ShownFacts } from "./shown-facts.ts";
import { turnPrompt } from "./turn-prompt.ts";
import { readToolCall, type ToolUse, TURN_TOOLS } from "./turn-tools.ts";

const MAX_ANSWER_TOKENS = 1_200;
/** Malformed calls and empty answers in one turn. */
const MAX_MISTAKES = 3;
const WITHHELD_NOTE = "(I left something out here, because I could not confirm it.)";

/**
 * The decider that handles every turn when a chat model is configured. `accepted` returns the plans that people have
 * approved.
 */
export function modelDecider(accepted: () => Promise<readonly Remembered[]>): Decider {
  return {
    readConsent,
    async *decide(turn) {
      const facts = new ShownFacts(turn.context.agents.values());
      const selection = await selectContext(turn, await accepted());
      const prompt = turnPrompt(turn, selection, facts.showEarlier([...turn.results.values()]));
      facts.add(...prompt.evidence);
      return yield* new ModelTurn(turn, facts, prompt.messages).run();
    },
  };
}

/** The exchange with the model in one turn. */
class ModelTurn {
  readonly #turn: Turn;
  readonly #facts: ShownFacts;
  readonly #messages: ChatMessage[];
  readonly #results: StepResult[] = [];
  /** The tables of the last plan that had any to show. */
  #tables: Conclusion["tables"];
  #writeError: Failure | undefined;
  #mistakes = 0;
  /**
   * Whether the model has been corrected for stating a figure or an action that is in no result. That happens once;
   * later such sentences are dropped.
   */
  #wasCorrected = false;

  constructor(turn: Turn, facts: ShownFacts, messages: ChatMessage[]) {
    this.#turn = turn;
    this.#facts = facts;
    this.#messages = messages;
    this.#take(turn.confirmation?.results ?? []);
  }

  async *run(): AsyncGenerator<Proposal, Conclusion, readonly StepResult[]> {
    for (let call = 1; ; call++) {
      const text = this.#checkedText();
      const answer = await this.#ask(`decide-${call}`, text);
      const uses = answer.toolCalls.map((toolCall) => this.#read(toolCall));
      const ending =
        uses.length === 0
          ? { kind: "answer" as const, text: "" }
          : uses.find((use) => use.kind !== "plan" && use.kind !== "mistake");
      const plans = uses.filter((use) => use.kind === "plan");
      this.#messages.push(assistantMessage(answer));
      if (ending && plans.length === 0) {
        if (ending.text !== "") this.#turn.reply.endParagraph();
        text.write(ending.text);
        text.end();
        const correction = this.#correctionOf(text);
        if (correction === undefined) return this.#conclude(ending.kind, text);
        this.#respond(answer, () => "Not shown.");
        this.#messages.push({ role: "user", content: correction });
        continue;
      }
      // A plan runs whole or not at all, so one malformed call blocks the others.
      const isSound = uses.every(({ kind }) => kind !== "mistake");
      const results = isSound ? yield this.#proposalOf(plans) : this.#countMistake();
      this.#take(results);
      this.#respond(answer, (at) => this.#describe(uses[at] as ParsedCall, results));
    }
  }

  #take(results: readonly StepResult[]): void {
    this.#results.push(...results);
    const tables = mainTables(results);
    if (tables.length > 0) this.#tables = tables;
    this.#writeError ??= results.find(({ failedWrite }) => failedWrite)?.error;
    for (const paragraph of describeFailedWrites(results)) this.#turn.reply.addParagraph(paragraph);
    this.#turn.reply.endParagraph();
  }

  #checkedText(): CheckedText {
    const unknownIn = (sentence: string): string[] => this.#facts.unknownIn(sentence);
    return new CheckedText(
      unknownIn,
      (sentence) => this.#turn.reply.add(sentence),
      this.#wasCorrected ? "continue" : "stop",
    );
  }

  async #ask(name: string, text: CheckedText): Promise<ChatAnswer> {
    const call = {
      name,
      messages: [...this.#messages],
      tools: TURN_TOOLS,
      maxTokens: MAX_ANSWER_TOKENS,
      reasoning: "low",
    } as const;
    const answer = await this.#turn.ctx.model.chat({ ...call, onText: (chunk) => text.write(chunk) });
    text.end();
    return answer;
  }

  #read(call: ToolCall): ParsedCall {
    // Reserve the names of tables, since in SQL a result with that id would shadow the table.
    const tables = this.#turn.context.tables?.flatMap(({ source, table }) => [source.name, table.name]) ?? [];
    try {
      return readToolCall(call, new Set(tables.map((name) => name.toLowerCase())));
    } catch (error) {
      return { kind: "mistake", why: messageOf(error) };
    }
  }

  #proposalOf(plans: readonly Extract<ToolUse, { kind: "plan" }>[]): Proposal {
    return {
      steps: plans.flatMap(({ steps }) => steps),
      askToConfirm: (actions) => {
        // Check the confirmation's wording against the results and the actions only. A figure that only the user said
        // could make it differ from what a yes would do.
        const facts = new ShownFacts(this.#turn.context.agents.values());
        facts.showEarlier([...this.#turn.results.values()]);
        facts.add(JSON.stringify(actions));
        const text = new CheckedText(
          (sentence) => facts.unknownIn(sentence),
          () => undefined,
          "continue",
        );
        text.write(plans.flatMap(({ confirm }) => confirm ?? []).join("\n"));
        text.end();
        return text.shown.trim() || undefined;
      },
    };
  }

  #describe(use: ParsedCall, results: readonly StepResult[]): string {
    if (use.kind === "mistake") return use.why;
    const own = use.kind === "plan" ? results.filter(({ step }) => use.steps.some(({ id }) => id === step.id)) : [];
    return own.map((result) => `${result.step.id}: ${this.#facts.show(result)}`).join("\n\n") || "Not run.";
  }

  #respond({ toolCalls }: ChatAnswer, contentOf: (at: number) => string): void {
    this.#messages.push(
      ...toolCalls.map(({ id }, at): ChatMessage => ({ role: "tool", toolCallId: id, content: contentOf(at) })),
    );
  }

  #countMistake(): readonly StepResult[] {
    if (++this.#mistakes < MAX_MISTAKES) return [];
    throw new WeirError(
      "invalid_output",
      `The model gave ${MAX_MISTAKES} answers that were neither a reply nor a valid plan.`,
    );
  }

  /** The correction to send to the model, if its reply is not acceptable as the end of the turn. */
  #correctionOf({ withheld, shown }: CheckedText): string | undefined {
    if (withheld.length === 0 && shown.trim() === "") {
      this.#countMistake();
      return "That was empty. Reply to the user, or call run_plan.";
    }
    if (withheld.length === 0 || this.#wasCorrected) return undefined;
    this.#wasCorrected = true;
    const unknown = [...new Set(withheld.flatMap((sentence) => sentence.unknown))].join(", ");
    const seen =
      shown.trim() === ""
        ? "The user has seen none of that reply."
        : `The user has seen only this much: ${JSON.stringify(shown)}`;
    return `<check>These are in no result, passage or message: ${unknown}. ${seen} Get them from a step, or do without them. Then go on from there, and do not mention this check.</check>`;
  }

  #conclude(kind: Conclusion["kind"], { withheld, shown }: CheckedText): Conclusion {
    const { reply, context, confirmation } = this.#turn;
    const citations = this.#facts.citedIn(reply.text);
    const outcomes = describePlannedWrites(this.#results, confirmation?.results ?? [], context.agents);
    for (const paragraph of outcomes) reply.addParagraph(paragraph);
    if (withheld.length === 0) return { kind, tables: this.#tables, citations, error: this.#writeError };
    reply.addParagraph(WITHHELD_NOTE);
    const error = {
      code: "unsupported_figure",
      message: `The model stated figures or actions that are in no result. Sentences withheld: ${withheld.length}.`,
    };
    const saysNothing = shown.trim() === "" && !this.#tables?.length;
    return { kind: saysNothing ? "decline" : kind, tables: this.#tables, citations, error };
  }
}

type ParsedCall = ToolUse | { readonly kind: "mistake"; readonly why: string };
