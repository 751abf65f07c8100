import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Namespace } from "./namespace.ts";
import { PodProcess } from "./pod-process.ts";

const POLL_MS = 400;

/**
 * Stands in for the scheduler, the kubelet and kube-proxy. Kubernetes's own controllers decide which Pods come and go,
 * by the readiness that this reports from each Pod's probe.
 */
export class ProcessNode {
  /** Every process that it has started, by its Pod's name. */
  readonly processes = new Map<string, PodProcess>();
  readonly #ready = new Set<PodProcess>();
  readonly #leaving = new Set<PodProcess>();
  readonly #namespace: Namespace;
  readonly #images: (image: string) => Record<string, string>;
  readonly #dir: string;
  readonly #proxies: Server[] = [];
  readonly #watching: Promise<void>;
  #closed = false;

  /** `images` gives the variables that an image sets. */
  constructor(namespace: Namespace, dir: string, images: (image: string) => Record<string, string>) {
    this.#namespace = namespace;
    this.#images = images;
    this.#dir = dir;
    this.#watching = this.#watch();
  }

  get running(): PodProcess[] {
    return [...this.processes.values()].filter(({ exitCode }) => exitCode === undefined);
  }

  /** The logs of those that ended unasked, or with a code other than 0. */
  get failures(): string[] {
    return [...this.processes]
      .filter(
        ([, process]) => process.exitCode !== undefined && (process.exitCode !== 0 || !this.#leaving.has(process)),
      )
      .map(([name, { exitCode, log }]) => `${name} ended with ${exitCode}: ${log}`);
  }

  /** A URL that leads each connection to a ready Pod of the Service. */
  async expose(service: string): Promise<string> {
    const { selector, ports } = (await this.#namespace.call("GET", `services/${service}`)).spec;
    const isSelected = ({ pod }: PodProcess) =>
      Object.entries(selector).every(([label, value]) => pod.metadata.labels[label] === value);
    const proxy = createServer((socket) => {
      const target = [...this.#ready].find(isSelected);
      if (!target) return void socket.destroy();
      const { containerPort } = target.container.ports.find(({ name }) => name === ports[0].targetPort);
      pipeline(socket, connect(containerPort, target.address), socket, () => {});
    });
    this.#proxies.push(proxy);
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const proxy of this.#proxies) proxy.close();
    await this.#watching.finally(() => Promise.all(this.running.map((process) => process.kill())));
    await this.#namespace.call("DELETE", "pods", { gracePeriodSeconds: 0 });
  }

  async #watch(): Promise<void> {
    while (!this.#closed) {
      await Promise.all((await this.#namespace.list("pods")).map((pod) => this.#tend(pod)));
      await sleep(POLL_MS);
    }
  }

  async #tend(pod): Promise<void> {
    const { name, deletionTimestamp } = pod.metadata;
    const process = this.processes.get(name);
    if (!process) return deletionTimestamp ? undefined : this.#start(pod);
    if (this.#leaving.has(process)) return;
    if (deletionTimestamp) {
      this.#leaving.add(process);
      this.#ready.delete(process);
      const forget = () => this.#namespace.call("DELETE", `pods/${name}`, { gracePeriodSeconds: 0 }).catch(() => {});
      void process.terminate().then(forget);
    } else if (!this.#ready.has(process) && (await process.isReady())) {
      this.#ready.add(process);
      const status = { phase: "Running", conditions: [{ type: "Ready", status: "True" }] };
      await this.#namespace.call("PATCH", `pods/${name}/status`, { status });
    }
  }

  async #start(pod): Promise<void> {
    const { name } = pod.metadata;
    // A Pod on no node would be deleted at once, with no time to drain.
    await this.#namespace.call("POST", `pods/${name}/binding`, {
      metadata: { name },
      target: { name: "process-node" },
    });
    const process = new PodProcess(this.#namespace, pod, join(this.#dir, name));
    this.processes.set(name, process);
    await process.start(this.#images(process.container.image));
  }
}
