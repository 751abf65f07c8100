import { scriptedModel } from "@weir/models";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { plan, tool } from "../chat/script.ts";
import { openGateway } from "../gateway/harness.ts";
import { follow, hasBrowser, inspect, press, say, see, useBrowser } from "./browser.ts";

const INVOICES = `SELECT * FROM (VALUES (1004567, 'Ines Berg', 1234.5678::DOUBLE, 'A long way north of the Arctic Circle'),
  (1004568, 'Olav Dahl', 20000.0, 'Bergen')) t(invoice_id, customer_name, amount, delivered_to)`;

/** A member, signed in at a new conversation with an assistant whose model says these things. */
async function openAsMember(open, replies, settings = {}) {
  const sent: object[] = [];
  const courier = defineAgent({
    name: "book-courier",
    description: "Books a courier.",
    effect: "once",
    expected: { costUsd: 4.5 },
    inputs: { invoiceId: z.int(), to: z.object({ city: z.string() }), express: z.boolean().default(false) },
    process: (inputs) => void sent.push(inputs),
  });
  const applications = { desk: { title: "Front desk", examples: ["Which invoices are open?"] } };
  const gateway = await openGateway([courier], { models: [scriptedModel({ replies })], applications, ...settings });
  const ada = await gateway.as("ada");
  const page = await open(gateway.url);
  await page.getByLabel("API key or token").fill(ada.token);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /^Front desk/ }).press("Enter");
  await see(page, "What would you like to do?");
  return { ...gateway, ada, page, chat: page.getByRole("log"), sent };
}

/** Reaches a button by Shift+Tab alone, and presses it. */
async function pressByKeyboard(page, name: string) {
  const button = page.getByRole("button", { name, exact: true }).last();
  await button.waitFor();
  for (let presses = 0; !(await button.evaluate((found) => found === document.activeElement)); presses++) {
    expect(presses, `presses to reach ${name}`).toBeLessThan(30);
    await page.keyboard.press("Shift+Tab");
  }
  await page.keyboard.press("Enter");
}

describe.skipIf(!hasBrowser)("an end user's chat, with a scripted model", () => {
  const open = useBrowser();

  it("streams a reply, shows it in plain words, and confirms a priced action by keyboard", async () => {
    let release = () => {};
    const book = { id: "r2", agent: "book-courier", inputs: { invoiceId: 1004567, to: { city: "Tromsø" } } };
    const replies = [
      plan({ id: "r1", sql: INVOICES }),
      async ({ onText }) => {
        onText("These are **open**. The ");
        await new Promise<void>((resolve) => {
          release = resolve;
        });
        return "first is the older.";
      },
      tool("run_plan", { steps: [book], confirm: "Shall I book this courier?" }),
      "The courier is booked.",
    ];
    const next = (request) => (typeof replies[0] === "function" ? replies.shift()(request) : replies.shift());
    const rules = [{ name: "couriers", agent: "book-courier", decision: "ask" }];
    const { page, chat, sent, operator } = await openAsMember(open, next, { policy: { rules } });
    await inspect(page, "chat welcome");
    await page.getByRole("button", { name: "Which invoices are open?" }).dblclick({ delay: 100 });
    await see(chat.locator("[aria-busy=true]"), /^These are open\.$/);
    release();
    await chat.getByRole("table").waitFor();
    await see(chat, /^These are open\. The first is the older\.$/);
    expect(await chat.getByRole("row").allInnerTexts()).toEqual([
      expect.stringMatching(/^\s*Invoice id\s+Customer name\s+Amount\s+Delivered to\s*$/),
      expect.stringMatching(/^1004567\s+Ines Berg\s+1,234\.57\s/),
      expect.stringMatching(/^1004568\s+Olav Dahl\s+20,000\.00\s/),
    ]);
    await pressByKeyboard(page, "How I got this");
    await see(chat, "Looked it up in the data.");
    await inspect(page, "chat answer");

    await say(page, "Send the first by courier");
    const card = chat.getByRole("region", { name: /^Confirmation/ });
    await see(card, "$4.50");
    expect(await card.innerText()).toMatch(/^Book courier.+Invoice id\s+1004567\s+To\s+City\s+Tromsø\s+Express\s+no/s);
    await page.getByRole("button", { name: "Stop" }).waitFor({ state: "detached" });
    await inspect(page, "chat confirmation");
    await pressByKeyboard(page, "Yes, go ahead");
    await see(chat, "Waits for an approver");
    await page.locator("textarea:focus").waitFor();
    expect(sent).toEqual([]);
    await expect.poll(() => operator.approvals.list()).toHaveLength(1);
    await operator.approvals.decide({ approval: (await operator.approvals.list())[0].id, decision: "allow" });
    await see(chat, "The courier is booked.");
    expect(sent).toEqual([{ invoiceId: 1004567, to: { city: "Tromsø" }, express: false }]);
    expect(await chat.locator(".said").count()).toBe(2);
    expect(await page.getByRole("main").innerText()).not.toMatch(/SELECT|book-courier|invoice_?Id|couriers|s\d+-\w+/);
  });

  it("edits a message into a fork, and renames, finds and deletes conversations", async () => {
    const echo = ({ messages }) => `You said ${messages.at(-1).content.split("\n").at(-1)}`;
    const { page, chat, ada, operator } = await openAsMember(open, echo);
    for (const word of ["apples", "pears"]) {
      await say(page, word);
      await see(chat, `You said ${word}`);
    }
    await pressByKeyboard(page, "Edit message");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Enter");
    await page.keyboard.type(" and plums");
    await inspect(page, "chat edit");
    await page.getByRole("button", { name: "Send again" }).dblclick();
    await see(chat, "You said pears and plums");
    expect(await chat.locator(".said").allInnerTexts()).toEqual(["apples", "pears and plums"]);
    const [fork, parent, ...others] = await ada.sessions.list();
    expect([fork.parent, others]).toEqual([parent.id, []]);

    await press(page, 'Rename "apples"');
    await page.getByRole("textbox", { name: "Title" }).fill("Stone fruit");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Stone fruit" }).waitFor();
    await page.getByRole("button", { name: 'Rename "Stone fruit"' }).and(page.locator(":focus")).waitFor();
    await inspect(page, "chat fork");
    await follow(page.getByText("Forked from"), "apples");
    await see(chat, /^You said pears$/);

    await follow(page, "Sessions");
    const list = page.getByRole("list", { name: "Conversations" });
    await list.getByRole("link", { name: "apples" }).waitFor();
    await inspect(page, "conversations");
    await press(list, 'Delete "apples"');
    await press(page.getByRole("dialog"), "Delete");
    await page.getByRole("link", { name: "apples" }).first().waitFor({ state: "detached" });
    expect((await operator.sessions.list()).map(({ title }) => title)).toEqual(["Stone fruit"]);
    await page.getByRole("searchbox").fill("quince");
    await see(page, "No match");
    await page.getByRole("searchbox").fill("plums");
    await follow(list, "Stone fruit");
    await see(page, "Forked from a conversation that has been deleted");

    await ada.sessions.delete(fork.id);
    await see(page, "There is no such session");
  });
});
