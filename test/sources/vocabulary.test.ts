import { expect, it } from "vitest";
import { createWeir } from "weir";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { sqliteFile } from "./support.ts";

const GYM = `
  CREATE TABLE members (id INTEGER PRIMARY KEY, plan TEXT);
  CREATE TABLE payments (id INTEGER PRIMARY KEY, member_id INTEGER, "fee paid" REAL, cost REAL, paid_on DATE);
  INSERT INTO members VALUES (1, 'full'), (2, 'off-peak');
  INSERT INTO payments VALUES (1, 1, 30, 12, '2026-01-05');`;
const TAKINGS = { name: "takings", table: "payments", aggregate: "sum", of: "fee paid", datedBy: "paid_on" };

async function gym(spec = {}) {
  const options = { dataDir: scratchFolder(), config: false, embedding: false, models: [] };
  const { sources } = closedAfterTest(await createWeir(options));
  const url = sqliteFile(GYM);
  await sources.add({ name: "gym", url, ...spec });
  return { sources, url, teach: (word, means) => sources.teach({ source: "gym", word, means }) };
}

it("adds each taught word to those that are there, keeps them through a sync, and finds tables by them", async () => {
  const { sources, url, teach } = await gym({
    tables: { Members: { synonyms: ["athletes"] }, payments: { columns: { cost: { unit: "GBP" } } } },
    metrics: [TAKINGS],
  });
  await Promise.all([teach("regulars", { table: "members" }), teach("subscribers", { table: "MEMBERS" })]);
  await teach("tariff", { table: "members", column: "plan" });
  await teach("daytime", { table: "members", column: "plan", value: "off-peak" });
  await teach("income", { metric: "takings" });
  await teach("margin", { table: "payments", aggregate: "sum", of: '"fee paid" - cost', where: "cost > 0" });
  sqliteFile("ALTER TABLE payments RENAME paid_on TO day", url);
  const [{ breaks }] = (await sources.sync({ full: true })).sources;

  const { tables, metrics } = await sources.show("gym");
  expect(tables[0].synonyms.toSorted()).toEqual(["athletes", "regulars", "subscribers"]);
  expect(tables[0].columns[1].synonyms).toEqual(["tariff"]);
  expect(tables[0].columns[1].profile.values).toContainEqual({ value: "off-peak", count: 1, synonyms: ["daytime"] });
  expect(tables[1].columns[3].unit).toBe("GBP");
  expect(metrics).toMatchObject([{ ...TAKINGS, synonyms: ["income"] }, { name: "margin" }]);
  expect(breaks).toEqual([{ kind: "metric", name: "takings", needs: "payments.paid_on" }]);
  expect((await sources.search({ query: "income" }))[0].table).toBe("payments");
  expect((await sources.search({ query: "regulars" }))[0].table).toBe("members");
});

it("refuses a word for something that the source lacks", async () => {
  const { teach } = await gym();
  const metric = (more) => teach("x", { table: "payments", aggregate: "sum", of: "cost", ...more });
  await expect(teach("x", { table: "member" })).rejects.toThrow(/no table "member".*"members"/);
  await expect(teach("x", { table: "members", column: "plan", value: "Full" })).rejects.toThrow(/no value "Full"/);
  await expect(teach("x", { metric: "takings" })).rejects.toThrow(/no metric "takings"/);
  await expect(metric({ of: "price * 2" })).rejects.toThrow(/cannot be computed.*price/);
  await expect(metric({ where: "cost >" })).rejects.toThrow(/cannot be computed/);
  await expect(metric({ of: undefined })).rejects.toThrow(/needs "of"/);
  await expect(metric({ datedBy: "cost" })).rejects.toThrow(/holds no dates/);
});

it("hides a metric from whoever may not read what it is computed from", async () => {
  const { sources } = await gym({
    metrics: [TAKINGS, { name: "outlay", table: "payments", aggregate: "sum", of: "cost" }],
    access: [{ table: "payments", columns: ["cost"], only: { groups: ["finance"] } }],
  });
  const seenBy = async (groups) =>
    (await sources.show("gym", { principal: { user: "kim", groups } })).metrics.map(({ name }) => name);
  expect(await seenBy([])).toEqual(["takings"]);
  expect(await seenBy(["finance"])).toEqual(["takings", "outlay"]);
});
