import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { buildConsole } from "../../scripts/setup.mjs";
import { skipBecause } from "../support/skip.ts";
import { findChromium, launchChromium, NO_CHROMIUM } from "./chromium.ts";

const LAPTOP = { width: 1360, height: 850 };
const PHONE = { width: 390, height: 800 };
const PATIENCE_MS = 45_000;
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const executable = findChromium() ?? skipBecause(NO_CHROMIUM);
export const hasBrowser = executable !== undefined;

/**
 * One Chromium for a suite. Its function opens a page, whose test fails if that page throws, breaks its content
 * security policy, or asks anything of a host other than its own and the `provider` that it signs in through.
 */
export function useBrowser(): (url: string, provider?: string) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    await buildConsole();
    browser = await launchChromium(executable);
  });
  afterAll(() => browser?.close());
  return async (url, provider) => {
    const page = await browser.newPage({ viewport: LAPTOP, reducedMotion: "reduce", locale: "en-US" });
    const faults: string[] = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    const origins = [new URL(url).origin, provider];
    page.on("request", (request) => origins.includes(new URL(request.url()).origin) || faults.push(request.url()));
    onTestFinished(async ({ task }) => {
      if (task.result?.state === "fail") await photograph(page, `failed ${task.name}`);
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** With `WEIR_TEST_SCREENSHOTS=FOLDER`, each page that is inspected is saved there. */
async function photograph(page: Page, name: string): Promise<void> {
  const folder = process.env.WEIR_TEST_SCREENSHOTS;
  if (!folder) return;
  await page.waitForTimeout(500);
  await page.screenshot({ path: join(folder, `${name.replace(/\W+/g, "-")}.png`) });
}

/** What axe finds that is serious, and the parts of the page that are wider than their place. */
export async function violationsIn(page: Page): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  return page.evaluate(async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const tooWide = [document.documentElement, ...document.querySelectorAll("main, .page, .chat-scroll, .stacks")]
      .filter((element) => element.scrollWidth > element.clientWidth + 1)
      .map((element) => `too wide: ${element.tagName}.${element.className}`);
    return [...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), ...tooWide];
  });
}

/** Checks the page in light at a laptop's width, and in dark at a phone's: axe finds nothing serious, and it fits. */
export async function inspect(page: Page, name: string): Promise<void> {
  for (const [device, size, colorScheme] of [
    ["laptop", LAPTOP, "light"],
    ["phone", PHONE, "dark"],
  ] as const) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor({ state: "attached" });
    await photograph(page, `${name} ${device}`);
    expect.soft(await violationsIn(page), `${name} on a ${device}`).toEqual([]);
  }
  await page.setViewportSize(LAPTOP);
  await page.emulateMedia({ colorScheme: "light" });
}

type Scope = Page | Locator;

export const press = (scope: Scope, name: string | RegExp): Promise<void> =>
  scope.getByRole("button", { name, exact: true }).last().click();

export const follow = (scope: Scope, name: string | RegExp): Promise<void> =>
  scope.getByRole("link", { name, exact: true }).first().click();

export const see = (scope: Scope, text: string | RegExp): Promise<void> => scope.getByText(text).last().waitFor();

export async function signIn(page: Page, { token }: { token: string }): Promise<void> {
  await page.getByLabel("API key or token").fill(token);
  await press(page, "Sign in");
}

export async function say(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
}
