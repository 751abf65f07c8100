import { expect, it } from "vitest";
import { defineAgent } from "../define-agent.ts";
import { AgentTable } from "./agent-table.ts";

it("counts an agent as hosted while it is being looked up, and afterwards only if it was found", async () => {
  const ours = defineAgent({ name: "ours", process() {} });
  const table = new AgentTable([], async ({ name }) => (name === "ours" ? ours : undefined));
  const lookups = ["ours", "theirs"].map((name) => table.discover({ tenant: "t", name, version: 1 }));
  expect(table.addresses).toEqual(["ours", "theirs", "*"]);
  await Promise.all(lookups);
  expect(table.addresses).toEqual(["ours", "*"]);
});
