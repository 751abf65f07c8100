import { agentImport, systemOverview } from "@weir/messages";
import { beforeAll, expect, it } from "vitest";
import { buildConsole } from "../../scripts/setup.mjs";
import { openGateway } from "../gateway/harness.ts";

beforeAll(buildConsole);

it("serves the console with no credential, under a policy that allows only its own files", async () => {
  const { as, call } = await openGateway();
  await as("ada");
  const page = await call(undefined, "GET", "/");
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self'; /);
  expect(page.headers.get("content-security-policy")).not.toMatch(/unsafe|\*|data:/);
  const [, script] = /src="\.(\/assets\/[^"]+\.js)"/.exec(await page.text());
  const asset = await call(undefined, "GET", script);
  expect(Object.fromEntries(asset.headers)).toMatchObject({
    "content-type": "text/javascript; charset=utf-8",
    "content-encoding": "gzip",
    "cache-control": expect.stringContaining("immutable"),
  });
  expect(await asset.text()).toContain("system.overview");
  for (const path of ["/assets/", "/assets/missing.js", "/assets/..%2Findex.html", `/assets/${"a".repeat(500)}`])
    expect([path, (await call(undefined, "GET", path)).status]).toEqual([path, 404]);
});

it("gives each caller an overview of what is theirs", async () => {
  const applications = { sales: { title: "Sales", examples: ["Hello"], sources: ["private"] }, support: {} };
  const { operator, as } = await openGateway([], { applications });
  const whole = await operator.request(systemOverview, {});
  expect(whole.applications).toEqual([{ name: "sales", title: "Sales", examples: ["Hello"] }, { name: "support" }]);
  expect(whole.services.map(({ live }) => live)).toEqual(Array(6).fill(true));
  expect(whole.switches).toMatchObject({ stopped: false });

  const own = await (await as("bo", { tenant: "acme", applications: ["support"] })).request(systemOverview, {});
  expect(own).toMatchObject({ tenant: "acme", principal: { user: "bo" }, applications: [{ name: "support" }] });
  expect(own.switches).toBeUndefined();
});

it("finds the agents in a document without registering them, and names what is wrong with one", async () => {
  const { operator } = await openGateway();
  const find = (document) => operator.request(agentImport, { document });
  const { agents } = await find([{ name: "poet", adapter: { kind: "model", prompt: "Write of {{topic}}" } }]);
  expect(agents).toMatchObject([{ name: "poet", inputs: { topic: { type: "string" } }, effect: "read" }]);
  expect(await operator.agents.list({ kind: "model" })).toEqual([]);
  await expect(find({ name: "poet", descripton: "" })).rejects.toThrow(/"descripton".*"description"/);
  for (const document of [null, "text", 3, {}, [1], { agents: null }])
    await expect(find(document)).rejects.toMatchObject({ code: "invalid_document" });
});
