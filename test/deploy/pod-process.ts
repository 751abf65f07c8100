import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { Namespace } from "./namespace.ts";
import { ROOT } from "./programs.ts";

/** What the image's entry point runs. */
export const BUILT_CLI = process.env.WEIR_TEST_CLI ?? join(ROOT, "dist/cli.js");

/** Linux answers on all of 127.0.0.0/8, so each process can have the port that it asks for. */
export const ownAddress = () => `127.${randomInt(1, 255)}.${randomInt(1, 255)}.${randomInt(1, 255)}`;

const decoded = (data: Record<string, string>) =>
  Object.fromEntries(Object.entries(data).map(([key, text]) => [key, Buffer.from(text, "base64").toString()]));

/**
 * A Pod's first container as a process, with the Pod's arguments, variables and files. Two things are rewritten: its
 * mounts lie under `dir`, and 0.0.0.0 becomes a loopback address of its own.
 */
export class PodProcess {
  readonly address = ownAddress();
  readonly pod;
  readonly #namespace: Namespace;
  readonly #dir: string;
  #env: Record<string, string>;
  #child: ChildProcess;
  #exited: Promise<unknown>;
  log = "";
  /** Null after a signal, and undefined while it runs. */
  exitCode: number | null | undefined;

  constructor(namespace: Namespace, pod, dir: string) {
    this.#namespace = namespace;
    this.pod = pod;
    this.#dir = dir;
  }

  get container() {
    return this.pod.spec.containers[0];
  }

  async start(imageEnv: Record<string, string>): Promise<void> {
    const { hostname, port } = this.#namespace.server;
    const env = { ...imageEnv, KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port };
    for (const variable of this.container.env) env[variable.name] = this.#moved(await this.#valueOf(variable));
    for (const { name, mountPath } of this.container.volumeMounts) {
      mkdirSync(join(this.#dir, mountPath), { recursive: true });
      const files = await this.#filesOf(this.pod.spec.volumes.find((volume) => volume.name === name));
      for (const [file, text] of Object.entries(files))
        writeFileSync(join(this.#dir, mountPath, file), file === "weir.yaml" ? this.#moved(text) : text);
    }
    const args = this.container.args.map((arg) => arg.replace("0.0.0.0", this.address));
    this.#env = env;
    this.#child = spawn(process.execPath, [BUILT_CLI, ...args], { cwd: this.#dir, env });
    for (const stream of [this.#child.stdout, this.#child.stderr]) stream.on("data", (text) => (this.log += text));
    this.#exited = once(this.#child, "close").then(([code]) => (this.exitCode = code));
  }

  /** As `kubectl exec POD -- weir ARGS`. */
  async exec(...args: string[]): Promise<string> {
    const options = { cwd: this.#dir, env: this.#env };
    return (await promisify(execFile)(process.execPath, [BUILT_CLI, ...args], options)).stdout;
  }

  async isReady(): Promise<boolean> {
    const { path, port } = this.container.readinessProbe.httpGet;
    const response = await fetch(`http://${this.address}:${port}${path}`, { method: "HEAD" }).catch(() => undefined);
    return response?.ok === true;
  }

  /** The hook, then SIGTERM, then SIGKILL once the grace period is over. */
  async terminate(): Promise<void> {
    const timer = setTimeout(() => this.kill(), this.pod.spec.terminationGracePeriodSeconds * 1000);
    await sleep((this.container.lifecycle?.preStop.sleep.seconds ?? 0) * 1000);
    this.#child.kill("SIGTERM");
    await this.#exited;
    clearTimeout(timer);
  }

  async kill(): Promise<void> {
    this.#child?.kill("SIGKILL");
    await this.#exited;
  }

  #moved(text: string): string {
    const mounts = this.container.volumeMounts.map(({ mountPath }) => mountPath).filter((path) => path !== "/tmp");
    return mounts.reduce((moved, path) => moved.replaceAll(path, join(this.#dir, path)), text);
  }

  async #valueOf({ value = "", valueFrom }): Promise<string> {
    if (!valueFrom) return value;
    if (valueFrom.fieldRef) return this.pod.metadata[valueFrom.fieldRef.fieldPath.replace("metadata.", "")];
    const { name, key } = valueFrom.secretKeyRef;
    return decoded((await this.#namespace.call("GET", `secrets/${name}`)).data)[key];
  }

  async #filesOf({ configMap, projected, serviceAccountToken, downwardAPI }): Promise<Record<string, string>> {
    if (configMap) return (await this.#namespace.call("GET", `configmaps/${configMap.name}`)).data;
    if (projected) return Object.assign({}, ...(await Promise.all(projected.sources.map((it) => this.#filesOf(it)))));
    if (downwardAPI) return { namespace: this.#namespace.name };
    if (!serviceAccountToken) return {};
    const issued = await this.#namespace.call("POST", `serviceaccounts/${this.pod.spec.serviceAccountName}/token`, {});
    return { [serviceAccountToken.path]: issued.status.token };
  }
}
