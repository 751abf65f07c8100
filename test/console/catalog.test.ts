import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openGateway } from "../gateway/harness.ts";
import { scratchFolder } from "../support/scratch.ts";
import { follow, hasBrowser, inspect, press, see, signIn, useBrowser } from "./browser.ts";

const MEMBERS = `name,home_city,work_city,plan,fee,phone
Ada,Bergen,Oslo,G,70,555-01
Bo,Oslo,Bergen,S,50,555-02
Cy,Bergen,Oslo,G,60,555-03
`;

async function openClub() {
  const gateway = await openGateway();
  const url = scratchFolder();
  writeFileSync(join(url, "members.csv"), MEMBERS);
  await gateway.operator.sources.add({ name: "club", url });
  return gateway;
}

const answerIn = (scope, name) =>
  scope
    .getByRole("region", { name: /^Table/ })
    .getByRole("cell", { name, exact: true })
    .waitFor();

async function ask(page, question) {
  await page.getByRole("textbox", { name: "Question" }).fill(question);
  await page.keyboard.press("Enter");
}

describe.skipIf(!hasBrowser)("the catalog in the console", () => {
  const open = useBrowser();

  it("is edited in place, by keyboard, and answers in the new words", async () => {
    const { url, operator, as } = await openClub();
    const root = await as("root", { roles: ["admin"] });
    const page = await open(`${url}/#/data/club/members/plan`);
    await signIn(page, root);
    const edit = async (subject, ...typed) => {
      const button = page.getByRole("button", { name: `Edit the ${subject}`, exact: true });
      await button.press("Enter");
      for (const text of typed) {
        await page.keyboard.type(text);
        await page.keyboard.press("Tab");
      }
      await page.getByRole("button", { name: "Save" }).press("Enter");
      await button.and(page.locator(":focus")).waitFor();
    };
    await edit("table members", "Who has joined", "swimmers, regulars");
    await edit("column plan", "What they pay for");
    await edit("value G", "gold", "premium");
    await see(page, "G (gold, premium)");
    await inspect(page, "catalog column");

    await follow(page.getByRole("region", { name: "Columns" }), "phone");
    for (const [confirmation, columns] of [
      ["Mark it sensitive", 5],
      ["Take the mark off", 6],
    ]) {
      await press(page, "Edit the column phone");
      await page.getByLabel("Sensitive").press("Space");
      await press(page, "Save");
      if (columns === 5) await inspect(page, "catalog editing");
      await press(page, confirmation);
      await page.getByRole("button", { name: "Edit the column phone" }).waitFor();
      expect((await root.query({ sql: "SELECT * FROM club.members" })).columns).toHaveLength(columns);
    }

    await follow(page, /^club /);
    await edit("source club", "A swimming club");
    await press(page, "Add a metric");
    await page.getByLabel("Name").fill("takings");
    await page.getByLabel("Table", { exact: true }).selectOption("members");
    await page.getByLabel("Aggregate").selectOption("Sum");
    await page.getByLabel("Of", { exact: true }).fill("fees");
    await press(page, "Add it");
    await see(page.getByRole("alert"), "cannot be computed");
    await page.getByLabel("Of", { exact: true }).fill("fee");
    await press(page, "Add it");
    await press(page, "Edit the metric takings");
    await page.getByLabel("Where").fill("fee > 55");
    await press(page, "Save");
    await see(page, "sum(fee) FILTER (WHERE fee > 55)");
    await ask(page, "What are the takings?");
    await answerIn(page, "130");
    await inspect(page, "catalog source");
    await ask(page, "How many premium swimmers are there?");
    await answerIn(page, "2");
    expect(await operator.sources.show("club")).toMatchObject({
      description: "A swimming club",
      tables: [{ description: "Who has joined", synonyms: ["swimmers", "regulars"] }],
    });
  });

  it("takes an answer to a question back, and is taught from the questions that went unanswered", async () => {
    const { url, operator } = await openClub();
    const session = await operator.sessions.create();
    for (const message of ["How many paddlers are there?", "Who is our star?", "how many paddlers are there"])
      await session.chat({ message });
    const page = await open(`${url}/#/data`);
    await ask(page, "Which members are in Bergen?");
    await see(page.getByRole("status"), "Do you mean");
    await inspect(page, "question back");
    await press(page, /work city/i);
    await answerIn(page, "Bo");
    await ask(page, "Which members are in Oslo?");
    await page.getByLabel("Your answer").fill("work");
    await page.keyboard.press("Enter");
    await answerIn(page, "Cy");

    await follow(page, "Unanswered");
    const [first, second] = [0, 1].map((at) => page.getByRole("main").getByRole("listitem").nth(at));
    await see(first, "declined 2 times");
    await press(first, 'Teach "paddlers"');
    await page.getByLabel("Means").selectOption({ label: "members" });
    await press(page, "Teach it, and ask again");
    await answerIn(first, "3");

    await press(second, /^Teach/);
    await press(page, "A query");
    await page.getByLabel("Query").fill("SELECT name FROM members WHERE fee = 70");
    await inspect(page, "teach a query");
    await press(page, "Teach it, and ask again");
    await answerIn(second, "Ada");
    await press(first, "Take off the list");
    await see(first, "Taken off the list");
    await inspect(page, "unanswered");
    expect(await operator.plans.unanswered()).toMatchObject([{ question: "Who is our star?" }]);
  });
});
