import { randomBytes } from "node:crypto";
import { createRequire } from "node:module";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { BRANCHES, CHAIN, PAYLOAD } from "./shape.mjs";

const pg = createRequire(import.meta.resolve("@dbos-inc/dbos-sdk"))("pg");
const TABLE_BYTES = "SELECT sum(pg_total_relation_size(relid)) AS bytes FROM pg_stat_user_tables";

const noOp = (name, payload) => DBOS.runStep(async () => payload, { name });
const workflow = (name, work) => DBOS.registerWorkflow(work, { name });

const chain = workflow("chain", async (payload) => {
  let value = payload;
  for (const name of CHAIN) value = await noOp(name, value);
  return value;
});

const fan = workflow("fan", async (payload) => {
  const value = await noOp("split", payload);
  const [first] = await Promise.allSettled(BRANCHES.map((name) => noOp(name, value)));
  return noOp("join", first.value);
});

const talk = workflow("talk", async (count) => {
  for (let i = 0; i < count; i++) await DBOS.writeStream("text", PAYLOAD);
  await DBOS.closeStream("text");
});

const history = workflow("history", async (messages) => {
  for (let said = 0; said < messages; said++) await noOp("say", PAYLOAD);
});

async function query(connectionString, sql) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** DBOS, on a PostgreSQL database of its own, which it creates. */
export async function open({ postgres }) {
  const database = `dbos_${randomBytes(4).toString("hex")}`;
  const systemDatabaseUrl = new URL(`/${database}`, postgres).href;
  DBOS.setConfig({ name: "bench", systemDatabaseUrl, logLevel: "error" });
  await DBOS.launch();
  return {
    chain: (payload) => chain(payload),
    fan: (payload) => fan(payload),
    history: (messages) => history(messages),
    async *chunks(count) {
      yield* DBOS.readStream((await DBOS.startWorkflow(talk)(count)).workflowID, "text");
    },
    async close() {
      await DBOS.shutdown();
      const { rows } = await query(systemDatabaseUrl, TABLE_BYTES);
      await query(postgres, `DROP DATABASE ${database} WITH (FORCE)`);
      return Number(rows[0].bytes);
    },
  };
}
