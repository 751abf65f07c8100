import { capabilitiesOf } from "@weir/connectors";
import { groupBy } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import { pushIntoSources } from "../physical/push-into-sources.ts";
import { namesOf } from "../plan/columns.ts";
import { column, numeral } from "../plan/expression.ts";
import { type Plan, project, type Row, type TableAddress } from "../plan/plan.ts";

/** Scanning a larger table costs more than the round trip, so its probes are better run side by side. */
const MAX_BATCHED_TABLE_ROWS = 20_000;
const MAX_BATCH_SIZE = 32;

/**
 * The dialects in which probes can be batched: any two text columns share a type and a collation, so a union changes no
 * value.
 */
const BATCHED_DIALECTS: readonly unknown[] = ["sqlite", "duckdb"];

type RunPlan = (plan: Plan) => Promise<readonly Row[]>;

interface Probe {
  readonly source: CatalogSource;
  readonly plan: Plan;
  settle(rows: readonly Row[] | Promise<readonly Row[]>): void;
}

/** Sends the one-column probes that are made of one source in one tick as a single `UNION ALL`. */
export class ProbeBatcher {
  readonly #run: RunPlan;
  readonly #pending: Probe[] = [];

  constructor(run: RunPlan) {
    this.#run = run;
  }

  run({ source, table }: TableAddress, plan: Plan): Promise<readonly Row[]> {
    const isSmall = table.rows !== undefined && table.rows <= MAX_BATCHED_TABLE_ROWS;
    if (!isSmall || !BATCHED_DIALECTS.includes(capabilitiesOf(source).dialect)) return this.#run(plan);
    return new Promise((settle) => {
      if (this.#pending.push({ source, plan, settle }) === 1) queueMicrotask(() => this.#flush());
    });
  }

  #flush(): void {
    for (const probes of groupBy(this.#pending.splice(0), ({ source }) => source.name).values()) {
      for (let at = 0; at < probes.length; at += MAX_BATCH_SIZE) void this.#send(probes.slice(at, at + MAX_BATCH_SIZE));
    }
  }

  /** A batch that fails is run again probe by probe, so that each gets its own rows or its own error. */
  async #send(probes: readonly Probe[]): Promise<void> {
    const rows = probes.length > 1 ? await this.#runTogether(probes).catch(() => undefined) : undefined;
    for (const [index, { plan, settle }] of probes.entries())
      settle(rows ? rows.filter(([, probe]) => Number(probe) === index) : this.#run(plan));
  }

  /** Each row is a value and the index of its probe. Undefined where the source cannot run them all. */
  async #runTogether(probes: readonly Probe[]): Promise<readonly Row[] | undefined> {
    const inputs = probes.map(({ plan }, index) =>
      project(plan, [
        { name: "value", expression: column(namesOf(plan)[0] as string) },
        { name: "probe", expression: numeral(String(index)) },
      ]),
    );
    if (inputs.some((input) => pushIntoSources(input).kind !== "fetch")) return undefined;
    const { source } = probes[0] as Probe;
    return this.#run({ kind: "fetch", source, pushed: { kind: "union", all: true, inputs }, inputs: [] });
  }
}
