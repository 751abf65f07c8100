import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { openGateway } from "./harness.ts";

const mean = { name: "mean pay", table: "staff", aggregate: "avg", of: "pay" };
const heads = { name: "heads", table: "staff", aggregate: "count" };

async function openWithStaff(settings = {}, applications = {}) {
  const url = scratchFolder();
  writeFileSync(join(url, "staff.csv"), "name,city,pay\nAda,Oslo,70\nBo,Lima,50\nCy,Oslo,60\n");
  const gateway = await openGateway([], { applications });
  const declare = (more = settings) => gateway.operator.sources.add({ name: "hr", url, ...more });
  await declare();
  return { ...gateway, declare };
}

describe("an edit of the catalog", () => {
  it("outlasts the source being declared again, except where the declaration changes or protects", async () => {
    const tables = { Staff: { synonyms: ["crew"], columns: { PAY: { sensitive: true } } } };
    const declared = { description: "People", metrics: [mean], tables };
    const { operator, declare } = await openWithStaff(declared);
    await operator.sources.edit({
      name: "hr",
      description: "Our people",
      metrics: [{ ...mean, unit: "EUR" }, heads],
      tables: { staff: { synonyms: ["crew", "team"], columns: { pay: { description: "A year" } } } },
    });
    const pay = { name: "pay", description: "A year", sensitive: true };
    const table = { synonyms: ["crew", "team"], columns: [{}, {}, pay] };
    expect((await operator.sources.show("hr")).tables).toMatchObject([table]);

    await operator.sources.edit({ name: "hr", tables: { staff: { columns: { pay: { sensitive: false } } } } });
    await declare();
    const metrics = [{ ...mean, unit: "EUR" }, heads];
    expect(await operator.sources.show("hr")).toMatchObject({ description: "Our people", metrics, tables: [table] });

    await declare({ description: "All staff", metrics: [], tables: { Staff: { synonyms: ["hands"] } } });
    expect(await operator.sources.show("hr")).toMatchObject({
      description: "All staff",
      metrics: [heads],
      tables: [{ synonyms: ["hands", "team"] }],
    });
  });

  it("can reach a sensitive column only where an admin makes it", async () => {
    const { as } = await openWithStaff({ sensitive: ["pay"] });
    const columnsFor = async (role) =>
      (await (await as(role, { roles: [role] })).sources.show({ name: "hr", withSensitive: true })).tables[0].columns;
    expect(await columnsFor("developer")).toMatchObject([{ name: "name" }, { name: "city" }]);
    const [, , pay] = await columnsFor("admin");
    expect([pay.name, pay.sensitive, pay.profile]).toEqual(["pay", true, undefined]);
  });
});

describe("the list of unanswered questions", () => {
  it("counts declines and thumbs down, until they are taken back, dismissed or erased", async () => {
    const { operator } = await openWithStaff();
    const say = async (message) => {
      const session = await operator.sessions.create();
      return { session: session.id, run: (await session.chat({ message })).id };
    };
    const declined = [await say("How many boffins are there?"), await say("how many  boffins are there")];
    const answered = await say("How many staff are in Oslo?");
    await operator.plans.feedback({ ...answered, verdict: "down" });
    await operator.plans.feedback({ ...answered, verdict: "down" });
    expect(await operator.plans.unanswered()).toMatchObject([
      { declined: 2, votedDown: 0, unplaced: ["boffins"], session: declined[1].session },
      { question: "How many staff are in Oslo?", declined: 0, votedDown: 1 },
    ]);
    await operator.plans.feedback({ ...answered, verdict: "up" });
    await operator.erase({ session: declined[1].session });
    expect(await operator.plans.unanswered()).toMatchObject([{ question: "How many boffins are there?", declined: 1 }]);
    expect(await operator.plans.dismiss({ question: "HOW many boffins are there" })).toEqual({ dismissed: 1 });
    expect(await operator.plans.unanswered()).toEqual([]);
  });

  it("shows a question only to developers of its tenant who may read the data behind it", async () => {
    const access = [
      { only: { groups: ["hr"] } },
      { table: "staff", columns: ["pay"], only: { groups: ["payroll"] } },
      { table: "staff", rows: { name: "user" }, except: { groups: ["leads"] } },
    ];
    const { as } = await openWithStaff({ access }, { people: { sources: ["hr"] } });
    const everything = ["hr", "payroll", "leads"];
    const ada = await as("ada", { groups: everything });
    const session = await ada.sessions.create({ application: "people" });
    const { id: run } = await session.chat({ message: "Which staff have pay over 65?" });
    await ada.plans.feedback({ run, verdict: "down" });
    await session.chat({ message: "How many boffins are there?" });

    const developer = (grant) => as("dev", { roles: ["developer"], groups: everything, ...grant });
    const seenBy = async (grant) => (await (await developer(grant)).plans.unanswered()).map(({ declined }) => declined);
    expect(await seenBy({})).toEqual([1, 0]);
    expect(await seenBy({ groups: ["hr", "leads"] })).toEqual([1]);
    expect(await seenBy({ groups: ["hr", "payroll"] })).toEqual([1]);
    expect(await seenBy({ groups: [] })).toEqual([]);
    const outsider = await developer({ groups: [] });
    expect(await outsider.plans.dismiss({ question: "How many boffins are there?" })).toEqual({ dismissed: 0 });
    expect(await seenBy({ tenant: "other" })).toEqual([]);
    for (const refused of [ada, await developer({ applications: ["people"] })])
      await expect(refused.plans.unanswered()).rejects.toMatchObject({ code: "forbidden" });
  });
});
