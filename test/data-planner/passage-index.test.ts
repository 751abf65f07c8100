import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MongoClient } from "mongodb";
import { describe, expect, it, onTestFinished } from "vitest";
import { createWeir } from "weir";
import { localServer } from "../adapters/support/local-server.ts";
import { folderOf } from "../sources/support.ts";
import { CLI } from "../support/deployment.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { testServer, uniqueName } from "../support/servers.ts";

const [mongodb, qdrant] = [await testServer("mongodb"), await testServer("qdrant")];
const MEMOS = 150;
const BATCH = 64;
const FILES = {
  "memos.md": Array.from({ length: MEMOS }, (_, at) => `# Memo ${at}\n\nNothing new.`).join("\n\n"),
  "board.md": "The chair's salary doubles.",
  "staff.md": "Wages rise a little.",
};

/** An embedding API to which pay is one topic and all else another. `onMemos` hears each batch of the memos' passages. */
async function embeddingServer(onMemos) {
  const { url } = await localServer(async ({ body }) => {
    const { input } = JSON.parse(body);
    const memos = input.filter((text) => /^Memo \d+\nNothing new\.$/.test(text));
    if (memos.length > 0) await onMemos(memos);
    const vectorOf = (text) => (/salary|wages|money/i.test(text) ? [1, 0] : [0, 1]);
    return { data: input.map((text, index) => ({ index, embedding: vectorOf(text) })) };
  });
  return { provider: "vllm", model: "topics", baseUrl: `${url}/v1`, audience: ["*"] };
}

function ownDatabase() {
  const url = Object.assign(new URL(mongodb), { pathname: uniqueName("weir") }).href;
  onTestFinished(async () => {
    const client = new MongoClient(url);
    await client.db().dropDatabase();
    await client.close();
  });
  return { url };
}

describe.each([
  ["SQLite", true, () => ({})],
  ["MongoDB", mongodb, () => ({ mongodb: ownDatabase() })],
  ["Qdrant", qdrant, () => ({ qdrant: { url: qdrant, prefix: uniqueName("weir") } })],
])("with vectors in %s", (_, available, backEnd) => {
  it.skipIf(!available)(
    "a sync goes on after kill -9, and a search keeps to the rules and the current files",
    async () => {
      const embedded = [];
      const embedding = await embeddingServer(async (memos) => {
        if (embedded.length === 0 || adding.signalCode) return embedded.push(...memos);
        adding.kill("SIGKILL");
        await once(adding, "exit");
      });
      const [url, config] = [folderOf(FILES), join(scratchFolder(), "weir.json")];
      writeFileSync(config, JSON.stringify({ dataDir: scratchFolder(), embedding, ...backEnd() }));
      const adding = spawn(process.execPath, [...CLI, "sources", "add", url, "--name", "docs", "--config", config], {
        stdio: ["ignore", "ignore", "inherit"],
      });
      expect(await once(adding, "exit")).toEqual([null, "SIGKILL"]);
      expect(embedded.length).toBeLessThanOrEqual(BATCH);

      const weir = closedAfterTest(await createWeir({ config }));
      await weir.sources.sync({});
      expect([embedded.length, new Set(embedded).size]).toEqual([MEMOS, MEMOS]);
      expect((await weir.sources.sync({})).embedded).toBe(0);

      await weir.sources.add({ name: "docs", url, access: [{ rows: { file: "attributes.files" } }] });
      const bestFor = async (files) => {
        const principal = { user: "ann", roles: [], groups: [], attributes: { files } };
        const steps = [{ sql: "SELECT file, text FROM docs" }, { retrieve: "money", count: 1 }];
        return (await weir.query({ steps }, { principal })).rows[0]?.[0];
      };
      expect(await bestFor(["memos.md", "board.md"])).toBe("board.md");
      expect(await bestFor(["memos.md", "staff.md"])).toBe("staff.md");
      rmSync(join(url, "staff.md"));
      expect(await bestFor(["staff.md"])).toBeUndefined();
      await weir.sources.remove("docs");
    },
  );
});
