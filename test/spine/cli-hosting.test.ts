import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { defineAgent, z } from "weir";
import { cli, hasCluster, listed, newCluster, open, ROOT } from "../operations/support.ts";
import { CLI } from "../support/deployment.ts";
import { scratchFolder } from "../support/scratch.ts";

const ports = {
  inputs: { parcel: z.string() },
  outputs: { label: z.string() },
  listen: { parcel: { include: ["user"] } },
};
const deployed = defineAgent({ ...ports, name: "ship", effect: "once", process: () => ({ label: "deployed" }) });

/** A project whose agent notes each parcel that it ships in a file. */
function project(settings: object) {
  const folder = scratchFolder();
  const [config, shipped] = [join(folder, "weir.yaml"), join(folder, "shipped.txt")];
  writeFileSync(config, JSON.stringify({ ...settings, agents: ["./agents.ts"], embedding: false }));
  writeFileSync(
    join(folder, "agents.ts"),
    `import { appendFileSync } from "node:fs";
    import { defineAgent, z } from "weir";
    export const ship = defineAgent({
      name: "ship", effect: "once", inputs: { parcel: z.string() }, outputs: { label: z.string() },
      listen: { parcel: { include: ["user"] } },
      process({ parcel }) { appendFileSync(${JSON.stringify(shipped)}, parcel); return { label: "local" }; },
    });`,
  );
  return {
    config,
    weir: (...args: string[]) => cli([...args, "--config", config]),
    shipped: () => (existsSync(shipped) ? readFileSync(shipped, "utf8") : ""),
  };
}

/** A data folder in which a parcel is due to be shipped, and no Weir runs. */
async function withParcelDue() {
  const dataDir = scratchFolder();
  const { weir, node } = await open({ dataDir }, { agents: [deployed], passive: true });
  const session = await weir.sessions.create({ agents: ["ship"] });
  await session.post({ value: "A", tags: ["user"] });
  await node.stop();
  return { id: session.id, ...project({ dataDir }) };
}

it("a command that looks or stops leaves open work as it is", async () => {
  const { id, weir, shipped } = await withParcelDue();
  expect((await weir("agents", "list")).out).toMatch(/ship .* live/);
  expect(JSON.parse((await weir("sessions", "show", id, "--json")).out).firings).toMatchObject([{ agent: "ship" }]);
  expect((await weir("sessions", "cancel", id)).code).toBe(0);
  await weir("sessions", "post", id, "B");
  expect(shipped()).toBe("B");
});

it("sessions tail runs nothing, and gives the folder up to a command that does", async () => {
  const { id, config, weir, shipped } = await withParcelDue();
  const tail = spawn(process.execPath, [...CLI, "sessions", "tail", id, "--json", "--config", config], { cwd: ROOT });
  onTestFinished(() => void tail.kill("SIGKILL"));
  let seen = "";
  tail.stdout.on("data", (chunk) => {
    seen += chunk;
  });
  await once(tail.stdout, "data");
  expect(shipped()).toBe("");
  await weir("sessions", "post", id, "B");
  expect([...shipped()].sort()).toEqual(["A", "B"]);
  await vi.waitFor(() => expect(seen.match(/"local"/g)).toHaveLength(2), 60_000);
  tail.kill("SIGINT");
  expect(await once(tail, "exit")).toEqual([0, null]);
});

it.skipIf(!hasCluster)("on a cluster, even a command that starts work leaves it to the deployed code", async () => {
  const { kafka, mongodb } = newCluster().settings;
  const { weir: cluster } = await open({ kafka, mongodb }, { agents: [deployed] });
  const session = await cluster.sessions.create({ agents: ["ship"] });
  const { weir, shipped } = project({ kafka, mongodb });
  expect((await weir("sessions", "post", session.id, "C")).code).toBe(0);
  expect(await listed(session.read({ include: ["label"], follow: false }))).toMatchObject([{ value: "deployed" }]);
  expect(shipped()).toBe("");
});
