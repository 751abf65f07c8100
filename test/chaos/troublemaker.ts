import { setTimeout as sleep } from "node:timers/promises";
import type { Deployment, Served } from "../support/deployment.ts";
import type { OwnServer } from "../support/own-server.ts";

const FACTORY = ["agent-factory", "--agents", "test/chaos/agents.ts"];
/** A fault of the coordinator then strikes conversations too. */
const COORDINATOR = ["coordinator", "task-planner"];
const REPLICAS = {
  factory: [FACTORY, FACTORY],
  coordinator: [COORDINATOR, COORDINATOR],
  archiver: [["archiver"]],
};
/** After a pause or an outage, how long a worker that holds a claim is given to act on it. */
const SETTLE_MS = 5_000;

type Role = keyof typeof REPLICAS;

export const FAULTS = [
  "kill -9 factory",
  "kill -9 coordinator",
  "kill -9 archiver",
  "SIGSTOP factory",
  "restart broker",
  "SIGSTOP coordinator",
] as const;

/** Runs the cluster's processes, and harms them. */
export class Troublemaker {
  readonly #deployment: Deployment;
  readonly #broker: OwnServer;
  readonly #replicas = new Map<Role, Served[]>();
  #settledAt = 0;

  constructor(deployment: Deployment, broker: OwnServer) {
    this.#deployment = deployment;
    this.#broker = broker;
  }

  /** Whether every living worker has had time to act on what it has claimed. */
  get isSettled(): boolean {
    return Date.now() >= this.#settledAt;
  }

  async start(): Promise<void> {
    await this.#deployment.serve(["agent-registry", "optimizer"]).ready;
    for (const [role, commands] of Object.entries(REPLICAS)) {
      this.#replicas.set(
        role as Role,
        commands.map((args) => this.#deployment.serve(args)),
      );
    }
    await Promise.all(this.#deployment.served.map(({ ready }) => ready));
  }

  /** Resolves once the victim is back. */
  async strike(fault: (typeof FAULTS)[number]): Promise<void> {
    if (fault === "restart broker") return this.#unsettle(() => this.#broker.kill().then(this.#broker.restart));
    const replicas = this.#replicas.get(fault.split(" ").at(-1) as Role) as Served[];
    const victim = replicas.shift() as Served;
    if (fault.startsWith("SIGSTOP")) {
      replicas.push(victim);
      return this.#unsettle(async () => {
        victim.signal("SIGSTOP");
        await sleep(1.5 * this.#deployment.settings.kafka.sessionTimeoutMs);
        victim.signal("SIGCONT");
      });
    }
    await victim.kill();
    const successor = this.#deployment.serve(victim.args);
    replicas.push(successor);
    await successor.ready;
  }

  async #unsettle(harm: () => Promise<void>): Promise<void> {
    this.#settledAt = Number.POSITIVE_INFINITY;
    await harm();
    this.#settledAt = Date.now() + SETTLE_MS;
  }
}
