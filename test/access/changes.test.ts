import { writeFileSync } from "node:fs";
import { PrincipalSchema } from "@weir/core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { defineAgent, type Weir, z } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { fileOf, sqliteFile } from "../sources/support.ts";
import { by, outcomeOf } from "./hiring.ts";

const NURSE = by("nia", ["nurses"]);
const DOCTOR = by("dov", ["doctors"]);
const inRole = (role) => ({ principal: PrincipalSchema.parse({ user: role, roles: [role] }) });
const [DEVELOPER, ADMIN] = [inRole("developer"), inRole("admin")];
const only = { groups: ["doctors"] };
const CLINIC = `
  CREATE TABLE patients (name TEXT, diagnosis TEXT); INSERT INTO patients VALUES ('Ida', 'gout');
  CREATE TABLE scans (finding TEXT, ward TEXT); INSERT INTO scans VALUES ('gout', 'east');
  CREATE TABLE rooms (floor INTEGER); INSERT INTO rooms VALUES (2);`;

let calls = 0;
const reader = defineAgent({
  name: "reader",
  inputs: {},
  outputs: { rows: z.json() },
  properties: { cacheMs: 600_000 },
  async process(_inputs, ctx) {
    calls++;
    return { rows: (await ctx.query({ sql: "FROM cached.patients" })).rows };
  },
});
const stores = new Stores();
let weir: Weir;
beforeAll(async () => {
  weir = await stores.weir({ agents: [reader] });
}, 120_000);
afterAll(() => stores.close());

let count = 0;
async function clinic(settings) {
  const [name, url] = [`clinic${count++}`, sqliteFile(CLINIC)];
  await weir.sources.add({ name, url, ...settings });
  return {
    name,
    url,
    async migrate(statements, who = {}) {
      sqliteFile(statements, url);
      return (await weir.sources.sync({ sources: [name] }, who)).sources[0];
    },
    /** All that someone can read of it. */
    async readBy(who) {
      const view = await weir.sources.show(name, who);
      const answers = view.tables.map((table) => weir.query({ sql: `FROM ${name}.${table.name}` }, who));
      return JSON.stringify([view.tables, (await Promise.all(answers)).map(({ rows }) => rows)]);
    },
  };
}

describe("a change of names", () => {
  const hideScans = { table: "scans", only };
  const hideDiagnosis = { table: "patients", columns: ["diagnosis"], only };
  const RENAME = "ALTER TABLE patients RENAME diagnosis TO illness";
  const byRules = { access: [hideScans, hideDiagnosis] };

  it.each([
    ["a column under a rule", byRules, [RENAME]],
    ["a sensitive column", { access: [hideScans], sensitive: ["diag*"] }, [RENAME]],
    [
      "a marked column",
      { access: [hideScans], tables: { patients: { columns: { diagnosis: { sensitive: true } } } } },
      [RENAME],
    ],
    ["a table under a rule", byRules, ["ALTER TABLE scans RENAME TO images"]],
    ["the table of a column under a rule", byRules, ["ALTER TABLE patients RENAME TO guests"]],
    [
      "a table under a row rule",
      { access: [hideDiagnosis, { table: "scans", rows: { ward: "user" } }] },
      ["ALTER TABLE scans RENAME TO images"],
    ],
    ["an excluded table", { access: [hideDiagnosis], exclude: ["scans"] }, ["ALTER TABLE scans RENAME TO images"]],
    [
      "a table that is rotated",
      byRules,
      ["ALTER TABLE scans RENAME TO scans_old; CREATE TABLE scans (finding TEXT, ward TEXT)"],
    ],
    ["a column that is renamed twice", byRules, [RENAME, "ALTER TABLE patients RENAME illness TO trouble"]],
    [
      "a column that comes back later",
      byRules,
      ["ALTER TABLE patients DROP diagnosis", "ALTER TABLE rooms ADD note TEXT DEFAULT 'gout'"],
    ],
  ])("does not uncover %s", async (_what, settings, migrations) => {
    const source = await clinic(settings);
    for (const statements of migrations) await source.migrate(statements);
    expect(await source.readBy(NURSE)).not.toMatch(/gout/);
    expect(await source.readBy(NURSE)).toMatch(/floor/);
    expect((await source.migrate("SELECT 1")).warnings.join()).toMatch(/weir sources release/);
  });

  it("samples nothing that it withholds, and holds through the same settings being applied again", async () => {
    const settings = { access: [hideScans], sensitive: ["diag*"] };
    const source = await clinic(settings);
    await source.migrate(RENAME);
    await weir.sources.add({ name: source.name, url: source.url, ...settings });
    expect(await source.readBy(NURSE)).not.toMatch(/gout/);
    expect(JSON.stringify(await weir.sources.show({ name: source.name, table: "patients" }))).not.toMatch(/gout/);
    await weir.sources.release(source.name);
    expect(await source.readBy(NURSE)).toMatch(/gout/);
  });

  it("ends when an admin moves the rule to the new name", async () => {
    const { name, url, migrate, readBy } = await clinic(byRules);
    await migrate(RENAME);
    expect(await readBy(DOCTOR)).not.toMatch(/illness/);
    await weir.sources.add({ name, url, access: [hideScans, { ...hideDiagnosis, columns: ["illness"] }] });
    expect(await readBy(DOCTOR)).toMatch(/illness/);
    expect(await readBy(NURSE)).not.toMatch(/illness/);
  });

  it("withholds nothing where no protection is lost", async () => {
    const source = await clinic({ access: [{ table: "scans*", only }], sensitive: ["diagnosis"] });
    const { warnings } = await source.migrate(
      "ALTER TABLE scans RENAME TO scans_2; ALTER TABLE patients RENAME TO guests; ALTER TABLE rooms RENAME floor TO level",
    );
    expect(warnings).toEqual([]);
    expect(await source.readBy(NURSE)).toMatch(/Ida.*\[\[2\]\]/);
  });
});

describe("a developer", () => {
  const settings = {
    access: [{ table: "scans", only }],
    sensitive: ["diagnosis"],
    tables: { ROOMS: { columns: { floor: { sensitive: true } } }, patients: { labels: { audience: ["*"] } } },
  };

  it.each([
    [{ sensitive: [] }],
    [{ tables: { patients: { columns: { diagnosis: { sensitive: false } } } } }],
    [{ tables: { patients: { labels: { audience: ["nurses"] } } } }],
  ])("may not make the edit %j, and an admin may", async (edit) => {
    const { name } = await clinic(settings);
    await expect(weir.sources.edit({ name, ...edit }, DEVELOPER)).rejects.toMatchObject({ code: "forbidden" });
    await weir.sources.edit({ name, ...edit }, ADMIN);
  });

  it("may not shadow a mark with another spelling of its table, and may add one", async () => {
    const { name, readBy } = await clinic({ tables: { SCANS: { columns: { finding: { sensitive: true } } } } });
    const shadow = { name, tables: { scans: { description: "Pictures" } } };
    await weir.sources.edit(shadow, DEVELOPER);
    const [scans] = (await weir.sources.show({ name, table: "scans" })).tables;
    expect(scans).toMatchObject({ description: "Pictures" });
    expect(scans.columns).toContainEqual(expect.objectContaining({ name: "finding", sensitive: true }));
    await weir.sources.edit({ name, sensitive: ["diagnosis"] }, DEVELOPER);
    expect(await readBy(NURSE)).not.toMatch(/gout/);
  });

  it("learns nothing hidden from an error or a report", async () => {
    const { name, migrate } = await clinic({ access: [{ table: "scans", only }], sensitive: ["diagnosis"] });
    await weir.sources.add({ name: "vault", url: sqliteFile(CLINIC), access: [{ only }] });
    const said = [
      await migrate(
        "ALTER TABLE scans ADD tumour TEXT; ALTER TABLE patients RENAME diagnosis TO illness; INSERT INTO rooms VALUES (3)",
        DEVELOPER,
      ),
      await outcomeOf(weir.sources.edit({ name, tables: { scanz: {} } }, DEVELOPER)),
      await outcomeOf(weir.sources.edit({ name, tables: { patients: { columns: { ilness: {} } } } }, DEVELOPER)),
      await outcomeOf(weir.sources.teach({ source: name, word: "x", means: { table: "scanz" } }, DEVELOPER)),
      await outcomeOf(weir.sources.sync({ sources: ["vaul"] }, DEVELOPER)),
      await outcomeOf(weir.sources.record({ question: "x", uses: [{ source: "vaul", table: "t" }] }, DEVELOPER)),
      await outcomeOf(weir.saveQuery({ name: "q", description: "x", sql: `FROM ${name}.scanz` }, DEVELOPER)),
    ];
    expect(said[0].changes).toEqual([{ change: "data", table: "rooms", detail: "1 -> 2 rows" }]);
    expect(said.slice(1).map(({ code }) => code)).toEqual(Array(6).fill("not_found"));
    expect(JSON.stringify(said)).not.toMatch(/scans|tumour|diagnosis|illness|vault/);
    await weir.saveQuery({ name: "floors", description: "Lists floors", sql: `FROM ${name}.rooms` }, DEVELOPER);
  });

  it("is not shown the line of a broken file", async () => {
    const url = fileOf("pay.jsonl", '{"name":"Ida","pin":1}\n');
    await weir.sources.add({ name: "pay", url, sensitive: ["pin"] });
    writeFileSync(url, '{"name":"Ida","pin":Q}\n');
    const { failed } = await weir.sources.sync({ sources: ["pay"] }, DEVELOPER);
    expect(failed).toMatchObject([
      { error: { code: "bad_file", message: expect.stringMatching(/admin can see why/) } },
    ]);
  });

  it("replaces only the terms that the developer can see", async () => {
    const { name } = await clinic({ ...settings, terms: [{ term: "eastern", table: "scans", sql: "ward = 'east'" }] });
    await weir.sources.edit({ name, terms: [{ term: "guest", table: "patients" }] }, DEVELOPER);
    expect((await weir.sources.show(name)).terms.map(({ term }) => term)).toEqual(["guest", "eastern"]);
  });
});

it("serves no cached result after a change of a rule, a mark or the source", async () => {
  const url = sqliteFile(CLINIC);
  const plan = { steps: { read: { agent: "reader" } }, outputs: { rows: { from: "read.rows" } } };
  const run = async () => (await (await weir.sessions.create(NURSE)).run({ plan })).outputs?.rows;
  await weir.sources.add({ name: "cached", url });
  expect([await run(), await run(), calls]).toEqual([[["Ida", "gout"]], [["Ida", "gout"]], 1]);
  await weir.sources.edit({ name: "cached", sensitive: ["diagnosis"] });
  expect(await run()).toEqual([["Ida"]]);
  await weir.sources.add({ name: "cached", url, access: [{ table: "patients", rows: { name: "user" } }] });
  expect(await run()).toEqual([]);
  await weir.sources.remove("cached");
  expect(await run()).toBeUndefined();
});
