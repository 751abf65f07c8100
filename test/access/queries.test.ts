import { scriptedModel } from "@weir/models";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Weir } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { testServer } from "../support/servers.ts";
import { ACME, by, GLOBEX, HIRING, NOT_FOR_ACME, outcomeOf, RULES, STAFF, STRANGER } from "./hiring.ts";

const servers = {
  postgres: await testServer("postgres"),
  mariadb: await testServer("mariadb"),
  mongodb: await testServer("mongodb"),
};
const neo4j = await testServer("neo4j");
const kinds = ["sqlite", "files", ...Object.keys(servers).filter((name) => servers[name])];
const stores = new Stores();
const prompts = [];
let reply = "";
let weir: Weir;
let offline: Weir;

beforeAll(async () => {
  const replies = ({ messages }) => {
    prompts.push(...messages.map(({ content }) => content));
    return reply;
  };
  weir = await stores.weir({ models: [scriptedModel({ replies })] });
  offline = await stores.weir();
  for (const name of kinds) {
    const url = await (servers[name] ? stores[name](servers[name], HIRING) : stores[name](HIRING));
    for (const { sources } of [weir, offline]) await sources.add({ name, url, access: RULES, exclude: ["audit_log"] });
  }
  await weir.sources.add({ name: "geo", url: stores.files({ cities: [{ city: "Oslo", country: "Norway" }] }) });
}, 240_000);
afterAll(() => stores.close());

/** A question that only a model can take, and the query that it writes. */
function written(sql, source, who) {
  reply = sql;
  return weir.query({ question: "Whom would a sensible recruiter fancy?", sources: [source] }, who);
}

describe.each(kinds)("on %s", (source) => {
  const ask = (request, who = ACME) => weir.query({ ...request, sources: [source] }, who);
  const rowsOf = async (sql, who = ACME) => (await ask({ sql }, who)).rows;
  const NAMES = "SELECT name FROM applicants ORDER BY id";

  it("gives each employer its own applicants, and staff and the program all of them", async () => {
    const [acme, globex, staff] = await Promise.all([ACME, GLOBEX, STAFF].map((who) => rowsOf(NAMES, who)));
    expect(acme.flat()).toEqual(["Ada", "Bo", "Cy"]);
    expect(globex.flat()).toEqual(["Zelda", "Yuri"]);
    expect(staff).toHaveLength(5);
    expect((await ask({ sql: NAMES }, {})).rows).toEqual(staff);
    expect(await rowsOf("SELECT body FROM notes", GLOBEX)).toEqual([["Hire Zelda"]]);
    await expect(rowsOf(NAMES, STRANGER)).rejects.toMatchObject({ code: "not_found" });
  });

  it.each([
    [undefined, 0],
    [null, 0],
    [[], 0],
    ["x' OR '1'='1", 0],
    [{ $ne: "" }, 0],
    [["acme", "globex"], 5],
  ])("gives the employer %j %i rows", async (employer, count) => {
    const who = by("max", ["employers"], employer === undefined ? {} : { employer });
    expect(await rowsOf("SELECT count(*) FROM applicants", who)).toEqual([[count]]);
  });

  it.each([
    ["SELECT city, count(*) FROM applicants GROUP BY city ORDER BY city", "Lima,1,Oslo,2"],
    ["SELECT name FROM applicants ORDER BY id DESC LIMIT 1", "Cy"],
    ["SELECT count(*) FROM applicants WHERE job_id = 3 OR id > 0", "3"],
    ["SELECT count(*) FROM applicants a JOIN jobs j ON j.id = a.job_id", "3"],
    ["SELECT count(b.id) FROM applicants a LEFT JOIN applicants b ON a.city = b.city", "5"],
    ["SELECT count(*) FROM notes n FULL JOIN jobs j ON j.id = n.id", "2"],
    ["SELECT (SELECT max(id) FROM applicants), (SELECT count(*) FROM jobs)", "3,2"],
    ["WITH jobs AS (SELECT 3 AS id) SELECT count(*) FROM applicants WHERE job_id IN (FROM jobs)", "0"],
    ["SELECT name FROM applicants UNION SELECT title FROM jobs ORDER BY 1", "Ada,Bo,Cy,Painter,Welder"],
    ["SELECT count(*) FROM applicants WHERE CASE WHEN id > 3 THEN CAST(name AS INT) ELSE 1 END = 1", "3"],
  ])("answers from an employer's rows alone: %s", async (sql, cells) => {
    expect((await rowsOf(sql)).flat().join()).toBe(cells);
  });

  it("computes nothing from someone else's row, where an overflow would give it away", async () => {
    // A long list makes the rule the costlier condition, which an engine would test last.
    const who = by("max", ["employers"], { employer: ["acme", ..."bcdefgh"] });
    expect(await rowsOf("SELECT count(*) FROM jobs WHERE id * 4000000000000000000 > 0", who)).toEqual([[2]]);
  });

  it("leaves a hidden column out of whatever reads whole rows", async () => {
    for (const sql of ["SELECT * FROM applicants", "SELECT a FROM applicants a", "SELECT COLUMNS(*) FROM applicants"]) {
      const answer = await ask({ sql });
      expect(answer.rows).toHaveLength(3);
      expect(JSON.stringify(answer)).not.toMatch(NOT_FOR_ACME);
    }
    expect(await rowsOf("SELECT max(salary) FROM applicants", STAFF)).toEqual([[95000]]);
  });

  it("knows nothing of what is hidden, not even for a hint", async () => {
    await expect(rowsOf("SELECT id FROM applicants WHERE salary > 0")).rejects.toMatchObject({ code: "bad_query" });
    await expect(rowsOf("FROM invoices")).rejects.toMatchObject({ code: "not_found" });
    for (const request of [
      { sql: "SELECT salry FROM applicants" },
      { sql: "FROM invoicez" },
      { criteria: { from: "applicants", select: ["salry"] } },
      { criteria: { from: "applicants", where: { city: "Zanzibr" } } },
    ])
      expect(JSON.stringify(await outcomeOf(ask(request)))).not.toMatch(NOT_FOR_ACME);
  });

  it("holds for criteria, resolved values, graphs and retrieval", async () => {
    const criteria = { from: "applicants", where: { city: "oslo" }, select: ["name"] };
    expect((await ask({ criteria })).rows.flat().sort()).toEqual(["Ada", "Cy"]);
    const resolve = { steps: [{ resolve: "zanzibar", table: "applicants", column: "city" }] };
    expect([(await ask(resolve)).rows, (await ask(resolve, GLOBEX)).rows]).toEqual([[], [["Zanzibar"]]]);
    const reached = await ask({ steps: [{ sql: "SELECT name FROM applicants WHERE id = 1" }, { expand: source }] });
    expect(reached.rows.map(([name]) => name)).toEqual(["Ada", "Bo"]);
    const found = await ask({ steps: [{ sql: "SELECT name, essay FROM applicants" }, { retrieve: "welded" }] });
    expect(found.rows.map(([name]) => name)).toEqual(["Ada"]);
  });

  it("holds across sources", async () => {
    const sql = `SELECT name FROM ${source}.applicants JOIN geo.cities USING (city) WHERE country = 'Norway'`;
    expect((await weir.query({ sql }, GLOBEX)).rows).toEqual([["Yuri"]]);
  });

  it("holds for a grounded question", async () => {
    const request = { question: "How many applicants are in Oslo?", sources: [source] };
    expect([(await offline.query(request, ACME)).rows, (await offline.query(request, GLOBEX)).rows]).toEqual([
      [[2]],
      [[1]],
    ]);
  });

  it("holds for a query that a model wrote, and keeps the rest out of its prompts", async () => {
    prompts.length = 0;
    const all = await written(
      "SELECT * FROM applicants WHERE city = 'oslo' OR id IN (SELECT id FROM jobs)",
      source,
      ACME,
    );
    expect(all.rows).toHaveLength(3);
    const unheld = await outcomeOf(written("SELECT name FROM applicants WHERE city = 'Zanzi'", source, ACME));
    expect(unheld.code).toBe("ambiguous_question");
    expect(prompts.join()).toMatch(/applicants/);
    expect(JSON.stringify([all, unheld, prompts])).not.toMatch(NOT_FOR_ACME);
    await expect(written("SELECT salary FROM applicants", source, ACME)).rejects.toThrow(/"salary" not found/);
  });

  it("lets no one read an excluded table", async () => {
    await expect(ask({ sql: "FROM audit_log" }, {})).rejects.toMatchObject({ code: "not_found" });
    // These name the table where only an engine's own parser sees a table.
    for (const sql of [
      "SELECT id AS audit_log FROM jobs WHERE (1, 'Shredded') IN audit_log",
      'SELECT id AS "table", title AS audit_log FROM jobs UNION ALL TABLE audit_log',
    ])
      await expect(written(sql, source, {})).rejects.toThrow(/No table is named|wrote no query/);
  });
});

it("suggests no value that has an audience", async () => {
  await weir.sources.add({ name: "labelled", url: stores.sqlite(HIRING), labels: { audience: ["staff"] } });
  const unheld = await outcomeOf(written("SELECT name FROM applicants WHERE city = 'Zanzi'", "labelled", {}));
  expect(unheld).toEqual({ code: "ambiguous_question", message: expect.not.stringMatching(/Zanzibar/) });
});

it("runs a saved query with the rights of whoever calls it", async () => {
  await weir.saveQuery({ name: "names", description: "Lists applicants", sql: "SELECT name FROM sqlite.applicants" });
  const session = await weir.sessions.create(GLOBEX);
  const plan = { steps: { list: { agent: "names" } }, outputs: { table: { from: "list.table" } } };
  expect((await session.run({ plan })).outputs.table.rows).toEqual([["Zelda"], ["Yuri"]]);
});

it("follows a change of the rules at once", async () => {
  const url = stores.sqlite({ jobs: HIRING.jobs });
  const count = async () => (await weir.query({ sql: "SELECT count(*) FROM board.jobs" }, ACME)).rows[0][0];
  await weir.sources.add({ name: "board", url });
  expect(await count()).toBe(3);
  await weir.sources.add({ name: "board", url, access: [{ rows: { employer: "attributes.employer" } }] });
  expect(await count()).toBe(2);
  await weir.sources.add({ name: "board", url, description: "The rules stay" });
  expect(await count()).toBe(2);
  await weir.sources.add({ name: "board", url, access: [] });
  expect(await count()).toBe(3);
});

it.skipIf(!servers.mongodb)("hides a field together with the field that may hold it", async () => {
  const people = [
    { name: "Ada", pay: { base: 51000, currency: "NOK" } },
    { name: "Bo", pay: "unknown" },
  ];
  const access = [{ columns: ["pay.base"], only: { groups: ["staff"] } }];
  await weir.sources.add({ name: "nested", url: await stores.mongodb(servers.mongodb, { people }), access });
  const { columns, rows } = await weir.query({ sql: "SELECT * EXCLUDE (_id) FROM nested.people" }, ACME);
  expect(columns.toSorted()).toEqual(["name", "pay.currency"]);
  expect(JSON.stringify(rows)).not.toMatch(NOT_FOR_ACME);
});

it.skipIf(!neo4j)("restricts the nodes of a graph database, and follows no relation to them", async () => {
  const create = (end) => `MERGE (b:Board${end} {name: 'Board'}) CREATE (b)-[:LISTS${end}]->(n:Job${end}) SET n = row`;
  const { suffix, spec } = await stores.neo4j(neo4j, create, HIRING.jobs);
  const access = [{ table: "Job*", rows: { employer: "attributes.employer" } }];
  await weir.sources.add({ name: "graph", ...spec, access });
  expect((await written(`SELECT title FROM Job${suffix}`, "graph", GLOBEX)).rows).toEqual([["Physicist"]]);
  const steps = [{ sql: `SELECT name FROM graph.Board${suffix}` }, { expand: "graph" }];
  expect((await weir.query({ steps })).rows).toHaveLength(4);
  expect(JSON.stringify(await outcomeOf(weir.query({ steps }, ACME)))).not.toMatch(NOT_FOR_ACME);
});
