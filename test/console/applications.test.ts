import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clientOver } from "@weir/client";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { copyExample } from "../../packages/cli/src/copy-example.ts";
import { startNode } from "../../packages/weir/src/node/start-node.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { follow, hasBrowser, inspect, press, say, see, useBrowser } from "./browser.ts";

describe.skipIf(!hasBrowser)("the example's applications in the console, with no chat model", () => {
  const open = useBrowser();
  let folder: string;
  let node: Awaited<ReturnType<typeof startNode>>;
  let url: string;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "weir-console-"));
    await copyExample("yourjourney", folder);
    const given = { origin: "the test", values: { dataDir: join(folder, ".weir"), embedding: false } };
    node = await startNode({ settings: await loadSettings({ config: join(folder, "weir.yaml"), env: {}, given }) });
    ({ url } = await node.listen({ port: 0 }));
  });
  afterAll(async () => {
    await node?.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  it("Career Assistant fills in a form from the request, gives matches with reasons, and follows up", async () => {
    const page = await open(url);
    const chat = page.getByRole("log");
    await press(page, /^Career Assistant/);
    await press(page, /I am looking for a data scientist/);
    expect(await page.getByRole("textbox", { name: "Title" }).inputValue()).toMatch(/data scientist/i);
    await inspect(page, "career form");

    await press(page, "Find jobs");
    await chat.getByRole("columnheader", { name: "why" }).nth(1).waitFor();
    await see(chat.getByRole("table").last(), "Mountain View");
    await say(page, "What about Seattle?");
    await see(chat.getByRole("table").last(), "Seattle");
    expect(await page.getByLabel("Location").inputValue()).toMatch(/Seattle/);
    await inspect(page, "career matches");
  });

  it("Agentic Employer runs a plan for a form's event, keeps a shortlist and charts", async () => {
    const page = await open(url);
    const chat = page.getByRole("log");
    await press(page, /^Agentic Employer/);
    await page.getByLabel("Job", { exact: true }).selectOption({ index: 1 });
    await press(page, "Review applicants");
    await chat.getByRole("link", { name: /Plan of \d steps.*Done/ }).waitFor();
    await see(page.getByRole("complementary"), "summarize-applicants");
    await inspect(page, "employer plan");

    await say(page, "Add the top five who know Python");
    await see(chat, "The shortlist has 5 applicants");
    await say(page, "Remove anyone in Texas");
    await see(chat, "The shortlist has 4 applicants");
    await say(page, "Chart the applicants by state");
    await see(chat.getByRole("figure"), "TX");
    await inspect(page, "employer chart");

    await follow(page, "Streams");
    await page.getByRole("searchbox").fill("form:job");
    await see(page.getByRole("status"), /^\d messages?$/);
    await inspect(page, "streams");
    await page
      .getByRole("button", { name: /→ job-picker form:job/ })
      .last()
      .click();
    await see(page.getByRole("dialog"), "job");
    await page.keyboard.press("Escape");
    await follow(page, "Sessions");
    await see(page.getByRole("list", { name: "Conversations" }), "Agentic Employer");
  });

  it("a plan is shown before it runs, an invalid edit is refused, and a valid one runs", async () => {
    const page = await open(url);
    await press(page, /^Open session/);
    await page.getByLabel("Show me the plan before it runs").check();
    await say(page, "nurse jobs around Boston");
    await page.getByRole("button", { name: "Approve and run" }).waitFor();
    await see(page.getByRole("log"), "Projected cost");
    await inspect(page, "plan proposed");
    await follow(page, "Review or edit");
    await press(page, "Edit");
    const editor = page.getByRole("textbox", { name: "Plan" });
    const proposed = await editor.inputValue();
    await editor.fill(proposed.replace("agent: presenter", "agent: presentr"));
    await press(page, "Check and price it");
    await see(page.getByRole("alert"), /presentr.*presenter/);
    await inspect(page, "plan editor");

    await editor.fill(proposed.replaceAll("Boston", "Seattle"));
    await press(page, "Check and price it");
    await see(page.getByRole("alert"), "Projected cost");
    await press(page.getByRole("dialog"), "Run this plan");
    await press(page, /^presenter.*Done/);
    await see(page.getByRole("complementary"), /Nurse.*, WA/);
    await inspect(page, "plan step");
    await follow(page, "Chat");
    await see(page.getByRole("log").locator("pre"), "Seattle");
  });

  it("the catalog is searched and browsed down to a column, and a source answers with its data plan", async () => {
    const page = await open(`${url}/#/data`);
    await page.getByRole("searchbox").fill("yearly pay");
    await follow(page, /^hr\.jobs\.salary/);
    await see(page, "Profile of salary");
    await page.getByRole("searchbox").fill("");
    await page.getByRole("navigation", { name: "Catalog" }).getByRole("link", { name: /^city/ }).click();
    await see(page, "Profile of city");
    await inspect(page, "data column");

    await follow(page, /^hr /);
    await page.getByRole("textbox", { name: "Question" }).fill("How many jobs are in Seattle?");
    await press(page, "Ask");
    const { rows } = await clientOver(node.api).query({ sql: "SELECT count(*) FROM hr.jobs WHERE city = 'Seattle'" });
    await page
      .getByRole("region", { name: /^Table of/ })
      .getByRole("cell", { name: `${rows[0][0]}`, exact: true })
      .waitFor();
    await see(page.getByRole("region", { name: "Data plan" }), /Seattle/);
    await inspect(page, "data question");
  });
});
