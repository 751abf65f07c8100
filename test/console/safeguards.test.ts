import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { openGateway } from "../gateway/harness.ts";
import { follow, hasBrowser, inspect, press, say, see, signIn, useBrowser } from "./browser.ts";

function payer() {
  const paid: object[] = [];
  const agent = defineAgent({
    name: "refund",
    inputs: { amount: z.number(), rush: z.boolean().optional() },
    effect: "once",
    process: (inputs) => void paid.push(inputs),
  });
  return { agent, paid };
}

const adder = defineAgent({
  name: "adder",
  inputs: { n: z.number() },
  outputs: { sum: z.string() },
  listen: { n: { include: ["number"] } },
  process: ({ n }) => ({ sum: `It comes to ${n + 1}` }),
});

describe.skipIf(!hasBrowser)("the console", () => {
  const open = useBrowser();

  it("pays only what an approver meant to allow", async () => {
    const { agent, paid } = payer();
    const rules = [
      { name: "large", agent: "refund", when: "args.amount > 100", decision: "ask" },
      { name: "ceiling", agent: "refund", when: "args.amount > 1000", decision: "deny", reason: "It is too much." },
    ];
    const { url, operator, as } = await openGateway([agent], { policy: { rules } });
    for (const [waiting, amount] of [200, 300].entries()) {
      const steps = { pay: { agent: "refund", inputs: { amount: { value: amount } } } };
      const session = await operator.sessions.create({ user: "ada" });
      session.run({ plan: { description: `A broken lamp at ${amount}`, steps } }).catch(() => undefined);
      await expect.poll(() => operator.approvals.list(), { timeout: 30_000 }).toHaveLength(waiting + 1);
    }
    const approver = await as("ben", { roles: ["approver"] });
    const page = await open(`${url}/#/sessions/${(await approver.approvals.list())[0].session}`);
    await signIn(page, approver);
    const [first, second] = [200, 300].map((amount) =>
      page.locator(".card", { hasText: `A broken lamp at ${amount}` }),
    );
    const place = await second.boundingBox();
    await first.getByRole("button", { name: "Allow" }).dblclick({ delay: 200 });
    await see(first, "Allowed, and done");
    expect([paid, await second.boundingBox()]).toEqual([[{ amount: 200 }], place]);
    await inspect(page, "approvals decided");

    await press(second, "Edit");
    for (const [typed, refusal] of [
      ["", "Amount is empty"],
      ["4000", "It is too much."],
    ]) {
      await page.getByLabel("Amount").fill(typed);
      await press(page, "Allow with these");
      await see(page.getByRole("alert"), refusal);
    }
    await page.getByLabel("Amount").fill("150");
    await press(page, "Allow with these");
    await see(second.locator(":focus"), "Edited, and done");
    expect(paid).toEqual([{ amount: 200 }, { amount: 150 }]);
    await second.getByRole("row", { name: /^Amount 150 your edit/ }).waitFor();
  });

  it("counts and reaches more approvals than one page holds", async () => {
    const rules = [{ name: "all", agent: "refund", decision: "ask" }];
    const { url, operator } = await openGateway([payer().agent], { policy: { rules } });
    const session = await operator.sessions.create();
    for (let amount = 1; amount <= 102; amount++) {
      const steps = { pay: { agent: "refund", inputs: { amount: { value: amount } } } };
      session.run({ plan: { steps } }).catch(() => undefined);
    }
    const page = await open(`${url}/#/approvals`);
    await see(page.getByRole("navigation", { name: "Sections" }), /^102$/);
    await press(page, /^Show more 50 of 102/);
    await press(page, /^Show more 100 of 102/);
    await page.getByRole("article", { name: "Approval for refund" }).nth(101).waitFor();
  });

  it("tries an agent once for a double click, and sends no option that was left alone", async () => {
    const { agent, paid } = payer();
    const { url, operator } = await openGateway([agent]);
    const page = await open(`${url}/#/agents/refund`);
    await page.getByLabel("Amount").fill("5");
    // The first click's work is over before the second comes.
    await press(page, "Run");
    await see(page.getByRole("status"), "Done");
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.getByLabel("Amount").fill("6");
    await page.getByRole("button", { name: "Run" }).dblclick();
    await expect.poll(() => paid, { timeout: 30_000 }).toContainEqual({ amount: 6 });
    expect([paid, (await operator.sessions.list()).length]).toEqual([[{ amount: 5 }, { amount: 6 }], 2]);
  });

  it("keeps a message through an outage and a reload, sends it once, and catches up", async () => {
    const { url, operator } = await openGateway([adder]);
    const session = await operator.sessions.create({ agents: ["adder"] });
    const page = await open(`${url}/#/sessions/${session.id}`);
    await see(page, "What would you like to do?");
    // Commands arrive, but their answers are lost, and so is the session's stream.
    await page.route("**/messages?*follow=true*", (route) => route.abort());
    await page.route("**/commands", (route) => route.fetch().then(() => route.abort()));
    await page.reload();
    await see(page.getByRole("alert"), "Weir cannot be reached");
    await page.route("**/v1/sessions/*", (route) => route.abort());
    await say(page, "Are you there?");
    await see(page, "Waiting to be sent");
    await session.post({ value: 2, tags: ["number"] });
    await inspect(page, "outage");
    await page.unroute("**/v1/sessions/*");
    await page.reload();
    await see(page.getByRole("log").locator(".said"), "Are you there?");
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.getByRole("alert").waitFor({ state: "detached" });
    await page.getByText("Waiting to be sent").waitFor({ state: "detached" });
    await see(page.getByRole("log"), "It comes to 3");
    expect(await page.getByRole("log").getByText("Are you there?", { exact: true }).count()).toBe(1);
  });

  it("shows nothing of a revoked user's to the next", async () => {
    const { url, operator, as } = await openGateway();
    const [ada, root] = [await as("ada"), await as("root", { roles: ["admin"] })];
    const page = await open(`${url}/#/sessions/${(await ada.sessions.create()).id}`);
    await signIn(page, ada);
    await page.getByRole("textbox", { name: "Message" }).fill("my salary");
    await operator.keys.revoke({ id: (await operator.keys.list())[0].id });
    await page.reload();
    await signIn(page, root);
    await follow(page, "Open session");
    expect(await page.getByRole("textbox", { name: "Message" }).inputValue()).toBe("");
  });

  it("refuses to post a value that would fail the agent that hears it", async () => {
    const { url, operator } = await openGateway([adder]);
    const session = await operator.sessions.create({ agents: ["adder"] });
    const page = await open(`${url}/#/sessions/${session.id}/streams`);
    await see(page.getByRole("region", { name: "adder" }), "(number)");
    const { seq } = await session.status();
    await press(page, "Post");
    await page.getByRole("dialog").getByLabel("Tags").fill("number");
    await page.getByLabel("Value").fill("three");
    await press(page, "Post");
    await see(page.getByRole("alert"), "whose type is number");
    expect((await session.status()).seq).toBe(seq);
  });
});
