import { randomBytes } from "node:crypto";
import { TOOL_VARIABLES, VARIABLES } from "../../scripts/servers/variables.mjs";
import { startContainer } from "./containers.ts";
import { skipBecause } from "./skip.ts";

export type ServerName = keyof typeof VARIABLES;

/**
 * The address of a real server: from its `WEIR_TEST_*` variable, else from a container where Docker runs, else
 * `undefined`, with a message. Other tests share the server, so work under a `uniqueName`.
 *
 * | Name | Address |
 * |---|---|
 * | kafka | `HOST:PORT` |
 * | mongodb, valkey, neo4j, qdrant | `mongodb://HOST:PORT`, `redis://…`, `bolt://…`, `http://…`, with no password |
 * | postgres, mariadb | `postgres://postgres@HOST:PORT/postgres`, `mysql://root@HOST:PORT/mysql`, as the superuser |
 * | minio | `http://HOST:PORT`, with `minioadmin` as the access key and the secret |
 * | llama | `http://HOST:PORT/v1`, an OpenAI base URL |
 * | kubernetes | the path of a kubeconfig, in JSON, with an administrator's token |
 *
 * @example
 * const url = await testServer("mongodb");
 * describe.skipIf(!url)("on MongoDB", () => {});
 */
export async function testServer(name: ServerName): Promise<string | undefined> {
  const variable = VARIABLES[name];
  return (
    process.env[variable] ||
    (await startContainer(name)) ||
    skipBecause(`${variable} is not set. Start the server with: eval "$(node scripts/servers.mjs start ${name})".`)
  );
}

/** The path of a tool, from its `WEIR_TEST_*` variable, else `undefined`, with a message. */
export function testTool(name: keyof typeof TOOL_VARIABLES): string | undefined {
  const variable = TOOL_VARIABLES[name];
  return (
    process.env[variable] ||
    skipBecause(`${variable} is not set. Install it with: eval "$(node scripts/servers.mjs start ${name})".`)
  );
}

/** A name that no other test uses, valid for a database, a table or a topic. */
export function uniqueName(stem: string): string {
  return `${stem}_${randomBytes(5).toString("hex")}`;
}
