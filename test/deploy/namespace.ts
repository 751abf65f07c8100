import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Agent, fetch } from "undici";
import { uniqueName } from "../support/servers.ts";
import { run } from "./programs.ts";

const GROUPS = {
  deployments: "/apis/apps/v1",
  replicasets: "/apis/apps/v1",
  poddisruptionbudgets: "/apis/policy/v1",
  networkpolicies: "/apis/networking.k8s.io/v1",
  ingresses: "/apis/networking.k8s.io/v1",
  horizontalpodautoscalers: "/apis/autoscaling/v2",
  roles: "/apis/rbac.authorization.k8s.io/v1",
  localsubjectaccessreviews: "/apis/authorization.k8s.io/v1",
};

/** A namespace of one test's own on a real API server, which admits only Pods of the `restricted` standard. */
export class Namespace {
  readonly name = uniqueName("weir").replace("_", "-");
  readonly server: URL;
  readonly #token: string;
  readonly #dispatcher: Agent;
  readonly #tools: { kubeconfig: string; helm: string; dir: string };

  /** `dir` is a scratch folder. */
  constructor(tools: { kubeconfig: string; helm: string; dir: string }) {
    const { clusters, users } = JSON.parse(readFileSync(tools.kubeconfig, "utf8"));
    this.#tools = tools;
    this.server = new URL(clusters[0].cluster.server);
    this.#token = users[0].user.token;
    this.#dispatcher = new Agent({ connect: { ca: readFileSync(clusters[0].cluster["certificate-authority"]) } });
  }

  async create(): Promise<void> {
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    await this.#send("POST", "/api/v1/namespaces", { metadata: { name: this.name, labels } });
  }

  async remove(): Promise<void> {
    await this.#send("DELETE", `/api/v1/namespaces/${this.name}`);
    await this.#dispatcher.close();
  }

  /** `path` starts with the kind, as in `pods/NAME/status`. A PATCH is a merge. */
  call(method: string, path: string, body?: object) {
    const group = GROUPS[path.split(/[/?]/)[0]] ?? "/api/v1";
    return this.#send(method, `${group}/namespaces/${this.name}/${path}`, body);
  }

  async list(kind: string) {
    return (await this.call("GET", kind)).items;
  }

  async names(kind: string): Promise<string[]> {
    return (await this.list(kind)).map(({ metadata }) => metadata.name);
  }

  helm(args: string[], values?: object): Promise<string> {
    const { helm, kubeconfig, dir } = this.#tools;
    const file = join(dir, "values.json");
    if (values) writeFileSync(file, JSON.stringify(values));
    const env = { KUBECONFIG: kubeconfig, HELM_CACHE_HOME: dir, HELM_CONFIG_HOME: dir, HELM_DATA_HOME: dir };
    return run(helm, [...args, "--namespace", this.name, ...(values ? ["--values", file] : [])], env);
  }

  async #send(method: string, path: string, body?: object) {
    const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    const response = await fetch(new URL(path, this.server), {
      method,
      headers: { authorization: `Bearer ${this.#token}`, "content-type": type },
      body: JSON.stringify(body),
      dispatcher: this.#dispatcher,
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return JSON.parse(text);
  }
}
