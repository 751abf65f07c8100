import { type Message, toUsd, USAGE_RECORD } from "@weir/core";
import type { UsageRecord } from "@weir/messages";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Activity } from "./activity.ts";

/**
 * Caps a label's cardinality, since users choose the names of agents, models and errors, and each name adds Prometheus
 * series.
 */
const MAX_VALUES_PER_LABEL = 500;
const SECONDS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1_800];
/** The timeout for reading one gauge, so that a scrape still answers while Kafka or MongoDB is down. */
const READING_TIMEOUT_MS = 2_000;

type Labels = Readonly<Record<string, string>>;
export type GaugeSamples = readonly (readonly [labels: Labels, value: number])[];

/** One process's Prometheus metrics. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #seen = new Map<string, Set<string>>();
  readonly #runs = this.#counter("runs", "Runs that have ended.", "status");
  readonly #runSeconds = this.#histogram("run", "From a run's start to its end.");
  readonly #firings = this.#counter(
    "firings",
    "Firings that have ended: done, or a failure's code.",
    "agent",
    "outcome",
  );
  readonly #firingSeconds = this.#histogram(
    "firing",
    "From a firing's opening to its outcome, waits included.",
    "agent",
  );
  readonly #modelSeconds = this.#histogram("model_call", "Calls to chat models.", "model", "outcome");
  readonly #spend = this.#counter("spend_usd", "US dollars spent.", "agent", "model");
  readonly #tokens = this.#counter("tokens", "Tokens spent.", "agent", "model");
  readonly #verdicts = this.#counter("verdicts", "Decisions of the policy's gate.", "decision", "rule");
  readonly #requestSeconds = this.#histogram("http_request", "Calls to the gateway.", "method", "route", "status");

  constructor() {
    collectDefaultMetrics({ register: this.#registry });
    // Start the counters at 0, since Prometheus sees no increase in a counter that first appears at 1.
    for (const status of ["done", "failed", "aborted", "cancelled"]) this.#runs.inc({ status }, 0);
  }

  countActivity(activity: Activity): void {
    const seconds = Math.max(0, activity.to - activity.from) / 1000;
    if (activity.kind === "run") {
      this.#runs.inc({ status: activity.end.status });
      this.#runSeconds.observe(seconds);
    } else if (activity.kind === "firing") {
      const { agent } = activity.firing;
      this.#firings.inc(this.#bounded({ agent, outcome: activity.error?.code ?? "done" }));
      this.#firingSeconds.observe(this.#bounded({ agent }), seconds);
    } else if (activity.kind === "model") {
      const outcome = activity.exchange ? "done" : "no_answer";
      this.#modelSeconds.observe({ ...this.#bounded({ model: activity.model }), outcome }, seconds);
    } else {
      const { method, route, status } = activity;
      this.#requestSeconds.observe(this.#bounded({ method, route, status: String(status) }), seconds);
    }
  }

  countMessage({ kind, tags, value }: Message): void {
    if (kind !== "control") return;
    if (tags[0] === USAGE_RECORD) {
      const { agent, model = "", costNanos, tokens } = value as UsageRecord;
      const labels = this.#bounded({ agent, model });
      this.#spend.inc(labels, toUsd(costNanos));
      this.#tokens.inc(labels, tokens);
    } else if (tags[0] === "verdict") {
      const { decision, rule } = value as { decision: string; rule: string };
      this.#verdicts.inc(this.#bounded({ decision, rule }));
    }
  }

  /** A gauge that is read at each scrape. One that cannot be read in time is left out of that scrape. */
  gauge(name: string, help: string, labelNames: string[], read: () => GaugeSamples | Promise<GaugeSamples>): void {
    const gauge: Gauge = new Gauge({
      name: `weir_${name}`,
      help,
      labelNames,
      registers: [this.#registry],
      collect: async () => {
        const late = new Promise<GaugeSamples>((resolve) => setTimeout(resolve, READING_TIMEOUT_MS, []).unref());
        const reading = await Promise.race([read(), late]).catch((): GaugeSamples => []);
        gauge.reset();
        if (labelNames.length === 0 && reading.length === 0) gauge.remove();
        for (const [labels, value] of reading) gauge.inc(labels, value);
      },
    });
  }

  /** In Prometheus's text format. */
  text(): Promise<string> {
    return this.#registry.metrics();
  }

  #bounded(labels: Labels): Labels {
    const entries = Object.entries(labels).map(([label, value]) => {
      const seen = this.#seen.get(label) ?? new Set();
      this.#seen.set(label, seen);
      if (seen.size < MAX_VALUES_PER_LABEL) seen.add(value);
      return [label, seen.has(value) ? value : "(other)"];
    });
    return Object.fromEntries(entries);
  }

  #counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name: `weir_${name}_total`, help, labelNames, registers: [this.#registry] });
  }

  #histogram(what: string, help: string, ...labelNames: string[]): Histogram {
    const name = `weir_${what}_duration_seconds`;
    return new Histogram({ name, help, labelNames, buckets: SECONDS, registers: [this.#registry] });
  }
}
