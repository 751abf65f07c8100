import { scriptedModel } from "@weir/models";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Weir } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { testServer } from "../support/servers.ts";

const ships = [
  { name: "Aurora", port: "Oslo", crew: 12, launched: "2019-03-01" },
  { name: "Boreas", port: "Oslo", crew: 30, launched: "2020-12-31" },
  { name: "Cirrus (II)", port: "Lima", crew: 6, launched: "2020-01-01" },
  { name: "Delta", port: null, crew: null, launched: "2021-06-15" },
  { name: "Eos", port: "Oslo", crew: 24, launched: "2018-02-02" },
];
const servers = {
  postgres: await testServer("postgres"),
  mariadb: await testServer("mariadb"),
  mongodb: await testServer("mongodb"),
  neo4j: await testServer("neo4j"),
};
const stores = new Stores();
let reply = "";
let label = "";
let weir: Weir;
let withModel: Weir;

beforeAll(async () => {
  weir = await stores.weir();
  withModel = await stores.weir({ models: [scriptedModel({ replies: () => reply })] });
  // Too small a sample to hold every value, so that each source is asked for them.
  const add = async (name, spec) =>
    Promise.all([weir, withModel].map(({ sources }) => sources.add({ name, load: { sampleRows: 4 }, ...spec })));
  await add("sqlite", { url: stores.sqlite({ ships }) });
  await add("files", { url: stores.files({ ships }) });
  if (servers.postgres) await add("postgres", { url: await stores.postgres(servers.postgres, { ships }) });
  if (servers.mariadb) await add("mariadb", { url: await stores.mariadb(servers.mariadb, { ships }) });
  if (servers.mongodb) {
    const dated = ships.map((ship) => ({ ...ship, launched: new Date(ship.launched) }));
    await add("mongodb", { url: await stores.mongodb(servers.mongodb, { ships: dated }) });
  }
  if (servers.neo4j) {
    const create = (suffix) => `CREATE (n:Ships${suffix}) SET n = row, n.launched = date(row.launched)`;
    const { suffix, spec } = await stores.neo4j(servers.neo4j, create, ships);
    label = `Ships${suffix}`;
    await add("neo4j", spec);
  }
});
afterAll(() => stores.close());

describe.each(["sqlite", "files", ...Object.keys(servers).filter((name) => servers[name])])("on %s", (source) => {
  const rowsOf = async (question) => {
    const named = source === "neo4j" ? question.replaceAll("ships", label) : question;
    return (await weir.query({ question: named, sources: [source] })).rows;
  };

  it.each([
    ["How many ships are in oslo?", [[3]]],
    ["How many ships have a port other than Oslo?", [[1]]],
    ["How many ships have a crew above 100?", [[0]]],
    ["How many different ports are there?", [[2]]],
    ["How many ships were launched in 2020?", [[2]]],
    ["What is the crew of Cirrus (II)?", [[6]]],
    ["What are the average and maximum crew of ships in Oslo?", [[22, 30]]],
    ["What is the name of the ships with the smallest crew?", [["Cirrus (II)", 6]]],
    [
      "List the names of ships whose name contains 'OR', sorted by crew descending",
      [
        ["Boreas", 30],
        ["Aurora", 12],
      ],
    ],
    ["Which port has the most ships?", [["Oslo", 3]]],
    ["Which ports have more than 2 ships?", [["Oslo", 3]]],
  ])("grounds: %s", async (question, rows) => {
    expect(await rowsOf(question)).toEqual(rows);
  });

  it("runs a model's SQL, with the value that rows hold", async () => {
    reply = `SELECT count(*) FROM ${source === "neo4j" ? label : "Ships"} s WHERE s.Port = 'oslo' AND CREW > 12.5`;
    expect((await withModel.query({ question: "How many big ships are Norwegian?", sources: [source] })).rows).toEqual([
      [2],
    ]);
  });
});

describe.skipIf(!servers.neo4j)("a model's Cypher", () => {
  const ask = (cypher) => {
    reply = cypher.replaceAll("Ship", label);
    return withModel.query({ question: "Which ships share a port?", sources: ["neo4j"] });
  };

  it("runs with the catalog's names and the held values, and keeps the ties of a ranking", async () => {
    const { rows, provenance } =
      await ask(`MATCH (a:Ship {Port: 'oslo'}), (b:Ship) WHERE a.port = b.port AND a.crew > 12.5
      RETURN a.name AS name, count(b) AS mates ORDER BY mates DESC, name LIMIT 1`);
    expect(rows).toEqual([
      ["Boreas", 3],
      ["Eos", 3],
    ]);
    expect(provenance.notes.join()).toMatch(/read as "Oslo".*tie/);
  });

  it.each([
    ["MATCH (s:Ship) DETACH DELETE s", "Leave out DELETE"],
    ["MATCH (s:Ship) RETURN s.tons", 'no column "tons"'],
    ["MATCH (s:Ship)-[:TOWS]->(t) RETURN t", 'no relationship "TOWS"'],
    ["MATCH (s:Ship) RETURN s.name; MATCH (n) RETURN n", "one statement"],
  ])("refuses %s", (cypher, cause) => expect(ask(cypher)).rejects.toThrow(cause));
});
