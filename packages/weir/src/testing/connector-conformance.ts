import { deepStrictEqual, ok, rejects } from "node:assert";
import { clientOver, type WeirClient } from "@weir/client";
import type { ConnectorDefinition } from "@weir/connectors";
import { type Json, messageOf, PrincipalSchema, WeirError } from "@weir/core";
import type { RequestOptions } from "@weir/messages";
import { startNode } from "../node/start-node.ts";
import { loadSettings } from "../settings/index.ts";

export interface SeedTable {
  readonly name: string;
  /** Each type is one that most SQL engines know by that name. */
  readonly columns: readonly {
    readonly name: string;
    readonly type: "INTEGER" | "BIGINT" | "DOUBLE PRECISION" | "TEXT";
  }[];
  readonly rows: readonly (readonly (string | number | bigint | null)[])[];
}

export interface ConformanceOptions {
  /** Leave it out to check a built-in one. */
  readonly connector?: ConnectorDefinition;
  /** Puts these tables into a scratch source, and gives its URL. */
  seed(tables: readonly SeedTable[]): string | Promise<string>;
}

const LONG_ID = 2n ** 53n + 1n;
const AWKWARD = `O'Neil "?" $1 \\ ü 港`;
const TABLES: readonly SeedTable[] = [
  {
    name: "ports",
    columns: [
      { name: "id", type: "INTEGER" },
      { name: "name", type: "TEXT" },
      { name: "keeper", type: "TEXT" },
    ],
    rows: [
      [1, "Bergen", "kim"],
      [2, AWKWARD, "Kim"],
      [3, "Cork", null],
    ],
  },
  {
    name: "ships",
    columns: [
      { name: "serial", type: "BIGINT" },
      { name: "port_id", type: "INTEGER" },
      { name: "tons", type: "DOUBLE PRECISION" },
    ],
    rows: [
      [LONG_ID, 1, 9.5],
      [LONG_ID + 1n, 1, 100.25],
      [7n, 2, null],
    ],
  },
];

const ANSWERS: Readonly<Record<string, readonly [sql: string, rows: Json[][]]>> = {
  "gives text and nulls as they are": [
    "SELECT name, keeper FROM s.ports WHERE id > 1 ORDER BY id",
    [
      [AWKWARD, "Kim"],
      ["Cork", null],
    ],
  ],
  "binds a text as a value": ["SELECT id FROM s.ports WHERE name = $awkward", [[2]]],
  "gives no rows where none match": ["SELECT id FROM s.ports WHERE id IN (8, 9)", []],
  "gives counts and sums as numbers": [
    "SELECT count(*), count(tons), sum(tons), max(tons) FROM s.ships",
    [[3, 2, 109.75, 100.25]],
  ],
  "keeps every digit of a long integer": [`SELECT serial FROM s.ships WHERE serial = ${LONG_ID}`, [[`${LONG_ID}`]]],
  "sorts nulls last, and skips rows": ["SELECT tons FROM s.ships ORDER BY tons LIMIT 2 OFFSET 1", [[100.25], [null]]],
  "joins and groups": [
    "SELECT p.id, count(h.serial) FROM s.ports p LEFT JOIN s.ships h ON h.port_id = p.id GROUP BY 1 ORDER BY 1",
    [
      [1, 2],
      [2, 1],
      [3, 0],
    ],
  ],
};

type Check = (weir: WeirClient, url: string) => Promise<void>;

async function expectRows(weir: WeirClient, sql: string, rows: Json[][], options?: RequestOptions): Promise<void> {
  const parameters = sql.includes("$awkward") ? { awkward: AWKWARD } : undefined;
  deepStrictEqual((await weir.query({ sql, parameters }, options)).rows, rows);
}

const CHECKS: Readonly<Record<string, Check>> = {
  async "lists tables with typed columns, and samples them"(weir) {
    const columns = (await weir.sources.show("s")).tables.flatMap((table) => table.columns);
    const typeOf = (wanted: string): string | undefined => columns.find(({ name }) => name === wanted)?.type;
    deepStrictEqual(["name", "port_id", "tons"].map(typeOf), ["text", "integer", "number"]);
    ok(
      columns.some(({ profile }) => profile?.values.some(({ value }) => value === "Cork")),
      "No sample holds Cork.",
    );
  },
  ...Object.fromEntries(
    Object.entries(ANSWERS).map(([name, [sql, rows]]): [string, Check] => [
      name,
      (weir) => expectRows(weir, sql, rows),
    ]),
  ),
  async "holds rows to an access rule, exactly"(weir, url) {
    await weir.sources.add({ name: "ruled", url, access: [{ table: "ports", rows: { keeper: "user" } }] });
    await expectRows(weir, "SELECT id FROM ruled.ports", [[1]], { principal: PrincipalSchema.parse({ user: "kim" }) });
  },
  async "says when a result is cut short"(weir, url) {
    await weir.sources.add({ name: "capped", url, load: { maxRows: 2 } });
    const { rows, truncated } = await weir.query({ sql: "SELECT id FROM capped.ports" });
    deepStrictEqual([rows.length, truncated], [2, true]);
  },
  async "writes nothing"(weir) {
    await rejects(weir.query({ sql: "DELETE FROM s.ports" }));
    await expectRows(weir, "SELECT count(*) FROM s.ports", [[3]]);
  },
};

/**
 * Runs queries through a whole Weir, in memory, against a source that `seed` has filled. It throws one error that lists
 * every check that failed.
 *
 * @example it("conforms", () => checkConnector({ connector: warehouse, seed: loadIntoScratchDatabase }));
 */
export async function checkConnector({ connector, seed }: ConformanceOptions): Promise<void> {
  const url = await seed(TABLES);
  const given = { origin: "checkConnector", values: { embedding: false } };
  const settings = await loadSettings({ config: false, env: {}, given });
  const weir = clientOver(
    (await startNode({ settings, connectors: connector ? [connector] : [], isolated: true })).api,
  );
  const failures: string[] = [];
  try {
    await weir.sources.add({ name: "s", url });
    for (const [name, check] of Object.entries(CHECKS))
      await check(weir, url).catch((error) => failures.push(`- ${name}: ${messageOf(error)}`));
  } finally {
    await weir.close();
  }
  if (failures.length > 0)
    throw new WeirError("not_conformant", ["The connector failed these checks.", ...failures].join("\n"));
}
