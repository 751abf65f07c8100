import type { Json } from "@weir/core";
import type { CatalogGraph, CatalogTable, ColumnType } from "@weir/messages";
import { columnTypeOf, commonType } from "../column-type.ts";
import { describeEach } from "../describe-each.ts";
import { plainTable } from "../documents.ts";
import { type Driver, type DriverTarget, type QueryIn, type Select, schemaSelect } from "../driver.ts";
import { nameColumn } from "../edge-tables/edge-table-graph.ts";
import { backtick } from "../sql-dialect.ts";
import { Neo4jReader } from "./read-neo4j.ts";

const INSPECTED_ENTITIES = 10_000;
const INDICES = `SHOW INDEXES YIELD name, labelsOrTypes, properties, owningConstraint WHERE properties IS NOT NULL
  RETURN name, labelsOrTypes, properties, owningConstraint IS NOT NULL ORDER BY name`;

type Entity = Pick<CatalogTable, "name" | "kind" | "path">;

/** Cypher reads `\u0060` as a backtick even inside backticks. */
const quote = (name: string): string => backtick(name.replace(/\\u0060/gi, "`"));
const match = ({ name, kind, path }: Entity): string =>
  kind === "nodes" ? `MATCH (x:${quote(name)})` : `MATCH (a)-[x:${quote(path?.[0] ?? name)}]->(b)`;

/** Each node label and each type of relation is a table, whose columns are its properties. */
export function open(target: DriverTarget): Driver<QueryIn<"cypher">> {
  const reader = new Neo4jReader(target);
  return {
    async describe(options) {
      const select = schemaSelect(options, (cypher, _params, limits) => reader.read(cypher, {}, limits, true));
      const labels = (await select<[string]>("CALL db.labels()")).flat().sort();
      const types = (await select<[string]>("CALL db.relationshipTypes()")).flat().sort();
      // Listing indices takes a privilege of its own.
      const indices = await select<[string, string[], string[], boolean]>(INDICES).catch(() => []);
      const entities = [
        ...labels.map((name): Entity => ({ name, kind: "nodes" })),
        ...types.map(
          (type): Entity => ({
            name: labels.includes(type) ? `${type}_relation` : type,
            kind: "relation",
            path: [type],
          }),
        ),
      ];
      const description = await describeEach(entities, options, async (entity) => ({
        ...(await describeEntity(select, entity)),
        indices: indices
          .filter(([, on]) => on.includes(entity.name))
          .map(([name, , columns, unique]) => ({ name, columns, unique })),
      }));
      return { ...description, graph: await graphOf(select, description.tables) };
    },
    async sample({ table, columns }, limits) {
      const cypher = `${match(table)} RETURN [key IN $columns | x[key]] LIMIT ${limits.maxRows + 1}`;
      const { rows, truncated } = await reader.read(cypher, { columns }, limits, true);
      return { columns: [...columns], rows: rows.map(([values]) => values as Json[]), truncated };
    },
    query: ({ text, params = {} }, limits) => reader.read(text, params, limits),
    close: () => reader.close(),
  };
}

async function describeEntity(select: Select, entity: Entity): Promise<CatalogTable> {
  const properties = await select<[string, string[]]>(`${match(entity)} WITH x LIMIT ${INSPECTED_ENTITIES}
    UNWIND keys(x) AS key RETURN key, collect(DISTINCT replace(valueType(x[key]), ' NOT NULL', '')) ORDER BY key`);
  const typeOf = (native: string): ColumnType => columnTypeOf(native.replace(/^(?:LOCAL|ZONED) /, ""));
  return plainTable({
    ...entity,
    rows: Number(await select(`${match(entity)} RETURN count(x)`)),
    columns: properties.map(([name, types]) => ({
      name,
      type: commonType(types.map(typeOf)),
      nativeType: types.sort().join(" | "),
    })),
  });
}

async function graphOf(select: Select, tables: readonly CatalogTable[]): Promise<CatalogGraph> {
  const nodes = tables
    .filter(({ kind }) => kind === "nodes")
    .map((table) => {
      const key = table.indices.find(({ unique, columns }) => unique && columns.length === 1)?.columns[0];
      return { label: table.name, table: table.name, key, name: nameColumn(table) ?? key };
    });
  const relations: CatalogGraph["relations"] = [];
  for (const table of tables.filter(({ kind }) => kind === "relation")) {
    const ends = await select<[string, string]>(`${match(table)} WITH a, b LIMIT ${INSPECTED_ENTITIES}
      UNWIND labels(a) AS start UNWIND labels(b) AS end RETURN DISTINCT start, end ORDER BY start, end`);
    const known = ends.filter((labels) => labels.every((label) => nodes.some((node) => node.label === label)));
    relations.push(...known.map(([from, to]) => ({ name: table.path?.[0] ?? table.name, from, to })));
  }
  return { nodes, relations };
}
