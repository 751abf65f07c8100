/**
 * One assistant in Weir, LangGraph and Mastra. Each turn has the conversation's history, one query, one API call and a
 * streamed reply, from a model that answers at once. Name peers to measure only those.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServers } from "./peers/turn/servers.mjs";
import { FILL_ORDERS } from "./peers/turn/shop.mjs";
import { installPeers, interleave, startContender } from "./support/contenders.ts";

const TASK = { kind: "chat", conversations: 10, turns: 10 } as const;

installPeers();
const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
const database = join(folder, "shop.sqlite");
const Database = createRequire(new URL("peers/", import.meta.url))("better-sqlite3");
new Database(database).exec(FILL_ORDERS).close();

const asked = process.argv.slice(2).map((name) => name.toLowerCase());
const names = ["Weir", "LangGraph", "Mastra"].filter(
  (name) => name === "Weir" || asked.length === 0 || asked.includes(name.toLowerCase()),
);
const servers = await Promise.all(names.map(() => startServers()));
const contenders = names.map((name, at) => startContender(name, { database, url: servers[at]?.url }, "turn/"));
try {
  const times = await interleave(contenders, TASK);
  console.log("| | ms a turn | model calls a turn |\n|---|--:|--:|");
  for (const [at, { name, measure }] of contenders.entries()) {
    const before = servers[at]?.modelCalls() ?? 0;
    await measure({ ...TASK, conversations: 1 });
    console.log(
      `| ${name} | ${times.get(name)?.toFixed(1)} | ${((servers[at]?.modelCalls() ?? 0) - before) / TASK.turns} |`,
    );
  }
} finally {
  await Promise.all(contenders.map((contender) => contender.close()));
  for (const server of servers) server.close();
  rmSync(folder, { recursive: true, force: true });
}
