import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { CreateBucketCommand, DeleteObjectCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { DuckDBInstance } from "@duckdb/node-api";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import type { Weir } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { testServer, uniqueName } from "../support/servers.ts";

const minio = await testServer("minio");
const KEY = "minioadmin";
const stores = new Stores();
afterAll(() => stores.close());

// The SDK must find no credentials but those that a test gives it, and ask no metadata service for any.
for (const name of Object.keys(process.env).filter((one) => one.startsWith("AWS_"))) vi.stubEnv(name, undefined);
vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
vi.stubEnv("AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED", "true");
for (const name of ["AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"]) vi.stubEnv(name, join(stores.folder, "absent"));

describe.skipIf(!minio)("a bucket on MinIO", () => {
  const Bucket = uniqueName("lake").replace("_", "-");
  const credentials = { accessKeyId: KEY, secretAccessKey: KEY };
  const s3 = new S3Client({ endpoint: minio, region: "us-east-1", forcePathStyle: true, credentials });
  const put = (objects) =>
    Promise.all(Object.entries(objects).map(([Key, Body]) => s3.send(new PutObjectCommand({ Bucket, Key, Body }))));

  /** Stands between Weir and MinIO: it notes which objects are fetched, and can cut them short or rewrite a listing. */
  const wire = { fetched: [], cuts: false, rewrite: String };
  const proxy = createServer((incoming, outgoing) => {
    const key = decodeURIComponent(new URL(incoming.url, minio).pathname).slice(Bucket.length + 2);
    if (key && incoming.method === "GET") wire.fetched.push(key);
    const forward = request(
      minio + incoming.url,
      { method: incoming.method, headers: incoming.headers },
      async (reply) => {
        const body = Buffer.concat(await reply.toArray());
        const { "content-length": _length, ...headers } = reply.headers;
        if (!key) return outgoing.writeHead(reply.statusCode, headers).end(wire.rewrite(body));
        outgoing.writeHead(reply.statusCode, reply.headers);
        if (wire.cuts) outgoing.write(body.subarray(0, body.length / 2), () => outgoing.destroy());
        else outgoing.end(body);
      },
    );
    incoming.pipe(forward);
  });
  const urlOf = (prefix, login = `${KEY}:${KEY}@`) =>
    `s3://${login}${Bucket}/${prefix}?endpoint=http://127.0.0.1:${proxy.address().port}`;
  let weir: Weir;
  const rowsOf = async (sql) => (await weir.query({ sql })).rows;
  const fetchedBy = async (work) => {
    wire.fetched.length = 0;
    return [await work(), wire.fetched.toSorted()];
  };

  beforeAll(async () => {
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    await s3.send(new CreateBucketCommand({ Bucket }));
    weir = await stores.weir();
  }, 120_000);
  afterAll(() => void proxy.close());

  async function parquet(select) {
    const path = join(stores.folder, `${uniqueName("part")}.parquet`);
    const database = await DuckDBInstance.create();
    await (await database.connect()).run(`COPY (${select}) TO '${path}'`).finally(() => database.closeSync());
    return readFileSync(path);
  }

  it.each(["csv", "parquet"])("fetches only the %s files of the partitions that a filter names", async (format) => {
    const keyOf = (year, shop) => `${format}/sales/year=${year}/shop=${shop}/part-0.${format}`;
    for (const [year, shop, amount] of [
      [2023, "east", 1],
      [2024, "east", 20],
      [2024, "west", 300],
      [2025, "west", 4000],
    ])
      await put({
        [keyOf(year, shop)]: format === "csv" ? `amount\n${amount}\n` : await parquet(`SELECT ${amount} AS amount`),
      });
    await weir.sources.add({ url: urlOf(format) });
    const total = (where) =>
      fetchedBy(async () => (await rowsOf(`SELECT sum(amount) FROM ${format}.sales WHERE ${where}`))[0][0]);
    expect(await total("year = 2024 AND shop IN ('west', 'north')")).toEqual([300, [keyOf(2024, "west")]]);
    expect(await total("year = 1999")).toEqual([null, []]);
    expect(await total("year > 2024")).toEqual([4000, [keyOf(2025, "west")]]);
    expect(await total("year = 2023 OR amount = 20")).toEqual([21, [keyOf(2023, "east"), keyOf(2024, "east")]]);
    expect((await fetchedBy(() => weir.sources.sync({ sources: [format] })))[1]).toEqual([]);
  });

  it("reads every file where the wanted ones lack a column, and each side of a join", async () => {
    await put({ "grown/t/day=2025-01-01/a.csv": "id\n1\n", "grown/t/day=2025-01-02/a.csv": "id,note\n1,new\n" });
    await weir.sources.add({ url: urlOf("grown") });
    expect(await rowsOf("SELECT id, note FROM grown.t WHERE day = '2025-01-01'")).toEqual([[1, null]]);
    await weir.sources.add({ name: "twice", url: urlOf("grown") });
    const joined = "FROM twice.t a JOIN twice.t b USING (id) WHERE a.day = '2025-01-02' AND b.day < '2025-01-02'";
    expect(await rowsOf(`SELECT count(*) ${joined}`)).toEqual([[1]]);
  });

  it("lists over 1,000 documents, and stops giving one that was changed or deleted", async () => {
    for (let from = 0; from < 1050; from += 50)
      await put(
        Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`notes/${from + at}.md`, `Note ${from + at}.`])),
      );
    await put({
      "notes/z tide + ü.md": "The harbour floods in March.",
      "notes/broken.pdf": "no PDF",
      "notes-old/a.md": "Other.",
    });
    const { sources } = await weir.sources.add({ url: urlOf("notes") });
    expect(sources[0]).toMatchObject({ kind: "text", rows: 1051, warnings: [expect.stringContaining("broken.pdf")] });
    const found = async () =>
      JSON.stringify((await weir.query({ steps: [{ sql: "FROM notes.notes" }, { retrieve: "harbour floods" }] })).rows);
    expect(await found()).toMatch(/March.*z tide \+ ü\.md/);
    await put({ "notes/z tide + ü.md": "The harbour floods in April." });
    expect(await found()).toMatch(/April/);
    await s3.send(new DeleteObjectCommand({ Bucket, Key: "notes/z tide + ü.md" }));
    expect(await found()).not.toMatch(/harbour/);
  }, 400_000);

  it("reads one object, with credentials from the variables, and sees it change", async () => {
    await put({ "one/staff.csv": "name\nAda\n" });
    await expect(weir.sources.add({ url: urlOf("one/staff.csv", "") })).rejects.toMatchObject({
      code: "wrong_password",
    });
    vi.stubEnv("AWS_ACCESS_KEY_ID", KEY).stubEnv("AWS_SECRET_ACCESS_KEY", KEY);
    await weir.sources.add({ url: urlOf("one/staff.csv", "") });
    expect(await rowsOf("FROM staff")).toEqual([["Ada"]]);
    await put({ "one/staff.csv": "name\nEve\n" });
    expect(await rowsOf("FROM staff")).toEqual([["Eve"]]);
  });

  it("names a wrong key, a missing bucket and an empty prefix", async () => {
    const codeOf = (url) => weir.sources.add({ url }).catch(({ code }) => code);
    const urls = [
      urlOf("one", `${KEY}:guess@`),
      urlOf("one", "nobody:guess@"),
      urlOf("one").replace(Bucket, "no-such-bucket"),
      urlOf("void"),
    ];
    expect(await Promise.all(urls.map(codeOf))).toEqual(["wrong_password", "wrong_password", "not_found", "not_found"]);
  });

  it("fails a query whose download is cut off, and answers in full afterwards", async () => {
    await put({ "cut/counts.csv": `n\n${"1\n".repeat(5000)}` });
    await weir.sources.add({ url: urlOf("cut") });
    wire.cuts = true;
    await expect(rowsOf("SELECT sum(n) FROM cut.counts")).rejects.toMatchObject({ code: "unreachable" });
    wire.cuts = false;
    expect(await rowsOf("SELECT sum(n) FROM cut.counts")).toEqual([[5000]]);
  });

  it("reports a broken object and a huge one by their addresses, and reads the others", async () => {
    const parts = {
      "mixed/log/log_2024.parquet": await parquet("SELECT 1 AS n"),
      "mixed/log/log_2025.parquet": await parquet("SELECT 2 AS n"),
    };
    await put({ ...parts, "mixed/bad.parquet": "not Parquet at all", "mixed/huge.csv": "size\n1234567\n" });
    wire.rewrite = (body) => String(body).replace("<Size>13</Size>", `<Size>${2 ** 40}</Size>`);
    const [{ unreadable }] = (await weir.sources.add({ url: urlOf("mixed") })).sources;
    expect(unreadable).toMatchObject([
      {
        table: "bad",
        error: { code: "bad_file", message: expect.stringContaining(`s3://${Bucket}/mixed/bad.parquet`) },
      },
      { table: "huge", error: { code: "too_large", message: expect.stringMatching(/huge.csv holds over 20 GB/) } },
    ]);
    expect(await rowsOf("SELECT source_file FROM mixed.log WHERE n = 2")).toEqual([["log/log_2025.parquet"]]);
  });
});
