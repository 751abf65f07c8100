import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { copyExample } from "../../packages/cli/src/copy-example.ts";
import { startNode } from "../../packages/weir/src/node/start-node.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { scratchFolder } from "../support/scratch.ts";
import { follow, hasBrowser, inspect, press, say, see, useBrowser } from "./browser.ts";

async function serveExample(): Promise<string> {
  const folder = scratchFolder();
  await copyExample("support", folder);
  const given = { origin: "the test", values: { dataDir: join(folder, ".weir"), embedding: false } };
  const node = await startNode({ settings: await loadSettings({ config: join(folder, "weir.yaml"), env: {}, given }) });
  onTestFinished(() => node.stop());
  return (await node.listen({ port: 0 })).url;
}

describe.skipIf(!hasBrowser)("the support example's chat, with no chat model", () => {
  const open = useBrowser();

  it("charts an answer, gives it as CSV, takes feedback, and learns a word that it lacked", async () => {
    const page = await open(await serveExample());
    const chat = page.getByRole("log");
    await press(page, /^Shop support/);
    await say(page, "How many orders per status?");
    await chat.getByRole("figure").waitFor();
    const [file] = await Promise.all([page.waitForEvent("download"), press(chat, "Download as CSV")]);
    expect(readFileSync(await file.path(), "utf8")).toMatch(/^\ufeffStatus,.+\n\w+,\d+\n/);
    await press(chat, "This is right");
    await chat.getByRole("button", { name: "This is right", pressed: true }).waitFor();
    await chat.getByText("How I got this").click();
    await see(chat.locator("pre"), /SELECT.*status/s);
    await inspect(page, "reply");

    await say(page, "How many punters are there?");
    await press(chat, 'Teach "punters"');
    await page.getByLabel("Source").selectOption("shop");
    await page.getByLabel("Means").selectOption({ label: "customers" });
    await inspect(page, "teach");
    await press(page, "Teach it, and ask again");
    await chat.getByRole("button", { name: "This is right", pressed: false }).waitFor();
    await inspect(page, "taught");

    await say(page, "How long do customers have to return an item?");
    await chat.getByText(/^\[1\] returns\.md/).waitFor();
  });

  it("shows a refund's currency, and reports the amount that an approver changed it to", async () => {
    const page = await open(await serveExample());
    const chat = page.getByRole("log");
    await press(page, /^Shop support/);
    await say(page, "Refund 150 EUR on order 1005");
    await see(chat.getByRole("definition"), "In EUR");
    await press(chat, "Yes, go ahead");
    await follow(chat, "Open the inbox");
    await press(page, "Edit");
    await page.getByLabel("Amount").fill("90");
    await press(page, "Allow with these");
    await see(page, "Edited, and done");
    await page.goBack();
    await see(chat, "Amount is now 90.");
    await see(chat, "Done, with an approver's changes. Refund order (order id 1005, amount 90)");
  });
});
