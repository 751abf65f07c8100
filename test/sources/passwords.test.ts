import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { openMongoStore, openSqliteStore } from "@weir/store";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { createWeir } from "weir";
import { backUpTo, restoreFrom } from "../../packages/weir/src/node/backups.ts";
import { SecretKey } from "../../packages/weir/src/node/secret-key.ts";
import { StoredSecrets } from "../../packages/weir/src/node/stored-secrets.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { Deployment } from "../support/deployment.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";

const PASSWORD = "tulip-of-1637";
const [KEY, NEW_KEY] = ["k".repeat(32), "n".repeat(40)];
const logger = { info() {}, warn() {} };
afterEach(() => vi.unstubAllEnvs());

/** An empty Redis that takes one password. */
async function lockedRedis() {
  const server = createServer((socket) =>
    socket.on("error", logger.warn).on("data", (bytes) => {
      for (const command of String(bytes)
        .split(/^\*\d+\r\n/m)
        .slice(1)) {
        if (/^auth/im.test(command) && !command.includes(PASSWORD)) socket.write("-WRONGPASS no\r\n");
        else socket.write(/^scan/im.test(command) ? "*2\r\n$1\r\n0\r\n*0\r\n" : "+OK\r\n");
      }
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

async function using(dataDir, work) {
  const weir = await createWeir({ dataDir, config: false, embedding: false, logger });
  return work(weir).finally(() => weir.close());
}

const settingsOf = (dataDir) =>
  loadSettings({ config: false, env: process.env, given: { origin: "", values: { dataDir } } });
const syncFailures = (dataDir) => using(dataDir, async (weir) => (await weir.sources.sync({})).failed);
const holdersIn = (folder) => readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes(PASSWORD));

async function folderWithSource() {
  const [dataDir, host] = [scratchFolder(), await lockedRedis()];
  await using(dataDir, (weir) => weir.sources.add({ name: "cache", url: `redis://reader:${PASSWORD}@${host}` }));
  return dataDir;
}

/** As version 0.1.0 left it after `sources add` with the password in the URL. */
function releasedFolder() {
  const dataDir = scratchFolder();
  for (const name of ["log.sqlite", "store.sqlite"]) {
    const packed = readFileSync(new URL(`fixtures/plain-password/${name}.gz`, import.meta.url));
    writeFileSync(join(dataDir, name), gunzipSync(packed));
  }
  return dataDir;
}

async function backupOf(dataDir) {
  const path = join(scratchFolder(), "backup.gz");
  await backUpTo(path, await settingsOf(dataDir));
  return { path, text: gunzipSync(readFileSync(path)).toString() };
}

it("keeps a password encrypted, under a private key that no backup holds", async () => {
  const dataDir = await folderWithSource();
  expect(await syncFailures(dataDir)).toEqual([]);
  expect(holdersIn(dataDir)).toEqual([]);
  const keyFile = join(dataDir, "secret.key");
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  const { path, text } = await backupOf(dataDir);
  expect(text).not.toContain(PASSWORD);
  expect(text).not.toContain(readFileSync(keyFile, "utf8").trim());

  const restored = scratchFolder();
  await restoreFrom(path, await settingsOf(restored));
  expect(await syncFailures(restored)).toMatchObject([
    { error: { code: "missing_secret", message: expect.stringContaining("WEIR_SECRET_KEY") } },
  ]);
  copyFileSync(keyFile, join(restored, "secret.key"));
  expect(await syncFailures(restored)).toEqual([]);
});

it("encrypts what version 0.1.0 stored, at the first start, and still logs in with it", async () => {
  const [dataDir, host] = [releasedFolder(), await lockedRedis()];
  expect(holdersIn(dataDir)).toEqual(["store.sqlite"]);
  await using(dataDir, async (weir) => {
    const { passwordFrom } = (await weir.sources.show("cache")).connection;
    await weir.sources.add({ name: "cache", url: `redis://reader@${host}`, passwordFrom });
    await expect(weir.sources.add({ name: "other", url: `redis://reader:guess@${host}` })).rejects.toThrow(/refused/);
  });
  expect(holdersIn(dataDir)).toEqual([]);
  expect((await backupOf(dataDir)).text).not.toMatch(/"salt"/);
});

it("encrypts it before a backup too, where no newer Weir has started", async () => {
  expect((await backupOf(releasedFolder())).text).not.toContain(PASSWORD);
});

it("moves to the key of the setting, and from that to a new one", async () => {
  const dataDir = await folderWithSource();
  vi.stubEnv("WEIR_SECRET_KEY", KEY);
  await syncFailures(dataDir);
  rmSync(join(dataDir, "secret.key"));
  vi.stubEnv("WEIR_SECRET_KEY", `${NEW_KEY},${KEY}`);
  await syncFailures(dataDir);
  vi.stubEnv("WEIR_SECRET_KEY", NEW_KEY);
  expect(await syncFailures(dataDir)).toEqual([]);
  expect(existsSync(join(dataDir, "secret.key"))).toBe(false);
  vi.stubEnv("WEIR_SECRET_KEY", "short");
  await expect(syncFailures(dataDir)).rejects.toThrow(/fewer than 32 characters/);
});

it("takes passwords along when a data folder is restored elsewhere", async () => {
  const target = scratchFolder();
  await restoreFrom(await folderWithSource(), await settingsOf(target));
  expect(await syncFailures(target)).toEqual([]);
});

it("stores nothing without a key, and refuses a ciphertext that was moved", async () => {
  const store = closedAfterTest(await openSqliteStore({ path: ":memory:" }));
  await expect(new StoredSecrets(store, { keys: [] }).put(PASSWORD)).rejects.toThrow(/Set WEIR_SECRET_KEY/);
  expect(await store.collections()).toEqual([]);
  const secrets = new StoredSecrets(store, { keys: [new SecretKey(KEY)] });
  const [mine, other] = [await secrets.put("mine"), await secrets.put("other")];
  const values = store.collection("secrets.values");
  await values.put(`secret/${mine}`, (await values.get(`secret/${other}`)).value);
  await expect(secrets.get(mine)).rejects.toThrow(/damaged/);
});

const [broker, mongodb] = [await testServer("kafka"), await testServer("mongodb")];

it.skipIf(!broker || !mongodb)(
  "does not serve or back up a cluster's plain-text passwords until it has a key",
  async () => {
    const { settings } = closedAfterTest(new Deployment({ broker, mongodb, partitions: 1 }));
    const start = async (services) => (await createWeir({ ...settings, services, logger })).close();
    await start([]);
    const values = closedAfterTest(await openMongoStore(settings.mongodb)).collection("secrets.values");
    await values.put("secret/old", PASSWORD);

    await expect(start(["data-registry"])).rejects.toThrow(/not yet encrypted.* Set WEIR_SECRET_KEY/);
    const { config, ...given } = settings;
    const loaded = await loadSettings({ config, env: {}, given: { origin: "", values: given } });
    await expect(backUpTo(join(scratchFolder(), "backup.gz"), loaded)).rejects.toThrow(/Set WEIR_SECRET_KEY/);
    await start([]);

    vi.stubEnv("WEIR_SECRET_KEY", KEY);
    await start([]);
    expect(new SecretKey(KEY).decrypt("old", (await values.get("secret/old")).value)).toBe(PASSWORD);
  },
);

it("refuses a URL that holds a second secret, before it is logged", async () => {
  const dataDir = scratchFolder();
  const url = `postgres://reader@${await lockedRedis()}/hr?sslpassword=${PASSWORD}`;
  await expect(using(dataDir, (weir) => weir.sources.add({ url }))).rejects.toThrow(/no secret but/);
  expect(holdersIn(dataDir)).toEqual([]);
});
