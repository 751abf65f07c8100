import { dataEdit, dataList, dataSearch, dataShow } from "@weir/messages";
import { afterAll, beforeAll, expect, it } from "vitest";
import { defineAgent, type Weir, z } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { sqliteFile } from "../sources/support.ts";
import { ACME, GLOBEX, HIRING, NOT_FOR_ACME, outcomeOf, RULES, STAFF, STRANGER } from "./hiring.ts";

const stores = new Stores();
const url = stores.sqlite(HIRING);
const LEVELS = ["lake", "source", "database", "table", "column"];
const browser = defineAgent({
  name: "browser",
  description: "Looks through the catalog",
  inputs: {},
  outputs: { seen: z.json() },
  sources: ["geo"],
  process: async (_inputs, ctx) => ({
    seen: [
      (await ctx.request(dataList, {})).map(({ name }) => name),
      (await ctx.request(dataSearch, { query: "city" })).map(({ source }) => source),
      (await outcomeOf(ctx.request(dataShow, { name: "hiring" }))).code ?? "shown",
    ],
  }),
});
let weir: Weir;

beforeAll(async () => {
  weir = await stores.weir({ agents: [browser] });
  const terms = [{ term: "well paid", table: "applicants", sql: "salary > 90000" }];
  await weir.sources.add({ name: "hiring", url, lake: "people", access: RULES, terms });
  await weir.sources.add({ name: "geo", url: stores.files({ cities: [{ city: "Oslo" }] }) });
  const applicants = { source: "hiring", table: "applicants" };
  const query = "SELECT city FROM applicants WHERE name = 'Zelda'";
  await weir.sources.record({ question: "Where does Zelda live?", query, uses: [applicants], accepted: true });
  const uses = [applicants, { source: "geo", table: "cities" }];
  await weir.sources.record({ question: "Which country is Zelda from?", query, uses, accepted: true });
}, 120_000);
afterAll(() => stores.close());

const searchAll = async (query, who) =>
  (await Promise.all(LEVELS.map((level) => weir.sources.search({ query, level }, who)))).flat();

it("shows a principal its view, with nothing that was learned from the rest", async () => {
  const view = await weir.sources.show("hiring", ACME);
  expect(view.tables.map(({ name }) => name)).toEqual(["applicants", "audit_log", "jobs", "notes", "referrals"]);
  expect(view.tables[0]).toMatchObject({ foreignKeys: [{ table: "jobs" }] });
  expect(view.tables[0].rows).toBeUndefined();
  expect(view.access).toBeUndefined();
  const unrestricted = ({ name }) => name !== "audit_log";
  expect(JSON.stringify({ ...view, tables: view.tables.filter(unrestricted) })).not.toMatch(NOT_FOR_ACME);
  expect(JSON.stringify(await weir.sources.show("geo", ACME))).not.toMatch(NOT_FOR_ACME);
  expect(await weir.sources.show("hiring", GLOBEX)).toEqual(view);

  const staff = await weir.sources.show("hiring", STAFF);
  expect([staff.terms.length, staff.examples.length, staff.tables[0].rows]).toEqual([1, 1, 5]);
  expect((await weir.sources.show("hiring")).access).toEqual(RULES);
});

it("counts only what may be read, and answers for a forbidden source as for a missing one", async () => {
  const listed = async (who) => (await weir.sources.list(who)).map(({ name, tables, rows }) => [name, tables, rows]);
  expect(await listed(ACME)).toContainEqual(["hiring", 5, 1]);
  expect(await listed(STRANGER)).toEqual([["geo", 1, 1]]);
  const missing = (name) => ({ code: "not_found", message: `No source is named "${name}". Did you mean "geo"?` });
  expect(await outcomeOf(weir.sources.show("hiring", STRANGER))).toEqual(missing("hiring"));
  expect(await outcomeOf(weir.sources.show("hirin", STRANGER))).toEqual(missing("hirin"));
  const search = weir.sources.search({ query: "jobs", sources: ["hiring"] }, STRANGER);
  expect(await outcomeOf(search)).toEqual(missing("hiring"));
});

it.each(["salary", "Zanzibar", "Zelda", "invoices", "well paid"])("finds %s for staff alone", async (query) => {
  expect(await searchAll(query, STAFF)).not.toEqual([]);
  expect(await searchAll(query, ACME)).toEqual([]);
});

it("finds what may be read", async () => {
  expect(await weir.sources.search({ query: "applicants", limit: 1 }, ACME)).toMatchObject([{ table: "applicants" }]);
  expect(await searchAll("applicants", STRANGER)).toEqual([]);
});

it("shows a step only the sources that its agent declared", async () => {
  const plan = { steps: { look: { agent: "browser" } }, outputs: { seen: { from: "look.seen" } } };
  const { outputs } = await (await weir.sessions.create()).run({ plan });
  expect(outputs.seen).toEqual([["geo"], ["geo"], "not_found"]);
});

it("keeps no sample of values that have an audience", async () => {
  const labels = { audience: ["staff"] };
  const shown = async () => JSON.stringify(await weir.sources.show("labelled"));
  await weir.sources.add({ name: "labelled", url, tables: { applicants: { columns: { city: { labels } } } } });
  expect(await shown()).not.toMatch(/Zanzibar/);
  expect(await shown()).toMatch(/Physicist/);
  await weir.sources.edit({ name: "labelled", labels });
  expect(await shown()).not.toMatch(/Physicist/);
  await weir.sources.remove("labelled");
});

it("hides a sensitive column from every principal that no rule names as its reader", async () => {
  const columnsFor = async (who) => (await weir.query({ sql: "FROM pay.applicants" }, who)).columns;
  await weir.sources.add({ name: "pay", url, sensitive: ["salary"] });
  expect(await columnsFor(STAFF)).not.toContain("salary");
  expect(await columnsFor({})).toContain("salary");
  await weir.sources.add({ name: "pay", url, access: [{ columns: ["salary"], only: { users: ["sam"] } }] });
  expect(await columnsFor(STAFF)).toContain("salary");
  expect(await columnsFor(ACME)).not.toContain("salary");
  await weir.sources.remove("pay");
});

it("drops the meanings that codes took from a hidden column", async () => {
  const cases = sqliteFile(`
    CREATE TABLE ailments (code TEXT PRIMARY KEY, name TEXT);
    CREATE TABLE cases (id INTEGER PRIMARY KEY, ailment TEXT REFERENCES ailments (code));
    INSERT INTO ailments VALUES ('G', 'Green fever');
    INSERT INTO cases VALUES (1, 'G');`);
  await weir.sources.add({ name: "clinic", url: cases, access: [{ columns: ["name"], only: { groups: ["staff"] } }] });
  expect(JSON.stringify(await weir.sources.show({ name: "clinic", table: "cases" }, STAFF))).toMatch(/Green fever/);
  expect(JSON.stringify(await weir.sources.show("clinic", ACME))).not.toMatch(/Green fever/);
});

it.each([
  [{ table: "aplicants", only: {} }, /no table "aplicants". Did you mean "applicants"/],
  [{ table: "applicants", columns: ["salry"], only: {} }, /no column "salry". Did you mean "salary"/],
  [{ rows: { employer: "attributes.employer" } }, /"applicants" has no column "employer"/],
  [{ table: "applicants", rows: { job_id: { in: "job.id" } } }, /Did you mean "jobs.id"/],
  [{ table: "jobs", rows: { employer: "acme" } }, /attributes.NAME/],
  [{ table: "jobs" }, /either "only"/],
  [{ table: "jobs", rows: {} }, /either "only"/],
])("refuses the rule %j", async (rule, message) => {
  await expect(weir.sources.add({ name: "hiring", url, access: [rule] })).rejects.toThrow(message);
});

it("takes no rules from an edit, which needs a lower role", async () => {
  await expect(weir.request(dataEdit, { name: "hiring", access: [] })).rejects.toThrow(/access/);
});

it("hides a table whose row rule cannot be applied", async () => {
  const path = sqliteFile("CREATE TABLE a (id INT, owner TEXT); CREATE TABLE b (id INT); CREATE TABLE c (id INT)");
  const access = [
    { table: "a", rows: { owner: "user" } },
    { table: "b", rows: { id: { in: "a.id" } } },
    { table: "c", rows: { id: { in: "c.id" } } },
  ];
  const seen = async () => (await weir.sources.show("drift", ACME)).tables.map(({ name }) => name);
  await weir.sources.add({ name: "drift", url: path, access });
  expect(await seen()).toEqual(["a", "b"]);
  sqliteFile("ALTER TABLE a RENAME COLUMN owner TO keeper", path);
  const { sources } = await weir.sources.sync({ sources: ["drift"] });
  expect(sources[0].warnings).toEqual([expect.stringContaining('rule 1: The table "a" has no column "owner"')]);
  expect(await seen()).toEqual([]);
});
