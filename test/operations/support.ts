import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { clientOver } from "@weir/client";
import { onTestFinished } from "vitest";
import { type NodeOptions, startNode } from "../../packages/weir/src/node/start-node.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { CLI, Deployment } from "../support/deployment.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const [broker, mongodb] = [await testServer("kafka"), await testServer("mongodb")];
export const hasCluster = Boolean(broker && mongodb);

/** A topic and a database that go when the test ends. */
export const newCluster = (partitions = 3) => closedAfterTest(new Deployment({ broker, mongodb, partitions }));

export function settingsOf({ config: _, ...values }) {
  const given = { origin: "the test", values: { dataDir: scratchFolder(), embedding: false, ...values } };
  return loadSettings({ config: false, env: {}, given });
}

/** One of Weir's processes, in this one, with every service by default. */
export async function open(values = {}, options: Partial<NodeOptions> = {}) {
  const settings = await settingsOf(values);
  const node = await startNode({ settings, services: "all", ...options });
  onTestFinished(() => node.stop());
  return { node, settings, weir: clientOver(node.api) };
}

export async function listed<T>(items: AsyncIterable<T>): Promise<T[]> {
  const found: T[] = [];
  for await (const item of items) found.push(item);
  return found;
}

export function cli(args: string[], env = {}) {
  return new Promise<{ code: number; out: string; err: string }>((resolve) => {
    execFile(process.execPath, [...CLI, ...args], { cwd: ROOT, env: { ...process.env, ...env } }, (error, out, err) =>
      resolve({ code: Number(error?.code ?? 0), out, err }),
    );
  });
}
