import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Weir } from "weir";
import { parse } from "yaml";
import * as agents from "../../examples/yourjourney/agents/index.ts";
import demo from "../../examples/yourjourney/demo.json" with { type: "json" };
import { derive } from "../../examples/yourjourney/derive.ts";
import { generate } from "../../examples/yourjourney/generate.ts";
import { realEmbedder } from "../support/embedder.ts";
import { testServer } from "../support/servers.ts";
import { sharedData } from "../support/shared-data.ts";
import { rowModel, rowsIn } from "./scripted.ts";
import { Stores } from "./stores.ts";

const BAY_AREA = [
  "San Francisco",
  "Oakland",
  "San Jose",
  "Berkeley",
  "Palo Alto",
  "Mountain View",
  "Sunnyvale",
  "Fremont",
];
const FIND = `FIND: ${JSON.stringify({ from: "jobs", where: { title: "data scientist", location: "SF bay area" }, related: { title: 2 } })}`;
const settings = parse(
  readFileSync(fileURLToPath(new URL("../../examples/yourjourney/weir.yaml", import.meta.url)), "utf8"),
);
const [postgres, mongodb, neo4j] = [
  await testServer("postgres"),
  await testServer("mongodb"),
  await testServer("neo4j"),
];
const embedder = await realEmbedder();
const publicData = sharedData("jobs");
const stores = new Stores();
const folder = join(stores.folder, "example");

beforeAll(() => generate({ folder }));
afterAll(() => stores.close());

async function open(root, options = {}) {
  const weir = await stores.weir({ agents: Object.values(agents), ...options });
  const { failed } = await weir.sources.apply(
    settings.sources.map((source) => ({ ...source, url: join(root, source.url) })),
  );
  expect(failed).toEqual([]);
  return weir;
}

async function matches(weir, request, plan?) {
  const session = await weir.sessions.create({});
  const run = await (plan ? session.run({ plan, input: { request } }) : session.ask({ request }));
  expect(run.error).toBeUndefined();
  expect(Object.values((plan ?? run.plan).steps).map(({ agent }) => agent)).toEqual([
    "profiler",
    "job-matcher",
    "presenter",
  ]);
  const listed = [...run.outputs.text.matchAll(/^ {2}(.+?) {2,}.+? {2,}(.+?), (\w\w) /gm)];
  expect(listed.length).toBeGreaterThan(2);
  const unique = (group) => [...new Set(listed.map((line) => line[group]))];
  return { titles: unique(1), cities: unique(2), states: unique(3) };
}

async function expectRunningExample(weir, plan?) {
  const { titles, cities } = await matches(weir, demo.request, plan);
  expect(titles[0]).toBe("Data Scientist");
  expect(titles.length).toBeGreaterThan(1);
  expect(cities.length).toBeGreaterThan(1);
  expect(BAY_AREA).toEqual(expect.arrayContaining(cities));
}

describe("YourJourney, with no model of any kind", () => {
  let weir: Weir;
  beforeAll(async () => {
    weir = await open(folder);
  });

  it("generates the same data each time", async () => {
    await generate({ folder: join(stores.folder, "again") });
    expect(readFileSync(join(stores.folder, "again/data/hr/jobs.csv"), "utf8")).toBe(
      readFileSync(join(folder, "data/hr/jobs.csv"), "utf8"),
    );
  });

  it("answers the running example", () => expectRunningExample(weir));

  it.each([
    ["nurse jobs around Boston", /Nurse/, "MA"],
    ["I want a software developer job in the Seattle area", /Software|Developer|DevOps/, "WA"],
    ["teacher positions in Texas", /Teacher/, "TX"],
  ])("answers %s", async (request, title, state) => {
    const { titles, states } = await matches(weir, request);
    expect(titles.filter((found) => !title.test(found))).toEqual([]);
    expect(states).toEqual([state]);
  });

  it.each([
    ["nurse jobs not far from Boston", "far"],
    ["nurse jobs in Atlantis", '"Atlantis"'],
  ])("does not guess at %s", async (request, word) => {
    const failure = await (await weir.sessions.create({})).ask({ request }).then(
      ({ error }) => error,
      (error) => error,
    );
    expect(failure.message).toContain(word);
  });

  it("answers questions about its data", async () => {
    const session = await weir.sessions.create({});
    const ask = async (request) => (await session.ask({ request })).outputs.table.rows;
    const positions = await ask("What data scientist positions does Google have in Mountain view?");
    expect(positions.length).toBeGreaterThan(0);
    for (const row of positions)
      expect(row).toEqual(expect.arrayContaining(["Data Scientist", "Google", "Mountain View"]));
    expect((await ask("I want to be a data scientist... what are the required skills?")).flat()).toEqual(
      expect.arrayContaining(["Python", "statistics"]),
    );
  });
});

it("weighs a question that no calculation settles from the rows that bear on it", async () => {
  const model = rowModel(
    (row, { schema }) => schema.properties[1].enum[/Google|IBM|Microsoft|Walmart/.test(row) ? 0 : 1],
    ({ schema }) => {
      if (!schema) return "JUDGE: jobs";
      return {
        value: schema.properties.subject
          ? { subject: "large corporations", column: "company" }
          : { answer: "They do.", rows: [1] },
      };
    },
  );
  const { rows } = await (await open(folder, { models: [model] })).query({
    question: "Do large corporations require extensive sales experience?",
  });
  expect(rows).toEqual([["They do.", expect.stringMatching(/^hr\.jobs id \d+$/)]]);
  const evidence = model.requests.flatMap(rowsIn).filter((row) => row.includes("jobs.description"));
  expect(evidence.filter((row) => row.includes("sales experience"))).toHaveLength(24);
});

it.skipIf(!embedder)("tells by meaning which column an unknown name is about", async () => {
  const model = rowModel(undefined, () => FIND);
  const weir = await stores.weir({ models: [model], embedding: true });
  await weir.sources.apply(
    settings.sources.slice(0, 2).map((source) => ({ ...source, url: join(folder, source.url) })),
  );
  expect((await weir.explain({ question: demo.request })).text).toContain("List every city that");
  expect(model.requests).toHaveLength(1);
});

describe.skipIf(!publicData)("YourJourney, with its graph and places derived from public data", () => {
  it("answers other titles and regions", async () => {
    const derived = join(stores.folder, "derived");
    cpSync(folder, derived, { recursive: true });
    await derive({ folder: derived, from: publicData });
    const weir = await open(derived);
    const { titles, cities, states } = await matches(weir, "nurse jobs around Boston");
    expect([titles.every((title) => title.includes("Nurse")), cities.length > 1, states]).toEqual([true, true, ["MA"]]);
    // Neither of these phrases is in the generated data.
    expect(await matches(weir, "tax accountant jobs in Cook County")).toMatchObject({
      titles: expect.arrayContaining(["Accountant"]),
      states: ["IL"],
    });
    await expectRunningExample(weir);
  });
});

describe.skipIf(!postgres || !mongodb || !neo4j)("YourJourney on PostgreSQL, MongoDB and Neo4j", () => {
  it("asks a model for the cities, until a table of places is registered", async () => {
    const files = await open(folder);
    const records = async (table) => {
      const { columns, rows } = await files.query({ sql: `FROM ${table}` });
      return rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]])));
    };
    const model = rowModel(undefined, ({ schema }) => {
      if (!schema) return FIND;
      if (schema.properties.rows) return { value: { rows: BAY_AREA.map((city) => ({ city })) } };
      return {
        value: schema.properties.column
          ? { column: "city" }
          : { value: { title: "data scientist", location: "SF bay area" } },
      };
    });
    const weir = await stores.weir({ agents: Object.values(agents), models: [model] });
    const [hr, , , places] = settings.sources;
    const link = (suffix) =>
      `MERGE (a:Title${suffix} {name: row.source}) MERGE (b:Occupation${suffix} {name: row.target}) MERGE (a)-[:IN${suffix}]->(b)`;
    await weir.sources.add({
      ...hr,
      url: await stores.postgres(postgres, { jobs: await records("hr.jobs"), skills: await records("hr.skills") }),
    });
    await weir.sources.add({
      name: "profiles",
      url: await stores.mongodb(mongodb, {
        profiles: await records("(SELECT current_title, strengths FROM profiles)"),
      }),
    });
    await weir.sources.add({ name: "titles", ...(await stores.neo4j(neo4j, link, await records("titles"))).spec });

    const { plan: wiring } = await files.plan({ request: demo.request });
    await expectRunningExample(weir, wiring);
    const { plan, provenance } = await weir.query({ question: demo.request });
    expect(plan.text).toMatch(
      /fetch hr \(postgres\)[\s\S]*expand 2 hops in titles \(neo4j\)[\s\S]*q2nl model: "List every city/,
    );
    expect(provenance.resolved).toContainEqual({
      phrase: "SF bay area",
      values: expect.arrayContaining(BAY_AREA),
      via: "model",
      fromModel: true,
    });

    await weir.sources.add({ ...places, url: join(folder, places.url) });
    const asked = model.requests.length;
    await expectRunningExample(weir, wiring);
    const { text } = await weir.explain({ question: demo.request });
    expect(text).toMatch(/"SF bay area": look it up in places\.places\.region\n {2}not "ask model"/);
    expect(model.requests.slice(asked).filter(({ schema }) => schema?.properties.rows)).toEqual([]);
  });
});
