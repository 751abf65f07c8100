import type { Context } from "@weir/agent";
import { WeirError } from "@weir/core";
import { type StatsObservation, statsRecord } from "@weir/messages";
import { checkPorts, definitionError } from "../definition-checks.ts";
import { type Member, tryMember } from "../member.ts";
import { type Verdict, WEAK } from "./define-validator.ts";

const isWeak = ({ spec }: Member): boolean => spec?.tags?.includes(WEAK) ?? false;

export function checkValidators(name: string, validators: readonly Member[]): void {
  if (validators.length === 0) throw definitionError(name, "needs at least one validator.");
  for (const validator of validators) checkPorts(name, validator, "outputs", "ok");
}

/** The verdicts that one firing of a pattern gathers. */
export class Inspection {
  readonly #ctx: Context;
  readonly #validators: readonly Member[];
  readonly #observations: StatsObservation[] = [];

  constructor(ctx: Context, validators: readonly Member[]) {
    this.#ctx = ctx;
    this.#validators = validators.toSorted((a, b) => Number(isWeak(a)) - Number(isWeak(b)));
  }

  /**
   * The first validator's objection to what `author` made, if any. A validator that fails throws, and never counts as a
   * pass.
   */
  async judge(author: Member, values: object): Promise<Required<Verdict>> {
    let verdict = { ok: true, reason: "" };
    for (const validator of this.#validators) {
      const result = await tryMember(this.#ctx, validator, values);
      if (!result.ok && result.error.code !== "invalid_input") throw WeirError.from(result.error);
      const { ok, reason } = result.ok ? result.outputs : { ok: false, reason: result.error.message };
      if (ok === true) continue;
      verdict = { ok: false, reason: String(reason ?? `"${validator.name}" refused it.`) };
      break;
    }
    if (this.#validators.length > 0) this.#observations.push({ agent: author.name, quality: Number(verdict.ok) });
    return verdict;
  }

  /** Feeds the optimizer's quality figures. The step is named, so verdicts count once in whatever order they came. */
  async report(): Promise<void> {
    if (this.#observations.length === 0) return;
    await this.#ctx.request(statsRecord, { observations: this.#observations }, { name: "verdicts" });
  }
}
