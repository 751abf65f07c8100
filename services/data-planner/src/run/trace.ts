import type { NativeQuery, Scalar } from "@weir/connectors";
import type { CatalogSource, QueryProvenance } from "@weir/messages";
import { MAX_VALUE_CHARACTERS } from "../model/prompt-rows.ts";
import { newTally, type Tally } from "../model/query-model.ts";
import { printNative } from "../native/to-native.ts";
import { columnsOf } from "../plan/columns.ts";
import { operatorsOf, type PhraseExpansion, type Plan } from "../plan/plan.ts";

export interface Actual {
  readonly rows: number;
  readonly costUsd: number;
  readonly latencyMs: number;
}

/** What happened while a plan ran. */
export class Trace {
  readonly #queries: QueryProvenance["queries"] = [];
  readonly #resolved: QueryProvenance["resolved"] = [];
  readonly #tallies = new Map<Plan, Tally>();
  readonly #finished = new Map<Plan, Omit<Actual, "costUsd">>();

  queried(source: CatalogSource, query: NativeQuery, rows: number): void {
    const { query: text, parameters } = printNative(query);
    this.#queries.push({ source: source.name, query: text, parameters: [...parameters], rows });
  }

  read(reading: PhraseExpansion, values: readonly Scalar[]): void {
    this.#resolved.push({ ...reading, values: [...new Set(values)] });
  }

  tally(plan: Plan, model = ""): Tally {
    const tally = this.#tallies.get(plan) ?? { ...newTally(), model };
    this.#tallies.set(plan, tally);
    return tally;
  }

  finished(plan: Plan, rows: number, latencyMs: number): void {
    this.#finished.set(plan, { rows, latencyMs });
  }

  /** An operator's measured figures. Like an estimate, they include its inputs. */
  actual(plan: Plan): Actual | undefined {
    const own = this.#finished.get(plan);
    return (
      own && {
        ...own,
        costUsd: operatorsOf(plan).reduce((sum, part) => sum + (this.#tallies.get(part)?.costUsd ?? 0), 0),
      }
    );
  }

  /** Warnings for the asker about rows that a model saw only in part, or did not answer. */
  notes(): string[] {
    return [...this.#tallies].flatMap(([plan, { rows, unanswered, cut }]) => [
      ...(plan.kind === "q2nl" && rows >= plan.maxRows
        ? [`The model's list reached its limit of ${plan.maxRows} rows, so there may be more.`]
        : []),
      ...(unanswered > 0 ? [`The result is partial: the model gave no answer for ${unanswered} of ${rows} rows.`] : []),
      ...(cut > 0
        ? [`In ${cut} of ${rows} rows, the model read only the first ${MAX_VALUE_CHARACTERS} characters of a value.`]
        : []),
    ]);
  }

  /**
   * The queries, resolved phrases and model calls behind an answer. `headings` are the column headings of `root`'s
   * result.
   */
  provenance(root: Plan, headings: readonly string[]): Pick<QueryProvenance, "queries" | "resolved" | "models"> {
    const models = [...this.#tallies].map(([plan, { costUsd: _costUsd, cut: _cut, ...counts }]) => {
      const operator = plan.kind === "annotate" ? plan.task : plan.kind;
      const own = columnsOf(plan)
        .filter((column) => !plan.inputs.flatMap(columnsOf).includes(column))
        .flatMap(({ fromModel = [] }) => fromModel);
      const holds = (index: number): boolean =>
        columnsOf(root)[index]?.fromModel?.some((name) => own.includes(name)) ?? false;
      return { operator, ...counts, columns: headings.filter((_, index) => holds(index)) };
    });
    return { queries: this.#queries, resolved: this.#resolved, models };
  }
}
