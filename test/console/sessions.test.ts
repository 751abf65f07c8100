import { once } from "node:events";
import { scriptedModel } from "@weir/models";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { openGateway } from "../gateway/harness.ts";
import { openBikeShop } from "../protocols/bike-shop.ts";
import { follow, hasBrowser, inspect, press, say, see, useBrowser } from "./browser.ts";

/** Streams a first part, and holds back the rest until it is let go or stopped. */
function slowWriter() {
  let release = () => {};
  const agent = defineAgent({
    name: "writer",
    inputs: { topic: z.string() },
    outputs: { story: z.string() },
    listen: { topic: { include: ["user"] } },
    async process({ topic }, ctx) {
      ctx.progress({ label: "Writing", done: 1, total: 2 });
      ctx.emit("story", `A story of **${topic}**. `);
      await new Promise<void>((resolve) => {
        release = resolve;
        ctx.signal.addEventListener("abort", release);
      });
      ctx.emit("story", "The end.");
    },
  });
  return { agent, release: () => release() };
}

const echo = defineAgent({
  name: "echo",
  inputs: { value: z.unknown() },
  outputs: { copy: z.unknown() },
  listen: { value: { include: ["show"] } },
  process: ({ value }) => ({ copy: value }),
});

const greeter = defineAgent({
  name: "greeter",
  inputs: { person: z.string(), language: z.string() },
  outputs: { greeting: z.string() },
  listen: { person: { include: ["user"] }, language: { include: ["language"] } },
  async process({ person, language }, ctx) {
    const schema = z.object({ formal: z.boolean(), times: z.int().min(1) });
    const { formal, times } = await ctx.ask({ prompt: "How should it sound?", schema, value: { times: 1 } });
    return { greeting: `${formal ? "Dear" : "Hi"} ${person} (${language})${"!".repeat(times)}` };
  },
});

const translator = (name: string, costUsd: number, quality: number) =>
  defineAgent({
    name,
    capability: "translate",
    inputs: { text: z.string() },
    outputs: { translation: z.string() },
    expected: { costUsd, quality, latencyMs: 100 },
    maxCostUsd: costUsd,
    process({ text }, ctx) {
      ctx.charge({ costUsd });
      return { translation: `${text} by ${name}` };
    },
  });

describe.skipIf(!hasBrowser)("a session in the console", () => {
  const open = useBrowser();

  it("loses nothing to a reload in mid-stream, and can be stopped", async () => {
    const writer = slowWriter();
    const { url, operator } = await openGateway([writer.agent]);
    const session = await operator.sessions.create({ agents: ["writer"] });
    const page = await open(`${url}/#/sessions/${session.id}`);
    const chat = page.getByRole("log");
    await say(page, "rivers");
    await chat.locator("strong", { hasText: "rivers" }).waitFor();
    await page.getByRole("textbox", { name: "Message" }).fill("half a thought");

    await page.reload();
    await see(chat, "A story of rivers.");
    await chat.getByRole("progressbar", { name: "Writing" }).waitFor();
    expect(await page.getByRole("textbox", { name: "Message" }).inputValue()).toBe("half a thought");
    writer.release();
    await chat.locator("[aria-busy=true]").waitFor({ state: "detached" });
    expect(await chat.locator(".prose").allInnerTexts()).toEqual([
      expect.stringMatching(/^A story of rivers\. The end\.$/),
    ]);

    await say(page, "lakes");
    await see(chat, "A story of lakes.");
    await press(page, "Stop");
    await see(chat, "writer was stopped");
    await see(chat.locator(".entry", { hasText: "A story of lakes." }), /^stopped$/);
  });

  it("goes on by itself when its gateway is back, and keeps a reply that is stopped as it streams", async () => {
    const model = scriptedModel({
      async replies({ onText, signal }) {
        onText("The shop opens early. And then ");
        await once(signal, "abort");
        return "";
      },
    });
    const { node, operator } = await openGateway([], { models: [model] });
    const gateway = await node.listen({ port: 0 });
    const page = await open(`${gateway.url}/#/sessions/${(await operator.sessions.create()).id}`);
    const chat = page.getByRole("log");
    await see(page, "What would you like to do?");
    await gateway.close();
    await see(page.getByRole("alert"), "Weir cannot be reached");
    await say(page, "When does the shop open?");
    await see(page, "Waiting to be sent");

    await node.listen({ port: Number(new URL(gateway.url).port) });
    await see(chat.locator("[aria-busy=true]"), "The shop opens early.");
    await press(page, "Stop");
    await see(chat.locator(".entry", { hasText: "The shop opens early." }), /^stopped$/);
    expect([await page.getByRole("alert").count(), await page.locator(".said").count()]).toEqual([0, 1]);
  });

  it("holds a conversation, in which a write is made only after a yes", async () => {
    const { url, key, reserved } = await openBikeShop();
    const page = await open(url);
    await page.getByLabel("API key or token").fill(key);
    await page.keyboard.press("Enter");
    await press(page, /^Open session/);
    const chat = page.getByRole("log");
    await say(page, "Price bike 7");
    await chat.getByRole("cell", { name: "14", exact: true }).waitFor();
    await say(page, "Reserve bike 6");
    await press(page, /^No$/);
    await see(chat, "Declined");
    await say(page, "Reserve bike 7");
    await page.getByRole("button", { name: "Yes, go ahead" }).waitFor();
    expect(reserved).toEqual([]);
    await press(page, "Yes, go ahead");
    await see(chat, "It is reserved.");
    await page.reload();
    await see(chat, "It is reserved.");
    expect([reserved, await chat.getByRole("definition").allInnerTexts()]).toEqual([[7], ["6", "7"]]);
  });

  it("shows markup, images and a chart's addresses as text, and loads none of them", async () => {
    const { url, operator } = await openGateway([echo]);
    const session = await operator.sessions.create({ agents: ["echo"] });
    const markup = '<img src="/picture.png" onerror="document.title = 1"><script>document.title = 1</script>';
    const $schema = "https://vega.github.io/schema/vega-lite/v6.json";
    const page = await open(`${url}/#/sessions/${session.id}`);
    const chat = page.getByRole("log");
    const asked: string[] = [];
    page.on("request", (request) => asked.push(new URL(request.url()).pathname));
    const show = async (value, text) => {
      await session.post({ value, tags: ["show"] });
      await see(chat.locator(".entry:not(:has(.said))"), text);
    };
    await show(`${markup}\n\n![a cat](${url}/picture.png) [press](javascript:alert(1))`, "Image: a cat");
    expect(await chat.getByRole("link").allInnerTexts()).toEqual(["Image: a cat"]);
    await show({ columns: ["cell"], rows: [[`in a table ${markup}`]] }, `in a table ${markup}`);
    await show({ $schema, data: { url: "/picture.png" }, mark: "bar" }, "This chart loads or links to an address");
    const encoding = { y: { field: "name", type: "nominal" } };
    await show({ $schema, data: { values: [{ name: "<b>label</b>" }] }, mark: "point", encoding }, /^<b>label<\/b>$/);
    expect(await chat.locator("img, image, script, b").count()).toBe(0);
    expect(asked).not.toContain("/picture.png");
  });

  it("takes an agent in, says what it waits for, and answers its question, by keyboard", async () => {
    const { url, operator } = await openGateway([greeter]);
    const session = await operator.sessions.create();
    const page = await open(`${url}/#/sessions/${session.id}`);
    await see(page, "What would you like to do?");
    await page.getByRole("button", { name: "Agents" }).press("Enter");
    await page.getByLabel("Add an agent").selectOption("greeter");
    await page.getByRole("button", { name: "Add", exact: true }).press("Enter");
    await page.getByRole("button", { name: "Remove" }).waitFor();
    await page.keyboard.press("Escape");
    await say(page, "Ada");
    await follow(page, "Streams");
    await see(page.getByRole("region", { name: "greeter" }), "waits for language");

    await press(page, "Post");
    await page.keyboard.type("language");
    await page.keyboard.press("Tab");
    await page.keyboard.type("fr");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await follow(page, "Chat");
    await page.getByLabel("Formal").press("Space");
    await page.getByLabel("Times").fill("2");
    await page.keyboard.press("Enter");
    await see(page.getByRole("log"), "Dear Ada (fr)!!");

    await press(page, "Agents");
    await press(page, "Remove");
    await see(page.getByRole("dialog"), "None has joined");
    expect((await session.status()).agents).toEqual([]);
  });

  it("runs the plan at a point of the frontier, forks from a step, and reports the spend", async () => {
    const translators = [
      translator("quick", 0.001, 0.6),
      translator("fair", 0.004, 0.85),
      translator("careful", 0.02, 0.98),
    ];
    const { url, operator } = await openGateway(translators);
    const session = await operator.sessions.create({ budget: { costUsd: 0.05 } });
    const steps = { french: { capability: "translate", inputs: { text: { value: "Hello" } } } };
    await session.run({ plan: { steps, outputs: { text: { from: "french.translation" } } } });
    const page = await open(`${url}/#/sessions/${session.id}/plan`);
    const details = page.getByRole("complementary");
    await see(details, "$0.02 of $0.05");
    await press(page, /^french: quick\./);
    const [quick, careful] = await Promise.all(
      [/^french: quick/, /^french: careful/].map((name) => page.getByRole("button", { name }).boundingBox()),
    );
    expect([careful.x > quick.x + 100, careful.y < quick.y - 100]).toEqual([true, true]);
    await inspect(page, "frontier");
    await press(page, "Run it in a fork");
    await press(page, /^french quick Done/);
    await see(details, "Hello by quick");
    expect(await details.getByRole("row", { name: /^Cost/ }).getByRole("cell").allInnerTexts()).toEqual([
      "Cost",
      "$0.001",
      "$0.001",
    ]);

    const first = page.url();
    await press(page, "Fork from here");
    await page.getByRole("textbox", { name: "Inputs" }).fill("text: Goodbye");
    await page.getByRole("button", { name: "Fork", exact: true }).dblclick();
    await page.waitForURL((address) => address.href !== first);
    await follow(page, "Chat");
    await see(page, "Forked from");
    expect(await operator.sessions.list()).toHaveLength(3);
    await see(page.getByRole("log"), "Goodbye by quick");

    await expect.poll(async () => (await operator.usage()).calls, { timeout: 30_000 }).toBe(3);
    await follow(page, "Usage");
    await see(page, "$0.022");
    await see(page.getByRole("figure"), "Cost by day");
    await inspect(page, "usage");
  });
});
