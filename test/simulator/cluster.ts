import { type Environment, Runtime, type SharedBudgets } from "@weir/agent";
import { startArchiver } from "@weir/archiver";
import { compilePolicy } from "@weir/policy";
import { hostedAt, Outside, type Workload } from "./agents.ts";
import { type CrashPoint, FakeBroker } from "./fake-broker.ts";
import { FakeStore } from "./fake-store.ts";
import { Process, type World } from "./world.ts";

const ROLES = ["client", "factory", "factory", "coordinator", "coordinator", "archiver", "archiver"] as const;
/** The built-in rules, under which a planner's write needs a confirmation. */
const POLICY = await compilePolicy(undefined);
type Role = (typeof ROLES)[number];

export interface Node {
  readonly role: Role;
  readonly process: Process;
  readonly env: Environment;
  /** The archiver has none. */
  readonly runtime: Runtime | undefined;
  /** What SIGTERM calls. Set once it has started. */
  stop?(): Promise<void>;
}

/** Weir's real runtime and archiver in several simulated processes. One that dies is started again. */
export class Cluster {
  readonly world: World;
  readonly broker: FakeBroker;
  readonly store = new FakeStore();
  readonly outside = new Outside();
  readonly budgets: SharedBudgets | undefined;
  /** Every life of every process, the dead too. */
  readonly lives: Node[] = [];
  readonly #workload: Workload;

  constructor(
    world: World,
    workload: Workload,
    budgets: SharedBudgets | undefined,
    crashPoint: CrashPoint | undefined,
  ) {
    this.world = world;
    this.#workload = workload;
    this.budgets = budgets;
    this.broker = new FakeBroker(world, crashPoint);
    for (const role of ROLES) this.#start(role);
  }

  get living(): Node[] {
    return this.lives.filter(({ process }) => !process.dead);
  }

  #start(role: Role): void {
    const { world } = this;
    const process = new Process(world, `${role}${this.lives.length}`);
    let uniques = 0;
    const env: Environment = {
      log: this.broker.logFor(process),
      store: this.store.storeFor(process),
      clock: process,
      logger: { info() {}, warn() {} },
      unique: () => `${process.name}-${uniques++}`,
    };
    const node: Node = {
      role,
      process,
      env,
      runtime: role === "archiver" ? undefined : this.#runtime(role, process, env),
    };
    this.lives.push(node);
    process.onDeath.push(() => world.schedule(world.random.pick([50, 1_000, 6_000]), () => this.#start(role)));
    serve(node).catch(() => process.kill());
  }

  #runtime(role: Role, process: Process, env: Environment): Runtime {
    const site = { process, outside: this.outside };
    const agents = hostedAt(site, role === "client" ? [] : this.#workload.agents(role, env));
    const model = this.#workload.model(site);
    return new Runtime(env, {
      group: role,
      supervises: role === "coordinator",
      agents,
      // Their unhandled errors are then not traced, and so fail the run.
      builtIn: new Set(agents),
      models: { names: [model.name], get: () => model, close: async () => {} },
      policy: POLICY,
      budgets: this.budgets,
    });
  }
}

async function serve(node: Node): Promise<void> {
  const { runtime, env } = node;
  if (runtime) {
    await runtime.start();
    node.stop = () => runtime.stop({ drainMs: 1_000, graceMs: 50, final: false });
  } else {
    const archiver = await startArchiver(env);
    node.stop = () => archiver.close();
  }
}
