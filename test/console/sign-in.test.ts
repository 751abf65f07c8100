import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openGateway } from "../gateway/harness.ts";
import { scratchFolder } from "../support/scratch.ts";
import { hasBrowser, inspect, press, see, useBrowser } from "./browser.ts";
import { openIdentityProvider } from "./identity-provider.ts";

const ACCOUNTS = { ada: { roles: ["admin"], org: "north" }, bo: { org: "north" }, stranger: {} };

async function openBehindProvider(settings = {}, client = undefined) {
  const { issuer, register } = await openIdentityProvider(ACCOUNTS);
  const oidc = { issuer, audience: "weir", clientId: "console", claims: { tenant: "org" }, ...settings };
  const gateway = await openGateway([], { gateway: { oidc } });
  register(gateway.url, client);
  return { ...gateway, issuer };
}

async function logIn(page, account) {
  await press(page, /^Continue with 127\.0\.0\.1/);
  await page.getByLabel("Account").fill(account);
  await press(page, "Log in");
}

describe.skipIf(!hasBrowser)("signing in through an identity provider", () => {
  const open = useBrowser();

  it("leads back to the page that was asked for, with the provider's roles, and lets another sign in after", async () => {
    const { url, issuer, call } = await openBehindProvider();
    const page = await open(`${url}/#/admin/keys`, issuer);
    await press(page, /^Continue with/);
    await press(page, "Cancel");
    await see(page.getByRole("alert"), "The user went back");
    await inspect(page, "sign in with a provider");
    await logIn(page, "stranger");
    await see(page.getByRole("alert"), 'no valid claim "sub" or "org"');

    const finishing = page.waitForRequest("**/sign-in/finish");
    await logIn(page, "ada");
    await see(page, "north tenant");
    expect(page.url()).toBe(`${url}/#/admin/keys`);
    await press(page, "Make a key");
    await page.getByLabel("User").fill("robot");
    await press(page, "Make the key");
    await page.getByLabel("The key").waitFor();
    await page.keyboard.press("Escape");
    const repeated = await call(undefined, "POST", "/sign-in/finish", (await finishing).postData());
    expect(await repeated.json()).toMatchObject({ code: "unauthorized" });

    await press(page, "Sign out");
    await logIn(page, "bo");
    await see(page.getByRole("banner"), /^bo$/);
    expect(await page.getByRole("link", { name: "Admin" }).count()).toBe(0);
  });

  it("works as a confidential client, and only in the tab that began it", async () => {
    const file = join(scratchFolder(), "secret");
    writeFileSync(file, "a-long-shared-secret");
    const { url, issuer } = await openBehindProvider(
      { clientSecret: `file:${file}` },
      { client_secret: "a-long-shared-secret" },
    );
    const page = await open(url, issuer);
    for (const [part, refusal] of [
      ["state", '"state"'],
      ["verifier", "grant request is invalid"],
    ]) {
      const ofAnotherTab = async (route) => {
        const sent = route.request().postDataJSON();
        await route.continue({ postData: { ...sent, attempt: { ...sent.attempt, [part]: "x".repeat(43) } } });
      };
      await page.route("**/sign-in/finish", ofAnotherTab, { times: 1 });
      await logIn(page, "bo");
      await see(page.getByRole("alert"), refusal);
    }
    await logIn(page, "bo");
    await see(page, "north tenant");
  });
});
