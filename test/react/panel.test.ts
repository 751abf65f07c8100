import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildReact, root } from "../../scripts/setup.mjs";
import { hasBrowser, press, say, see, useBrowser, violationsIn } from "../console/browser.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serveApp } from "./serve-app.ts";

/** A project in which `weir` is this checkout's build. The test of the install does the same with a packed one. */
async function linkedProject(): Promise<string> {
  await buildReact();
  const project = scratchFolder();
  mkdirSync(join(project, "node_modules"));
  for (const name of ["weir", "react", "react-dom"])
    symlinkSync(name === "weir" ? root : join(root, "node_modules", name), join(project, "node_modules", name));
  return project;
}

describe.skipIf(!hasBrowser)("weir/react in an app of another origin", () => {
  const open = useBrowser();

  it("gives a hook, and a panel that keeps its styles and its user's conversations to itself", async () => {
    const { url, operator, addressFor } = await serveApp(await linkedProject());
    const page = await open(await addressFor("ada"), url);
    const panel = page.getByRole("region", { name: "Chat", exact: true });
    await press(page, "Greet");
    await see(page.getByRole("region", { name: "Own chat" }), /^Hello/);

    await panel.getByRole("button", { name: "How many loans are there by member?" }).dblclick();
    await see(panel.getByRole("figure"), "Olav");
    await panel.getByRole("textbox", { name: "Message" }).fill("my salary");
    await page.reload();
    await panel.getByRole("cell", { name: "Ines" }).waitFor();
    expect(await panel.locator(".said").allInnerTexts()).toEqual(["How many loans are there by member?"]);
    expect(await page.getByRole("heading", { level: 1 }).evaluate((h1) => getComputedStyle(h1).font)).toMatch(/serif$/);
    expect(await violationsIn(page)).toEqual([]);

    await press(panel, "New conversation");
    await see(panel, "What would you like to do?");
    await say(page, "Thanks");
    await panel.getByRole("heading", { name: "Thanks" }).waitFor();
    await press(panel, "Conversations");
    await press(panel.getByRole("dialog"), "How many loans are there by member?");
    await panel.getByRole("cell", { name: "Ines" }).waitFor();
    expect(await panel.getByRole("textbox", { name: "Message" }).inputValue()).toBe("my salary");
    expect(await operator.sessions.list({ application: "desk" })).toHaveLength(2);

    await page.goto(await addressFor("ben"));
    await see(panel, "What would you like to do?");
    expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("my salary");
  });
});
