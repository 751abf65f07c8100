import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Weir } from "weir";
import { sqliteFile } from "../sources/support.ts";
import { testServer } from "../support/servers.ts";
import { Stores } from "./stores.ts";

const schema = (instant) => `
  CREATE TABLE riders (id INTEGER PRIMARY KEY, name VARCHAR(20), tier VARCHAR(20), country VARCHAR(20), pin VARCHAR(20));
  CREATE TABLE rides (id INTEGER PRIMARY KEY, rider INTEGER, km INTEGER, fare DECIMAL(10, 2), day VARCHAR(20), began ${instant}, typed VARCHAR(20));
  INSERT INTO riders VALUES (1, 'Ines', 'G', 'UK', 'pin-1'), (2, 'Jon', 'G', 'Chile', 'pin-2'), (3, 'Kai', 'S', 'Chile', NULL), (4, 'Lu', 'S', NULL, NULL);
  INSERT INTO rides VALUES
    (1, 1, 12, 0.10, '2026-02-28', '2026-02-28 23:30:00Z', '28/02/2026'), (2, 1, 30, 0.20, '2026-03-01', '2026-03-01 09:00:00Z', '01/03/2026'),
    (3, 2, 30, 7.00, '2026-03-31', '2026-03-31 12:00:00Z', '31/03/2026'), (4, 2, 5, 3.00, '2026-03-31', '2026-03-31 22:30:00Z', '31/03/2026'),
    (5, 3, NULL, 1.00, '2026-04-02', '2026-04-02 08:00:00Z', '02/04/2026'), (6, NULL, NULL, 1.00, NULL, NULL, NULL)`;
const WORDS = {
  sensitive: ["pin"],
  tables: { riders: { columns: { tier: { meanings: { G: "gold" }, values: { S: { synonyms: ["basic"] } } } } } },
};

const servers = { postgres: await testServer("postgres"), mariadb: await testServer("mariadb") };
const stores = new Stores();
let weir: Weir;
let file = "";

beforeAll(async () => {
  weir = await stores.weir();
  file = stores.sqlite({});
  sqliteFile(schema("TEXT"), file);
  await weir.sources.add({ name: "sqlite", url: file, ...WORDS });
  if (servers.postgres)
    await weir.sources.add({
      name: "postgres",
      url: await stores.postgres(servers.postgres, {}, schema("TIMESTAMPTZ")),
      ...WORDS,
    });
  if (servers.mariadb) {
    const script = `SET time_zone = '+00:00'; ${schema("TIMESTAMP NULL").replaceAll("Z'", "'")}`;
    await weir.sources.add({
      name: "mariadb",
      url: await stores.mariadb(servers.mariadb, {}, script.split(";")),
      ...WORDS,
    });
  }
});
afterAll(() => stores.close());

describe.each(["sqlite", ...Object.keys(servers).filter((name) => servers[name])])("a model's SQL on %s", (source) => {
  const ask = (sql, more = {}) => weir.query({ sql, sources: [source], fromModel: true, ...more });
  const rowsOf = async (sql, more = {}) => (await ask(sql, more)).rows;

  it.each([
    "SELECT id FROM rides ORDER BY typed DESC LIMIT 1",
    "SELECT typed, count(*) FROM rides GROUP BY 1 ORDER BY 1",
    "SELECT r.typed AS written FROM rides r ORDER BY written",
    "SELECT max(typed) FROM rides",
    "SELECT arg_min(id, typed) FROM rides",
    "SELECT id FROM rides WHERE typed > '15/03/2026'",
    "SELECT id, lag(km) OVER (ORDER BY typed) FROM rides",
  ])("refuses to order dates by their letters, whoever wrote it: %s", async (sql) => {
    await expect(ask(sql)).rejects.toThrow("strptime(typed");
    await expect(ask(sql, { fromModel: false })).rejects.toThrow("strptime(typed");
  });

  it("refuses the same of criteria", async () => {
    const from = `${source}.rides`;
    for (const more of [{ orderBy: [{ column: "typed" }] }, { where: { typed: { min: "2026-03-15" } } }])
      await expect(weir.query({ criteria: { from, ...more } })).rejects.toThrow("strptime(typed");
  });

  it("orders dates in text once it is told how they are written", async () => {
    const latest = "SELECT id, strptime(typed, '%d/%m/%Y') AS typed FROM rides ORDER BY typed DESC LIMIT 1";
    expect((await rowsOf(latest)).map(([id]) => id)).toEqual([5]);
    expect(await rowsOf("SELECT id FROM rides WHERE typed = '01/03/2026' ORDER BY day")).toEqual([[2]]);
  });

  it("refuses a row_number() that would cut a tie", async () => {
    const top = (place) => `SELECT id FROM (SELECT id, ${place} AS n FROM rides) WHERE n <= 1 ORDER BY id`;
    const qualified = "SELECT id FROM rides QUALIFY row_number() OVER (PARTITION BY day ORDER BY km DESC, id) = 1";
    for (const sql of [top("row_number() OVER (ORDER BY km DESC)"), qualified])
      await expect(ask(sql)).rejects.toThrow("Write rank()");
    expect(await rowsOf(top("rank() OVER (ORDER BY km DESC)"))).toEqual([[2], [3]]);
    expect(await rowsOf(top("row_number() OVER (ORDER BY id DESC)"))).toEqual([[6]]);
    expect(await rowsOf("SELECT row_number() OVER (ORDER BY km) FROM rides")).toHaveLength(6);
  });

  it("keeps the ties of a ranking, and says so", async () => {
    const longest = "SELECT id FROM rides ORDER BY km DESC, id LIMIT 1";
    expect(await ask(longest)).toMatchObject({
      rows: [[2], [3]],
      provenance: { notes: [expect.stringContaining("tie")] },
    });
    expect(await rowsOf(longest, { fromModel: false })).toEqual([[2]]);
    const busiest = "SELECT rider FROM rides GROUP BY rider ORDER BY count(*) DESC LIMIT 1";
    expect(await rowsOf(`SELECT name FROM riders WHERE id = (${busiest}) ORDER BY 1`)).toEqual([["Ines"], ["Jon"]]);
    expect(await rowsOf("SELECT km FROM rides ORDER BY km DESC LIMIT 1 OFFSET 1")).toEqual([[30], [30]]);
    expect(await rowsOf("SELECT km FROM rides WHERE km = (SELECT km FROM rides ORDER BY km DESC LIMIT 1)")).toEqual([
      [30],
      [30],
    ]);
    expect(
      await rowsOf(
        "SELECT rider, count(*) n FROM rides WHERE rider > 0 GROUP BY CUBE (rider) HAVING n < 3 ORDER BY n DESC, 1 LIMIT 1",
      ),
    ).toContainEqual([1, 2]);
  });

  it("takes neither missing values nor equal names for a tie", async () => {
    expect(await rowsOf("SELECT km FROM rides ORDER BY km DESC LIMIT 5")).toEqual([[30], [30], [12], [5], [null]]);
    expect(await rowsOf("SELECT tier FROM riders ORDER BY tier LIMIT 1")).toEqual([["G"]]);
  });

  it("resolves values by case, meaning, synonym and initials, wherever they are tested", async () => {
    const { rows, provenance } =
      await ask(`SELECT count(*) FILTER (WHERE tier = 'Gold'), sum(CASE tier WHEN 'basic' THEN 1 END),
      count(*) FILTER (WHERE country = 'United Kingdom') FROM riders WHERE name <> 'lu'`);
    expect(rows).toEqual([[2, 1, 1]]);
    expect(provenance.notes).toContain('No row holds "Gold", so it was read as "G".');
    expect(await rowsOf("SELECT count(*) FROM riders WHERE country = 'chile' GROUP BY ROLLUP (country)")).toEqual([
      [2],
      [2],
    ]);
  });

  it("does not take a near name for the one that was written, and shows what is held", async () => {
    await expect(ask("SELECT count(*) FROM riders WHERE name = 'Joe'")).rejects.toMatchObject({
      code: "no_such_value",
      message: expect.stringContaining('such as "Jon"'),
    });
  });

  it("reads text as dates, and counts periods from the request's own day", async () => {
    const lastMonth = `SELECT strftime(day, '%Y-%m'), count(*), max(dayname(day)) FROM rides
      WHERE day >= date_trunc('month', current_date) - INTERVAL 1 MONTH AND day < date_trunc('month', current_date) GROUP BY 1`;
    const now = "2026-03-31T23:00:00Z";
    expect(await rowsOf(lastMonth, { now })).toEqual([["2026-02", 1, "Saturday"]]);
    expect(await rowsOf(lastMonth, { now, timeZone: "Europe/Berlin" })).toEqual([["2026-03", 3, "Tuesday"]]);
  });

  it("puts an instant on the day that it was in the request's zone, and takes a day for all its hours", async () => {
    const march = "SELECT id FROM rides WHERE began BETWEEN '2026-03-01' AND '2026-03-31' ORDER BY id";
    const timeZone = "Europe/Berlin";
    expect(await rowsOf(march)).toEqual([[2], [3], [4]]);
    expect(await rowsOf(march, { timeZone })).toEqual([[1], [2], [3]]);
    expect(await rowsOf("SELECT month(began) FROM rides WHERE id IN (1, 4) ORDER BY id", { timeZone })).toEqual([
      [3],
      [4],
    ]);
    expect(await rowsOf("SELECT id FROM rides WHERE began < '2026-03-01T00:00:00Z'", { timeZone })).toEqual([[1]]);
  });

  it("counts the hours that passed across a change of the clocks", async () => {
    const sql = "SELECT date_diff('hour', min(began), max(began)) FROM rides WHERE id IN (2, 3)";
    expect(await rowsOf(sql, { timeZone: "Europe/Berlin" })).toEqual([[30 * 24 + 3]]);
  });

  it("refuses to compare dates that are not ISO as if they were, and says how to read them", async () => {
    await expect(ask("SELECT count(*) FROM rides WHERE typed >= '2026-03-01'")).rejects.toThrow(
      /not ISO dates.*strptime/,
    );
    expect(await rowsOf("SELECT count(*) FROM rides WHERE strptime(typed, '%d/%m/%Y') >= DATE '2026-03-01'")).toEqual([
      [4],
    ]);
  });

  it("passes over null keys in NOT IN, and shows no sensitive column", async () => {
    expect(await rowsOf("SELECT * FROM riders WHERE id NOT IN (SELECT rider FROM rides)")).toEqual([
      [4, "Lu", "S", null],
    ]);
  });

  it("joins earlier results with the source, and adds money exactly", async () => {
    const tables = {
      parcels: {
        columns: ["ride", "body"],
        rows: [
          [1, { state: "late" }],
          [2, { state: "late" }],
          [3, null],
        ],
      },
    };
    const sql =
      "SELECT body.state, sum(fare) FROM parcels JOIN rides ON rides.id = ride WHERE body IS NOT NULL GROUP BY 1";
    expect(await rowsOf(sql, { tables })).toEqual([["late", 0.3]]);
  });

  it.each([
    ["SELECT julianday(day) FROM rides", /julianday.*DuckDB's SQL/s],
    ['SELECT * FROM riders WHERE name = "Jon"', /"Jon" not found.*'texts' in single/s],
    ["SELECT km FROM (FROM rides ORDER BY km LIMIT 1) GROUP BY ROLLUP (km)", /QUALIFY rank/],
    ["SELECT km FROM rides WHERE began <= '2026-03-31' GROUP BY ROLLUP (km)", /began::DATE/],
    ["SELECT id FROM riders WHERE id NOT IN (SELECT rider FROM rides) GROUP BY ROLLUP (id)", /NOT EXISTS/],
    ["SELECT kms FROM rides", /"kms" not found.*"km"/s],
    ["SELECT id FROM rides WHERE rider = (SELECT id FROM riders WHERE tier = 'G')", /gave several\. Use IN/],
  ])("says how to mend %s", (sql, mend) => expect(ask(sql)).rejects.toThrow(mend));
});

it("finds a value that came after the last sync", async () => {
  sqliteFile("INSERT INTO riders VALUES (5, 'Joan', 'S', 'Peru', NULL)", file);
  expect((await weir.query({ sql: "SELECT id FROM sqlite.riders WHERE name = 'joan'", fromModel: true })).rows).toEqual(
    [[5]],
  );
});

it("calculates where no source is registered, and keeps every digit", async () => {
  const bare = await stores.weir();
  const now = "2026-01-31T10:00:00Z";
  expect(
    await bare.query({ sql: "SELECT 19.9 * 3 AS due, current_date, current_date - DATE '2026-01-01' AS days", now }),
  ).toMatchObject({
    columns: ["due", "current_date", "days"],
    rows: [[59.7, "2026-01-31", 30]],
  });
  const rows = [
    ["9007199254740993", "0.12345678901234567891"],
    ["18446744073709551615", 1],
    [2, 0.1],
  ];
  const sql = "SELECT sum(id), sum(part), count(*) FILTER (WHERE id = 9007199254740992 OR id = $id) FROM t";
  const result = await bare.query({
    sql,
    parameters: { id: "18446744073709551614" },
    tables: { t: { columns: ["id", "part"], rows } },
  });
  expect(result.rows).toEqual([["18455751272964292610", "1.22345678901234567891", 0]]);
});

it.each([
  ["SELECT sum(p.hours * p.rate) FROM jobs, unnest(parts) AS u(p)", [[25.3]]],
  ["SELECT p.task FROM (SELECT unnest(parts) AS p FROM jobs) ORDER BY p.hours DESC", [["paint"], ["sand"]]],
  ["SELECT id, p->>'task' FROM jobs, unnest(parts) AS u(p) WHERE p.task = 'sand'", [[1, "sand"]]],
  ["SELECT unnest(notes).by ->> '$' FROM jobs", [["Al"], [null]]],
  [
    "SELECT parts[1], notes FROM jobs WHERE id = 1",
    [[{ task: "sand", hours: 3, rate: 1.1, tools: ["pad"] }, [{ by: "Al" }, { at: 5 }]]],
  ],
])("reads the fields of a list of records in given rows: %s", async (sql, expected) => {
  const parts = [
    { task: "sand", hours: 3, rate: 1.1, tools: ["pad"] },
    { task: "paint", hours: 10, rate: 2.2, tools: [] },
  ];
  const rows = [
    [1, parts, [{ by: "Al" }, { at: 5 }]],
    [2, [], null],
  ];
  const result = await weir.query({ sql, tables: { jobs: { columns: ["id", "parts", "notes"], rows } } });
  expect(result.rows).toEqual(expected);
});
