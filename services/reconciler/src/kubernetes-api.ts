import { once } from "node:events";
import { readFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { messageOf, parse, WeirError } from "@weir/core";
import { z } from "zod";
import { type Deployment, DeploymentSchema } from "./deployment-template.ts";

const TIMEOUT_MS = 30_000;
const PAGE_SIZE = 200;
const FIELD_MANAGER = "weir-reconciler";

const PageSchema = z.object({
  items: z.array(DeploymentSchema),
  metadata: z.object({ continue: z.string().optional() }),
});
const StatusSchema = z.object({ message: z.string() });

/** The Deployments of one namespace. */
export interface Deployments {
  list(): Promise<Deployment[]>;
  /** Creates or updates it. Fields that others have set, such as an autoscaler's replicas, stay. */
  apply(deployment: Deployment): Promise<void>;
  remove(deployment: Deployment): Promise<void>;
}

/** Reaches the API server as a Pod does. https://kubernetes.io/docs/tasks/run-application/access-api-from-pod/ */
export async function deploymentsInCluster(
  credentials: string,
  { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port }: NodeJS.ProcessEnv,
  stopped: AbortSignal,
): Promise<Deployments> {
  const mend = "Run the reconciler in a Pod that has a service account.";
  if (!host) throw new WeirError("invalid_settings", `KUBERNETES_SERVICE_HOST is not set. ${mend}`);
  const read = (file: string): Promise<string> =>
    readFile(join(credentials, file), "utf8").catch((cause: NodeJS.ErrnoException) => {
      throw new WeirError("invalid_settings", `${join(credentials, file)} cannot be read (${cause.code}). ${mend}`);
    });
  const base = `/apis/apps/v1/namespaces/${(await read("namespace")).trim()}/deployments`;
  const { request } = await import("node:https");

  async function call(method: string, path: string, body?: object): Promise<unknown> {
    // Both files are replaced while the Pod runs.
    const [token, ca] = await Promise.all([read("token"), read("ca.crt")]);
    const type = method === "PATCH" ? "application/apply-patch+yaml" : "application/json";
    const text = body ? JSON.stringify(body) : "";
    const headers = {
      authorization: `Bearer ${token.trim()}`,
      "content-type": type,
      "content-length": Buffer.byteLength(text),
    };
    const sent = request({ host, port, ca, method, path: base + path, headers, signal: stopped, timeout: TIMEOUT_MS });
    sent.on("timeout", () => sent.destroy(new Error(`no answer for ${TIMEOUT_MS / 1000} s`)));
    const [response] = (await once(sent.end(text), "response").catch((cause: unknown) => {
      const message = `Kubernetes at ${host}:${port} does not answer: ${messageOf(cause)}.`;
      throw new WeirError("unavailable", message, { cause, retryable: true });
    })) as [IncomingMessage];
    const answer = await json(response).catch(() => undefined);
    const { statusCode = 0, statusMessage } = response;
    if (statusCode < 300 || (method === "DELETE" && statusCode === 404)) return answer;
    const why = StatusSchema.safeParse(answer).data?.message ?? statusMessage;
    throw new WeirError("unavailable", `Kubernetes answered ${statusCode}: ${why}`);
  }

  return {
    async list() {
      const all: Deployment[] = [];
      let next = "";
      do {
        const answer = await call("GET", `?limit=${PAGE_SIZE}&continue=${encodeURIComponent(next)}`);
        const page = parse(PageSchema, answer, { what: "The list of Deployments" });
        all.push(...page.items);
        next = page.metadata.continue ?? "";
      } while (next);
      return all;
    },
    async apply(deployment) {
      await call("PATCH", `/${deployment.metadata.name}?fieldManager=${FIELD_MANAGER}&force=true`, deployment);
    },
    async remove({ metadata: { name, uid } }) {
      await call("DELETE", `/${name}`, { preconditions: { uid } });
    },
  };
}
