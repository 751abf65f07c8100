import { type AgentSpec, type Citation, clip } from "@weir/core";
import { describeOutcome, describeStep } from "../context/describe-result.ts";
import { passagesOf } from "../loop/look-up.ts";
import type { StepResult } from "../loop/step.ts";
import { KnownActions } from "../reply/claims.ts";
import { KnownFigures } from "../reply/figures.ts";

/** The characters of earlier results that a prompt shows, newest first. Older results are listed without their rows. */
const MAX_EARLIER_CHARS = 40_000;
const MAX_NAMED_CHARS = 300;
const CITATION = /\[(\d{1,3})\]/g;

/** What a model has been shown in one turn, and may therefore take its figures, citations and reports of actions from. */
export class ShownFacts {
  readonly #figures = new KnownFigures();
  readonly #passages: Citation[] = [];
  readonly #actions: KnownActions;

  constructor(agents: Iterable<AgentSpec>) {
    this.#actions = new KnownActions(agents);
  }

  add(...texts: readonly string[]): void {
    this.#figures.add(...texts);
  }

  /** A result as the model reads it. Passages get the numbers by which a reply cites them. */
  show(result: StepResult): string {
    const { step, status, rows, writes = [] } = result;
    for (const { agent } of writes) this.#actions.addWrite(agent);
    if (step.kind !== "search" || status !== "done" || rows.length === 0) {
      const outcome = describeOutcome(result);
      // Only a successful query counts as evidence. A failed one's error may just quote the model's own words.
      if (status === "done") this.add(describeStep(step), outcome);
      else if (step.kind !== "query") this.add(outcome);
      if (status === "done") this.#actions.addResult(`${describeStep(step)} ${outcome}`);
      return outcome;
    }
    const lines = passagesOf(result).map((passage) => {
      const place = [passage.file, passage.page && `page ${passage.page}`, passage.heading].filter(Boolean).join(", ");
      this.add(place, passage.text);
      this.#actions.addResult(passage.text);
      const ref = this.#passages.push({ ...passage, ref: this.#passages.length + 1 });
      return `[${ref}] ${place}: ${JSON.stringify(passage.text)}`;
    });
    return lines.join("\n");
  }

  /** The results of earlier turns, the oldest first, within a bound. */
  showEarlier(results: readonly StepResult[]): string[] {
    let room = MAX_EARLIER_CHARS;
    const described = results.toReversed().map((result) => {
      const heading = `${result.step.id} = ${clip(describeStep(result.step), room > 0 ? MAX_EARLIER_CHARS / 10 : MAX_NAMED_CHARS)}`;
      const text = `${heading}\n${room > 0 ? this.show(result) : `Not shown: ${clip(result.columns.join(", "), MAX_NAMED_CHARS)}`}`;
      room -= text.length;
      return text;
    });
    return described.reverse();
  }

  unknownIn(sentence: string): string[] {
    const dangling = [...sentence.matchAll(CITATION)].filter(([, ref]) => !this.#passages[Number(ref) - 1]);
    const figures = this.#figures.unknownIn(sentence.replace(CITATION, ""));
    const actions = this.#actions.unknownIn(sentence).map((verb) => `that anything was ${verb}`);
    return [...dangling.map(([marker]) => marker), ...figures, ...actions];
  }

  citedIn(text: string): Citation[] {
    const refs = new Set([...text.matchAll(CITATION)].map(([, ref]) => Number(ref)));
    return this.#passages.filter(({ ref }) => refs.has(ref));
  }
}
