import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { hostsRegistered } from "../../packages/weir/src/node/factory-share.ts";
import { scratchFolder } from "../support/scratch.ts";
import { BUILT_CLI } from "./pod-process.ts";
import { ROOT, run } from "./programs.ts";

it("weir agents deploy keeps what it is not told to change, and says what is wrong", { timeout: 300_000 }, async () => {
  const config = join(scratchFolder(), "weir.yaml");
  const agents = [join(ROOT, "deploy/agent-factory/agents.ts")];
  writeFileSync(config, JSON.stringify({ agents, embedding: false, reconciler: { imagePrefixes: ["example.com"] } }));
  const deploy = (...args: string[]) =>
    run(process.execPath, [BUILT_CLI, "--config", config, "agents", "deploy", ...args]);
  const failing = (code: number, text: string) => ({ code, stderr: expect.stringContaining(text) });

  await expect(deploy()).rejects.toMatchObject(failing(2, "Name the agent"));
  await expect(deploy("word-countr")).rejects.toMatchObject(failing(1, 'Did you mean "word-counter"'));
  await expect(deploy("word-counter", "--image", "example.org/a")).rejects.toMatchObject(failing(1, "not under"));
  await deploy("word-counter", "--image", "example.com/a:1", "--resource", "memory=2Gi");
  await deploy("word-counter", "--replicas", "3");
  const container = { image: "example.com/a:1", resources: { limits: { memory: "2Gi" } } };
  expect(JSON.parse(await deploy("--dry-run", "--json"))).toMatchObject([
    {
      metadata: { name: "weir-agent-word-counter" },
      spec: { replicas: 3, template: { spec: { containers: [container] } } },
    },
  ]);
});

it.each([
  ["default", { name: "plain" }, "shared"],
  ["default", { name: "beside" }, "beside"],
  ["default", { name: "imaged", deployment: { image: "example.com/a" } }, "reconciled"],
  ["another", { name: "beside" }, "shared"],
  ["another", { name: "imaged", deployment: { image: "example.com/a" } }, "shared"],
])("exactly one factory hosts a registered agent: in %s, %j", (tenant, agent, host) => {
  const shares = { shared: { except: ["beside"] }, beside: { only: ["beside"] }, reconciled: { only: ["imaged"] } };
  const hosts = Object.keys(shares).filter((name) =>
    hostsRegistered({ ...shares[name], reconciled: true })(agent, tenant),
  );
  expect(hosts).toEqual([host]);
});
