import { once } from "node:events";
import { appendFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { defineAgent, z } from "weir";
import { openGateway } from "../gateway/harness.ts";
import { scratchFolder } from "../support/scratch.ts";
import { follow, hasBrowser, inspect, press, see, useBrowser } from "./browser.ts";

async function orderServer(): Promise<string> {
  const server = createServer(async (request, response) => {
    const echo = { asked: request.url, sent: await text(request) };
    response.setHeader("content-type", "application/json").end(JSON.stringify(echo));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe.skipIf(!hasBrowser)("the console's other pages", () => {
  const open = useBrowser();

  it("register an agent, and try, edit, derive, import and search", async () => {
    const [{ url, operator }, orders] = [await openGateway(), await orderServer()];
    const page = await open(`${url}/#/agents`);
    const dialog = page.getByRole("dialog");
    await press(page, "Register");
    await dialog.getByLabel("Name").fill("order-lookup");
    await dialog.getByLabel("Description").fill("Looks up an order");
    await dialog.getByLabel("URL").fill(`${orders}/orders/{id}`);
    await inspect(page, "register agent");
    await press(dialog, "Register");
    await page.getByLabel("Id", { exact: true }).fill("42");
    await press(page, "Run");
    await see(page, /^\/orders\/42$/);

    await press(page, "Edit");
    const editor = dialog.getByRole("textbox");
    await editor.fill((await editor.inputValue()).replace("Looks up an order", "Finds a customer's purchase"));
    await press(dialog, "Save as a new version");
    await page.getByLabel("Version", { exact: true }).selectOption("Version 1");
    await page.getByRole("button", { name: "Make this version current" }).waitFor();
    await inspect(page, "agent");
    await press(page, "Derive");
    await dialog.getByLabel("Name").fill("first-order");
    await page.keyboard.press("Escape");
    await press(page, "Derive");
    expect(await dialog.getByLabel("Name").inputValue()).toBe("first-order");
    await dialog.getByLabel("Fixed inputs").fill('{ "id": "1" }');
    await dialog.getByLabel("Name").fill("data-query");
    await press(dialog, "Derive");
    await see(dialog, "Already registered: data-query");
    await dialog.getByLabel("Name").fill("first-order");
    await press(dialog, "Derive");
    await page.getByRole("heading", { name: "first-order" }).waitFor();

    await press(page, "Register");
    await dialog.getByLabel("Name").fill("order-lookup");
    await dialog.getByLabel("Description").fill("Something else");
    await dialog.getByLabel("URL").fill(`${orders}/other`);
    await press(dialog, "Register");
    await see(dialog, "Already registered: order-lookup");
    await page.keyboard.press("Escape");

    await press(page, "Register");
    await dialog.getByLabel("Name").fill("churn");
    await dialog.getByLabel("Sample request").fill('{ "months": 3, "plan": { "tier": "gold" } }');
    await dialog.getByLabel("Calling it changes nothing").check();
    await press(dialog, "Register");
    await see(dialog, "A GET request has no body");
    await dialog.getByLabel("Method").selectOption("POST");
    await press(dialog, "Register");
    await see(page, "only reads");
    await page.getByLabel("Months").fill("7.5");
    await page.getByLabel("Plan tier").fill("basic");
    await press(page, "Run");
    await see(page, '{"months":7.5,"plan":{"tier":"basic"}}');

    const paths =
      "{ /stock: { get: { operationId: countStock, summary: Counts the warehouse stock, responses: {} } } }";
    const importShop = async () => {
      await press(page, "Import");
      await dialog.getByLabel("Document").fill(`openapi: 3.1.0\ninfo: { title: Shop, version: "1" }\npaths: ${paths}`);
      await dialog.getByLabel("Server").fill(orders);
      await press(dialog, "Find its agents");
      await press(dialog, "Register 1 agent");
    };
    await importShop();
    await dialog.waitFor({ state: "detached" });
    await importShop();
    await see(page.getByRole("alert"), /Already registered: shop\..*any edits/);
    await press(page, "Replace");
    await page.locator("dialog[open]").first().waitFor({ state: "detached" });
    await page.getByRole("searchbox").fill("warehouse");
    const hits = page.getByRole("navigation", { name: "Agents" }).getByRole("link");
    await expect.poll(() => hits.first().innerText(), { timeout: 30_000 }).toMatch(/^shop\./);
    expect(await operator.agents.show({ name: "order-lookup" })).toMatchObject({ version: 2, usedBy: ["first-order"] });

    await page.goto(`${url}/#/agents/order-lookup`);
    await press(page, "Disable");
    await see(page, /^disabled$/);
    await page.getByRole("searchbox").fill("looks up");
    await hits.filter({ hasText: /^first-order.*disabled/ }).waitFor();
    await page.getByRole("searchbox").fill("qwxzk");
    await see(page, "No agent matches");
    await press(page, "Remove");
    await press(dialog, "Remove");
    expect(await page.getByRole("alert").innerText()).toMatch(/used by first-order\. .*those first\.$/);
  });

  it("add a source, say why one cannot be read, and sync it", async () => {
    const { url } = await openGateway();
    const file = join(scratchFolder(), "rivers.csv");
    const page = await open(`${url}/#/data`);
    await see(page, "No sources yet");
    await press(page, "Add a source");
    await page.getByLabel("Address").fill(file);
    await page.getByLabel("Lake").fill("geography");
    await press(page, "Add and sync");
    await see(page.getByRole("alert"), "rivers.csv");

    writeFileSync(file, "name,length\nNile,6650\nRhine,1230\n");
    await press(page, "Add and sync");
    await see(page.getByRole("navigation", { name: "Catalog" }), "geography");
    await page.getByRole("row", { name: "rivers 2 2" }).waitFor();
    appendFileSync(file, "Po,652\n");
    await press(page, "Sync");
    await see(page.getByRole("status"), "rivers: new data");
    await page.getByRole("row", { name: "rivers 3 2" }).waitFor();

    const folder = scratchFolder();
    writeFileSync(join(folder, "lakes.csv"), `id\n${Array.from({ length: 60_000 }, (_, id) => id).join("\n")}`);
    for (const broken of ["ponds.parquet", "seas.xlsx"]) writeFileSync(join(folder, broken), "not what it says");
    await press(page, "Add a source");
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Address").fill(folder);
    await dialog.getByLabel("Name").fill("rivers");
    await press(page, "Add and sync");
    await see(dialog, 'a source named "rivers" already');
    await press(dialog, "Replace");
    await see(dialog, /ponds/);
    await see(dialog, /seas/);
    await page.keyboard.press("Escape");
    await follow(page.getByRole("region", { name: "Tables" }), "lakes");
    await see(page, /of a sample of [\d,]+ rows/);
  });

  it("hold an action until it is allowed with an edit, and put that in the audit", async () => {
    const paid: number[] = [];
    const refund = defineAgent({
      name: "refund",
      inputs: { order: z.string(), amount: z.number() },
      effect: "once",
      process: ({ amount }) => void paid.push(amount),
    });
    const rules = [
      { name: "large", agent: "refund", when: "args.amount > 100", decision: "ask", reason: "It is over $100." },
    ];
    const { url, operator } = await openGateway([refund], { policy: { rules } });
    const session = await operator.sessions.create({ user: "ada" });
    const running = session.run({
      plan: { steps: { pay: { agent: "refund", inputs: { order: { value: "A-7" }, amount: { value: 250 } } } } },
    });
    const page = await open(`${url}/#/sessions/${session.id}`);
    await follow(page, "Open the inbox");
    await see(page.getByRole("article", { name: "Approval for refund" }), "It is over $100.");
    await inspect(page, "approvals");
    expect(paid).toEqual([]);
    await press(page, "Edit");
    await page.getByLabel("Amount").fill("90");
    await press(page, "Allow with these");
    await see(page, "Edited, and done");
    expect([(await running).status, paid]).toEqual(["done", [90]]);

    await follow(page, "History");
    await page.getByRole("row", { name: /ada refund.*amount: 90.*Edited, and done/ }).waitFor();

    await follow(page, "Admin");
    await see(page.getByRole("listitem").filter({ hasText: "coordinator" }), "up");
    await inspect(page, "health");
    await follow(page, "Audit log");
    await page.getByRole("row", { name: /ada refund approval edit/ }).waitFor();
    await inspect(page, "audit");
    await (await page.context().newCDPSession(page)).send("Emulation.setTimezoneOverride", {
      timezoneId: "Asia/Tokyo",
    });
    await page.getByLabel("Since").fill("2020-03-02");
    const [filtering] = await Promise.all([page.waitForRequest("**/audit/read"), press(page, "Filter")]);
    expect(filtering.postDataJSON().from).toBe("2020-03-01T15:00:00.000Z");
  });

  it("show spend as it comes, in rows that add up to the total", async () => {
    const lookup = defineAgent({
      name: "lookup",
      maxCostUsd: 0.25,
      process: (_inputs, ctx) => ctx.charge({ costUsd: 0.25 }),
    });
    const { url, operator } = await openGateway([lookup]);
    const page = await open(`${url}/#/usage`);
    await see(page, "Nothing was spent");
    for (const user of ["ada", undefined, undefined])
      await (await operator.sessions.create({ user })).run({ plan: { steps: { one: { agent: "lookup" } } } });
    const users = page.getByRole("region", { name: "Spend by user" });
    await users.getByRole("row", { name: "Operator 2 0 $0.50" }).waitFor();
    await users.getByRole("row", { name: "ada 1 0 $0.25" }).waitFor();
    await see(page.getByRole("definition"), "$0.75");
  });

  it("make the first key, then ask for one, and offer a member only what is theirs", async () => {
    const { url, as, operator } = await openGateway([], { applications: { sales: {}, support: {} } });
    const page = await open(`${url}/#/admin/keys`);
    await press(page, "Make a key");
    await page.getByLabel("User").fill("root");
    await page.getByLabel("Label").fill("laptop");
    await page.getByLabel("Days until it ends").fill("30");
    await page.getByRole("button", { name: "Make the key" }).dblclick();
    expect(await page.getByLabel("The key").inputValue()).toMatch(/^\S{30,}$/);
    await page.getByLabel("The key").and(page.locator(":focus")).waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("row", { name: /^root laptop \w+ admin .*[AP]M .*[AP]M Revoke/ }).waitFor();
    expect(await operator.keys.list()).toHaveLength(1);
    await inspect(page, "keys");

    await press(page, "Sign out");
    await page.getByLabel("API key or token").fill("wrong");
    await press(page, "Sign in");
    await see(page.getByRole("alert"), "unknown, expired or revoked");
    await inspect(page, "sign in");
    await page.getByLabel("API key or token").fill((await as("bo", { applications: ["support"] })).token);
    await press(page, "Sign in");
    await page.getByRole("heading", { name: "Sessions", exact: true }).waitFor();
    await page.goto(`${url}/#/admin/keys`);
    await see(page.getByRole("alert"), "needs one of these roles");
    const sections = page.getByRole("navigation", { name: "Sections" }).getByRole("link");
    expect(await sections.allInnerTexts()).toEqual(["Sessions", "Agents", "Data"]);
    await follow(page, "Sessions");
    await page.getByRole("button", { name: /^Support/ }).waitFor();
    expect(await page.getByRole("button", { name: /^Sales/ }).count()).toBe(0);
  });
});
