import { type DuckDb, openDuckDb } from "@weir/connectors";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Weir } from "weir";
import { testServer } from "../support/servers.ts";
import { Stores } from "./stores.ts";

const CITIES = ["Oslo", "oslo", "Lima", "O'Fallon", "100% Town", "Århus", null];
const people = Array.from({ length: 24 }, (_, at) => ({
  id: at + 1,
  city: CITIES[at % CITIES.length],
  age: at % 5 === 0 ? null : 20 + ((at * 7) % 11),
}));
const orders = Array.from({ length: 60 }, (_, at) => ({
  id: at + 1,
  person: at % 13 === 0 ? null : 1 + ((at * 11) % 30),
  total: at % 9 === 0 ? null : ((at * 37) % 50) + 0.5,
  day: `2024-0${1 + (at % 9)}-1${at % 10}`,
}));
const TYPES = { city: "text", total: "number", day: "date" };

const servers = {
  postgres: await testServer("postgres"),
  mariadb: await testServer("mariadb"),
  mongodb: await testServer("mongodb"),
  neo4j: await testServer("neo4j"),
};
const stores = new Stores();
const sources = ["files", "sqlite", ...Object.keys(servers).filter((name) => servers[name])];
const tableNames = new Map();
let weir: Weir;
let oracle: DuckDb;

beforeAll(async () => {
  const tables = { people, orders };
  weir = await stores.weir();
  await weir.sources.add({ name: "files", url: stores.files(tables) });
  await weir.sources.add({ name: "sqlite", url: stores.sqlite(tables) });
  for (const name of ["postgres", "mariadb", "mongodb"].filter((name) => servers[name])) {
    await weir.sources.add({ name, url: await stores[name](servers[name], tables) });
  }
  if (servers.neo4j) {
    const create = (suffix) => `FOREACH (p IN row.people | CREATE (n:people${suffix}) SET n = p)
      FOREACH (o IN row.orders | CREATE (n:orders${suffix}) SET n = o, n.day = date(o.day))`;
    const { suffix, spec } = await stores.neo4j(servers.neo4j, create, [tables]);
    await weir.sources.add({ name: "neo4j", ...spec });
    tableNames.set("neo4j", suffix);
  }
  oracle = await openDuckDb();
  for (const [name, rows] of Object.entries(tables)) {
    const columns = Object.keys(rows[0]).map((column) => ({ name: column, type: TYPES[column] ?? "integer" }));
    await oracle.load({ name, columns, rows: rows.map(Object.values) });
  }
});

afterAll(async () => {
  await oracle?.close();
  await stores.close();
});

/** Runs SQL with `@people` in one source and `@orders` in another, and expects what DuckDB gives with both at hand. */
async function expectAsDuckDb(template, peopleIn, ordersIn) {
  const sourceOf = { people: peopleIn, orders: ordersIn };
  const sql = template.replace(
    /@(\w+)/g,
    (_, table) => `${sourceOf[table]}.${table}${tableNames.get(sourceOf[table]) ?? ""}`,
  );
  const expected = await oracle.query(template.replaceAll("@", ""));
  const result = await weir.query({ sql }).catch((error) => expect.fail(`${sql}\n${error.message}`));
  const { columns, rows } = result;
  const plain = (all) =>
    all.map((row) => JSON.stringify(row.map((cell) => (typeof cell === "number" ? Number(cell.toFixed(3)) : cell))));
  const ordered = (all) => (/ORDER BY [^()]*$/.test(template) ? plain(all) : plain(all).sort());
  expect(ordered(rows), sql).toEqual(ordered(expected.rows));
  expect(columns, sql).toEqual(expected.columns);
  return result;
}

const QUERIES = [
  "SELECT count(*), avg(age) AS mean, count(DISTINCT city) FROM @people",
  "SELECT city, count(*) n, max(age) FROM @people GROUP BY 1 HAVING n > 3 OR city IS NULL ORDER BY n DESC, max(age), city",
  "SELECT DISTINCT city FROM @people WHERE age > 21.5 AND age < 3000000000",
  "SELECT id FROM @people ORDER BY age DESC NULLS FIRST, id LIMIT 7 OFFSET 2",
  "SELECT id, city FROM @people WHERE city ILIKE 'å%' OR city LIKE '100%' OR city LIKE 'O_lo'",
  "SELECT id, upper(city) || '!' AS loud, age / 2 half FROM @people WHERE half > 11 ORDER BY -id LIMIT 5",
  "SELECT id, day FROM @orders WHERE day BETWEEN '2024-03-01' AND DATE '2024-05-31' AND year(day::DATE) = 2024",
  "SELECT p.city, sum(o.total) t, median(o.total) FROM @people p, @orders o WHERE p.id = o.person GROUP BY ALL ORDER BY t, 1",
  "SELECT p.id, o.id FROM @people p LEFT JOIN @orders o ON p.id = o.person AND o.total > 20 AND p.age > 22 WHERE o.id IS NULL",
  "SELECT id, city, total FROM @people JOIN @orders USING (id) WHERE total < 10",
  "SELECT id FROM @people WHERE id IN (SELECT person FROM @orders WHERE total > 40) AND age IS NOT NULL",
  "SELECT id FROM @people p WHERE NOT EXISTS (SELECT 1 FROM @orders o WHERE o.person = p.id AND o.total > 20)",
  "SELECT id FROM @people WHERE age > (SELECT avg(age) FROM @people)",
  "WITH big AS (SELECT person, total FROM @orders WHERE total > 30) SELECT a.total, b.total FROM big a JOIN big b ON a.person = b.person WHERE a.total < 45",
  "SELECT * FROM (SELECT id, age FROM @people ORDER BY id LIMIT 10) WHERE age > 24",
  "SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY age ORDER BY id) AS place FROM @people) WHERE id > 12 AND place = 2",
  "SELECT id FROM @people WHERE id < 4 UNION SELECT person FROM @orders WHERE total > 45 ORDER BY 1 LIMIT 6",
  "SELECT * FROM (SELECT id FROM @people INTERSECT SELECT person FROM @orders EXCEPT SELECT age FROM @people) WHERE id > 15",
  "SELECT count(*) FROM (SELECT DISTINCT city, age FROM @people LIMIT 100) a CROSS JOIN (SELECT id FROM @orders LIMIT 2) b",
  "SELECT p.id, k.one FROM @people p LEFT JOIN (SELECT person, 1 AS one FROM @orders WHERE total > 40) k ON k.person = p.id",
];

/** Everyday analysis. Each must reach a SQL source as one query, and bring back no more rows than its answer has. */
const PUSHED_WHOLE = [
  "SELECT date_trunc('month', day) m, sum(total * 2 - id) FROM @orders GROUP BY 1",
  "SELECT date_trunc('week', day) w, date_trunc('quarter', day) q, date_trunc('year', day) y, count(*) FROM @orders GROUP BY ALL",
  "SELECT year(day) y, extract(quarter FROM day) q, month(day) m, max(day(day)) FROM @orders GROUP BY 1, 2, 3",
  "SELECT strftime(day, '%Y-%m') m, count(*) FILTER (WHERE total > 20) / count(*) AS share FROM @orders GROUP BY m",
  "SELECT sum(CASE WHEN city = 'Oslo' THEN 1 WHEN age > 25 THEN -1 ELSE 0 END), avg(coalesce(age, 0)), min(id) - max(id) FROM @people",
  "SELECT age > 24 AS older, CASE WHEN age < 23 THEN 'young' ELSE 'not' END band, count(*) FROM @people GROUP BY 1, 2",
  "SELECT count(*), avg(date_diff('day', day, DATE '2024-12-31')) FROM @orders WHERE day >= DATE '2024-08-11' - INTERVAL 2 MONTH",
  "SELECT count(*) FROM @orders WHERE day < TIMESTAMP '2024-03-12 10:00:00' AND date_trunc('month', day) = DATE '2024-03-01'",
  "SELECT id FROM @people WHERE age > (SELECT avg(age) FROM @people)",
  "SELECT person, sum(total) / (SELECT sum(total) FROM @orders) AS share FROM @orders GROUP BY person HAVING count(*) > 1",
  "SELECT id FROM @people p WHERE NOT EXISTS (SELECT * FROM @orders o WHERE o.person = p.id AND o.total > p.age)",
  "SELECT id FROM @people WHERE id NOT IN (SELECT person FROM @orders WHERE total > 20 AND person IS NOT NULL)",
  "SELECT count(*) FROM @people WHERE id NOT IN (SELECT person FROM @orders)",
  "SELECT id, (SELECT count(*) FROM @orders o WHERE o.person = p.id AND total > 30) n FROM @people p WHERE id < 9",
  "SELECT id FROM @orders o WHERE total > (SELECT avg(total) + 1 FROM @orders WHERE person = o.person)",
  "WITH spent AS (SELECT person, sum(total) t FROM @orders GROUP BY 1) SELECT city, avg(t) FROM spent JOIN @people ON id = person GROUP BY 1",
];

const ANALYSIS = [
  "SELECT month(day) m, round(100 * sum(total) / sum(sum(total)) OVER (), 1) pct, sum(total) - lag(sum(total)) OVER (ORDER BY month(day)) d FROM @orders GROUP BY 1",
  "SELECT city, id FROM @people QUALIFY rank() OVER (PARTITION BY city ORDER BY age DESC) = 1",
  "SELECT (SELECT count(*) FROM @orders) / (SELECT count(*) FROM @people) AS each_one",
  "SELECT id, (SELECT city FROM @people p WHERE p.id = o.person) c FROM @orders o WHERE id < 20",
  "SELECT id FROM @orders WHERE person = (SELECT id FROM @people WHERE city = 'Lima' AND id < 5)",
  "SELECT id, id IN (SELECT person FROM @orders WHERE total > 20) a, EXISTS (SELECT 1 FROM @orders WHERE person = age) b FROM @people",
  "SELECT id FROM @people WHERE age NOT IN (SELECT person FROM @orders WHERE total > 999)",
  "SELECT monthname(day) m, count(*), sum(total) / sum(id - id) nothing FROM @orders WHERE day + INTERVAL 1 MONTH < DATE '2024-06-01' GROUP BY 1",
  "SELECT city, count(*) FROM @people GROUP BY ROLLUP (city)",
  "SELECT id FROM @people p WHERE age > (SELECT count(*) FROM @orders o WHERE o.total < p.id)",
];

describe("SQL over registered sources", () => {
  it.each(sources)("analyses as DuckDB would, with the tables in %s", async (source) => {
    for (const query of ANALYSIS) await expectAsDuckDb(query, source, source);
    for (const query of PUSHED_WHOLE) {
      const { rows, provenance } = await expectAsDuckDb(query, source, source);
      if (source !== "mongodb" && source !== "neo4j")
        expect(provenance.queries, query).toMatchObject([{ rows: rows.length }]);
    }
  });

  it.each(sources)("gives what DuckDB would, with the tables in %s", async (source) => {
    for (const query of QUERIES) await expectAsDuckDb(query, source, source);
  });

  it("gives what DuckDB would for any filters and joins, wherever the two tables are", async () => {
    const number = fc.constantFrom("p.id", "p.age", "o.person", "o.total");
    const atom = fc.oneof(
      fc
        .tuple(number, fc.constantFrom("=", "<>", "<", ">="), fc.oneof(fc.nat(35), number))
        .map((parts) => parts.join(" ")),
      fc.constantFrom("p.city = 'Oslo'", "p.city <> 'O''Fallon'", "p.city IN ('Lima', 'oslo')", "p.city ILIKE 'o%'"),
      fc.constantFrom(
        "p.age IS NULL",
        "o.total IS NOT NULL",
        "o.day >= '2024-05-01'",
        "p.age NOT IN (21, 27)",
        "o.id % 2 = 0",
      ),
    );
    const condition = fc.oneof(
      atom,
      atom.map((part) => `NOT (${part})`),
      fc.tuple(atom, atom).map(([a, b]) => `(${a} OR ${b})`),
    );
    const source = fc.constantFrom(...sources);
    const join = fc.constantFrom("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
    const where = fc.array(condition, { minLength: 1, maxLength: 2 });
    await fc.assert(
      fc.asyncProperty(
        source,
        source,
        join,
        fc.option(atom, { freq: 2 }),
        where,
        async (a, b, kind, extra, conditions) => {
          const on = `p.id = o.person${extra ? ` AND ${extra}` : ""}`;
          await expectAsDuckDb(
            `SELECT p.id, p.city, o.total FROM @people p ${kind} @orders o ON ${on} WHERE ${conditions.join(" AND ")}`,
            a,
            b,
          );
        },
      ),
      { seed: 7, numRuns: Number(process.env.WEIR_TEST_RUNS ?? 40), endOnFailure: true },
    );
  });

  it.each(sources)("has %s count and add by itself", async (source) => {
    for (const query of [
      "SELECT city, count(*), count(age), sum(age), avg(age), min(age) FROM @people WHERE id < 9 GROUP BY city",
      "SELECT count(*), sum(total), max(total) FROM @orders WHERE id > 999",
    ]) {
      const { rows, provenance } = await expectAsDuckDb(query, source, source);
      expect(provenance.queries, query).toMatchObject([{ rows: rows.length }]);
    }
  });

  it.skipIf(!servers.mongodb)("has MongoDB compare its own dates", async () => {
    const calls = ["2024-03-01T04:00:00Z", "2024-03-01T06:00:00Z"].map((at, id) => ({ id, at: new Date(at) }));
    await weir.sources.add({ name: "phone", url: await stores.mongodb(servers.mongodb, { calls }) });
    const sql = "SELECT id FROM phone.calls WHERE \"at\" >= DATE '2024-03-01'";
    expect(await weir.query({ sql, timeZone: "America/New_York" })).toMatchObject({
      rows: [[1]],
      provenance: { queries: [{ rows: 1 }] },
    });
  });

  it("keeps the columns that a statement reaches by position", async () => {
    await expectAsDuckDb(
      "SELECT p.age, (SELECT max(c) FROM @orders o(a, b, c)) top FROM @people p WHERE id < 3",
      "files",
      "sqlite",
    );
  });

  it("has the source filter, join, group, sort and cut, with every value bound", async () => {
    const { rows, provenance } = await weir.query({
      sql: `SELECT p.city, count(*) n FROM sqlite.people p JOIN sqlite.orders o ON o.person = p.id
        WHERE p.city <> $city AND o.total > 3 GROUP BY 1 ORDER BY n DESC LIMIT 2`,
      parameters: { city: "x'; DROP TABLE people; --" },
    });
    expect(rows).toHaveLength(2);
    expect(provenance.queries).toMatchObject([
      { source: "sqlite", rows: 2, parameters: expect.arrayContaining(["x'; DROP TABLE people; --", 3]) },
    ]);
    expect(provenance.queries[0].query).not.toContain("DROP");
  });

  it("explains a query in the same words each time, without running it", async () => {
    const sql = "SELECT o.total FROM files.people p JOIN sqlite.orders o ON o.person = p.id WHERE p.id = 2";
    const { plan, rows, provenance } = await weir.query({ sql, explain: true });
    expect([rows, provenance.queries, plan.actual]).toEqual([[], [], undefined]);
    expect(plan.text).toContain("send the keys of p.id");
    expect((await weir.explain({ sql })).text).toBe(plan.text);
    expect((await weir.explain({ sql, analyze: true })).operators.map(({ actual }) => actual.rows)).toEqual([
      2, 2, 1, 2,
    ]);
  });

  it("says when it cut an answer short", async () => {
    expect(await weir.query({ sql: "SELECT id FROM sqlite.people ORDER BY id", maxRows: 2 })).toMatchObject({
      rows: [[1], [2]],
      truncated: true,
    });
  });

  it.each([
    ["DELETE FROM sqlite.people", "read_only", "one SELECT"],
    ["SELECT 1; SELECT 2", "read_only", "one SELECT"],
    ["ATTACH ':memory:' AS other", "read_only", "one SELECT"],
    [`SELECT * FROM read_text('${stores.folder}/*/*.jsonl')`, "read_only", "registered tables"],
    ["SELECT * FROM sqlite.peple", "not_found", '"sqlite.people"'],
    ["SELECT * FROM people", "ambiguous", "files.people"],
    ["SELECT cty FROM sqlite.people", "bad_query", "city"],
    ["SELECT city, age FROM sqlite.people GROUP BY city", "bad_query", "GROUP BY"],
    ["SELECT * FROM sqlite.people WHERE id = $id", "bad_query", "$id"],
    ["SELEC 1", "bad_query", "not valid"],
    ["SELECT * FROM sqlite.people WHERE ai_filter(city, 'is a capital')", "no_model", "WEIR_MODEL"],
  ])("refuses %s", async (sql, code, mention) => {
    await expect(weir.query({ sql })).rejects.toMatchObject({ code, message: expect.stringContaining(mention) });
  });

  it("reads no source that the request leaves out", async () => {
    await expect(weir.query({ sql: "SELECT * FROM sqlite.people", sources: ["files"] })).rejects.toMatchObject({
      code: "not_found",
    });
  });
});
