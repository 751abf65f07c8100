import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import kafkajs from "kafkajs";
import { MongoClient } from "mongodb";
import { uniqueName } from "./servers.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Node's arguments for the CLI: the source, or the built `dist/cli.js` that `WEIR_TEST_CLI` names, which starts sooner. */
export const CLI = process.env.WEIR_TEST_CLI
  ? [process.env.WEIR_TEST_CLI]
  : ["--import", "tsx", join(ROOT, "packages/cli/src/main.ts")];

export interface DeploymentOptions {
  readonly broker: string;
  readonly mongodb: string;
  readonly partitions?: number;
  readonly sessionTimeoutMs?: number;
  /** Node's arguments for the CLI, where it is not this checkout's. */
  readonly cli?: readonly string[];
  /** For every process. */
  readonly env?: Record<string, string>;
}

/** One `weir serve` process. */
export class Served {
  readonly args: string[];
  /** Resolves once it takes work, with the address of its health check or API. */
  readonly ready: Promise<string>;
  /** Its exit code, or null if a signal ended it. */
  readonly exited: Promise<number | null>;
  readonly #child: ChildProcess;
  stderr = "";

  constructor(args: string[], env: NodeJS.ProcessEnv, cli: readonly string[] = CLI) {
    const child = spawn(process.execPath, [...cli, "serve", ...args, "--port", "0", "--json"], { cwd: ROOT, env });
    this.args = args;
    this.#child = child;
    this.exited = once(child, "close").then(([code]) => code);
    child.stderr.on("data", (text) => {
      this.stderr += text;
    });
    this.ready = new Promise((resolve, reject) => {
      child.stdout.once("data", (text) => resolve(JSON.parse(text).url ?? reject(new Error(`${text}`))));
      void this.exited.then(() => reject(new Error(`weir serve ${args.join(" ")} ended:\n${this.stderr}`)));
    });
    this.ready.catch(() => {});
  }

  get pid(): number {
    return this.#child.pid as number;
  }

  signal(signal: NodeJS.Signals): void {
    this.#child.kill(signal);
  }

  async kill(): Promise<void> {
    this.signal("SIGKILL");
    await this.exited;
  }

  async health(): Promise<number> {
    return (await fetch(`${await this.ready}/healthz`)).status;
  }
}

/** Weir's processes on a topic and a database of their own. */
export class Deployment {
  readonly name = uniqueName("weir");
  readonly dir = mkdtempSync(join(tmpdir(), "weir-deployment-"));
  /** For `createWeir`. */
  readonly settings;
  readonly served: Served[] = [];
  readonly #env: NodeJS.ProcessEnv;
  readonly #cli: readonly string[] | undefined;

  constructor({ broker, mongodb, partitions = 6, sessionTimeoutMs = 6_000, cli, env }: DeploymentOptions) {
    this.#cli = cli;
    const url = Object.assign(new URL(mongodb), { pathname: this.name }).href;
    const kafka = { brokers: [broker], prefix: this.name, partitions, sessionTimeoutMs };
    this.settings = { config: false as const, embedding: false, dataDir: this.dir, kafka, mongodb: { url } };
    this.#env = {
      ...process.env,
      WEIR_DATA_DIR: this.dir,
      WEIR_EMBEDDING: "false",
      WEIR_KAFKA_BROKERS: broker,
      WEIR_KAFKA_PREFIX: this.name,
      WEIR_KAFKA_PARTITIONS: `${partitions}`,
      WEIR_KAFKA_SESSION_TIMEOUT_MS: `${sessionTimeoutMs}`,
      WEIR_MONGODB_URL: url,
      ...env,
    };
  }

  get topic(): string {
    return `${this.name}.log`;
  }

  serve(args: string[], env?: Record<string, string>): Served {
    const served = new Served(args, { ...this.#env, ...env }, this.#cli);
    this.served.push(served);
    return served;
  }

  /** Gives `use` an admin client of the broker. */
  async admin<T>(use: (admin: kafkajs.Admin) => Promise<T>): Promise<T> {
    const admin = new kafkajs.Kafka({
      brokers: this.settings.kafka.brokers,
      logLevel: kafkajs.logLevel.NOTHING,
    }).admin();
    await admin.connect();
    return use(admin).finally(() => admin.disconnect());
  }

  /** Ends its processes and deletes its data. */
  async close(): Promise<void> {
    await Promise.all(this.served.map((served) => served.kill()));
    rmSync(this.dir, { recursive: true, force: true });
    const client = new MongoClient(this.settings.mongodb.url);
    await client
      .db()
      .dropDatabase()
      .finally(() => client.close());
    await this.admin((admin) => admin.deleteTopics({ topics: [this.topic, `${this.name}.wake-ups`] })).catch(() => {});
  }
}
