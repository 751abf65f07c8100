import { createHook } from "node:async_hooks";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import kafkajs from "kafkajs";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { KAFKA_USER } from "../../../../scripts/servers/kafka.mjs";
import { bodies, eventually, joinAndWatch, numbered, readAll, watch } from "../../../../test/support/logs.ts";
import { mayOwn, type OwnServer, ownServer } from "../../../../test/support/own-server.ts";
import { closedAfterTest } from "../../../../test/support/scratch.ts";
import { testServer, uniqueName } from "../../../../test/support/servers.ts";
import { Channel } from "./channel.ts";
import { type KafkaLogOptions, openKafkaLog } from "./index.ts";
import { toSettings } from "./kafka-log.ts";
import { sendRequest } from "./kafkajs-internals.ts";
import type { KafkaSettings } from "./options.ts";
import { ByteWriter } from "./wire/bytes.ts";
import { createTopic } from "./wire/create-topic.ts";

const broker = await testServer("kafka");
const entry = (body: string, partition = 0) => ({ partition, session: "s", body });

async function open(options: Partial<KafkaLogOptions> = {}) {
  const { prefix = uniqueName("traps") } = options;
  const log = closedAfterTest(await openKafkaLog({ brokers: [`${broker}`], partitions: 2, ...options, prefix }));
  return { log, prefix, topic: `${prefix}.log` };
}

async function connected<Kind extends "admin" | "producer">(kind: Kind) {
  const client = new kafkajs.Kafka({ brokers: [`${broker}`], logLevel: kafkajs.logLevel.NOTHING })[kind]();
  await client.connect();
  onTestFinished(() => client.disconnect());
  return client as ReturnType<kafkajs.Kafka[Kind]>;
}

async function topicWith(name: string, value: string) {
  const prefix = uniqueName("traps");
  const topics = [{ topic: `${prefix}.log`, numPartitions: 2, configEntries: [{ name, value }] }];
  await (await connected("admin")).createTopics({ topics, waitForLeaders: false });
  return prefix;
}

describe.skipIf(!broker)("the ways in which kafkajs loses or delays a message", () => {
  it("stores the next send to a partition after a send to two has failed on the other", async () => {
    const { log } = await open({ prefix: await topicWith("max.message.bytes", "1000") });
    void log.append(entry("beside the failure", 0));
    await expect(log.append(entry("x".repeat(5000), 1))).rejects.toMatchObject({ code: "log_refused" });
    await log.append(entry("acknowledged", 0));
    expect(bodies(await readAll(log, 0))).toContain("acknowledged");
  });

  it("refuses a partition that does not exist, and stores in one that is newer than its metadata", async () => {
    const { log, prefix } = await open();
    const member = await joinAndWatch(log, "workers");
    await log.append(entry("loads the metadata"));
    await expect(log.append(entry("nowhere", 2))).rejects.toMatchObject({ code: "unknown_partition" });
    await open({ prefix, partitions: 3 });
    await eventually(() => expect([log.partitions, member.owned()]).toEqual([3, [0, 1, 2]]));
    await log.append(entry("new", 2));
    expect(bodies(await readAll(log, 2))).toEqual(["new"]);
  });

  it("keeps the order of sends that overlap, and splits a tick that is over 1 MiB", async () => {
    const { log } = await open();
    const appends = [];
    for (const [index, body] of numbered(200).entries()) {
      appends.push(log.append(entry(body.padEnd(index < 12 ? 300_000 : 0))));
      if (index >= 12) await new Promise(setImmediate);
    }
    await Promise.all(appends);
    expect(bodies(await readAll(log, 0)).map((body) => body.trim())).toEqual(numbered(200));
  });

  it("says so where retention has passed a reader or a follower, and goes on feeding the others", async () => {
    const { log, topic } = await open();
    for (const body of numbered(3)) await log.append(entry(body));
    const admin = await connected("admin");
    await admin.fetchTopicOffsets(topic);
    await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: "2" }] });
    await expect(readAll(log, 0)).rejects.toMatchObject({ code: "log_truncated" });
    const [behind, inside, beyond] = [watch(log, 0, 0), watch(log, 0, 2), watch(log, 1, 50)];
    await eventually(() => expect([...behind.errors, ...beyond.errors]).toHaveLength(2));
    expect([...behind.errors, ...beyond.errors]).toMatchObject([{ code: "log_truncated" }, { code: "log_truncated" }]);
    await log.append(entry("3"));
    await eventually(() => expect(bodies(inside.entries)).toEqual(["2", "3"]));
  });

  it("feeds partitions that are added one by one while polls are waiting", async () => {
    const { log } = await open({ partitions: 8 });
    for (let partition = 0; partition < 8; partition++) {
      const { entries } = watch(log, partition);
      await sleep(10);
      await log.append(entry(`${partition}`, partition));
      await eventually(() => expect(bodies(entries)).toEqual([`${partition}`]));
    }
  });

  it("sets no timer with a negative delay on an idle connection", async () => {
    const { log } = await open();
    await log.append(entry("connects"));
    let timers = 0;
    const hook = createHook({ init: (_id, type) => void (type === "Timeout" && timers++) }).enable();
    await sleep(500);
    hook.disable();
    expect(timers).toBeLessThan(30);
  });

  it("hands on a stranger's compressed record with no key or value, and what follows it", async () => {
    const { log, topic } = await open();
    const messages = [{ partition: 0, key: null, value: null }];
    await (await connected("producer")).send({ topic, messages, compression: kafkajs.CompressionTypes.GZIP });
    await log.append(entry("ours"));
    expect(await readAll(log, 0)).toMatchObject([{ session: "", body: "" }, { body: "ours" }]);
  });

  it("writes what kafkajs reads, and reads what it writes", async () => {
    const { log, prefix, topic } = await open();
    const texts = ["", "é😀\u0000", ...[63, 64, 8191, 8192, 300_000].map((length) => "x".repeat(length))];
    await Promise.all(texts.map((body) => log.append({ partition: 1, session: "sé", body })));
    const read = [];
    const consumer = new kafkajs.Kafka({ brokers: [`${broker}`], logLevel: kafkajs.logLevel.NOTHING }).consumer({
      groupId: prefix,
      maxWaitTimeInMs: 100,
    });
    onTestFinished(() => consumer.disconnect());
    await consumer.subscribe({ topic, fromBeginning: true });
    await consumer.run({ eachMessage: async ({ message }) => void read.push([`${message.key}`, `${message.value}`]) });
    await eventually(() => expect(read).toEqual(texts.map((text) => ["sé", text])));

    const messages = texts.map((value, i) => ({
      partition: 0,
      key: "k",
      value,
      headers: { a: "b" },
      timestamp: `${i * 2 ** 38}`,
    }));
    await (await connected("producer")).send({ topic, messages });
    expect(bodies(await readAll(log, 0))).toEqual(texts);
  });

  it("shows two writers the same order, though each hears of its own entries first", async () => {
    const { log, prefix } = await open();
    const logs = [log, (await open({ prefix })).log];
    const seen = logs.map((each) => watch(each, 0).entries);
    for (const body of numbered(40)) await log.append(entry(`alone ${body}`));
    await Promise.all(
      logs.map(async (each, writer) => {
        for (const body of numbered(150)) await each.append(entry(`${writer} ${body}`));
      }),
    );
    const stored = await readAll(log, 0);
    expect(stored).toHaveLength(340);
    await eventually(() => expect(seen).toEqual([stored, stored]));
  });

  it("refuses a compacted topic, and more replicas than there are brokers", async () => {
    await expect(open({ prefix: await topicWith("cleanup.policy", "compact") })).rejects.toThrow(/is compacted/);
    await expect(open({ replication: 99 })).rejects.toThrow(/no more replicas than there are brokers/);
  });
});

/** Sets a quota for the log's client id. See https://kafka.apache.org/protocol#The_Messages_AlterClientQuotas. */
async function limitReads(settings: KafkaSettings, bytesPerSecond: number) {
  const channel = new Channel(settings);
  onTestFinished(() => channel.destroy());
  await channel.cluster.connect();
  await channel.cluster.refreshMetadata();
  const head = new ByteWriter(300)
    .int32(1)
    .int32(1)
    .string("client-id")
    .string(settings.prefix)
    .int32(1)
    .string("consumer_byte_rate");
  const rest = Buffer.alloc(10);
  rest.writeDoubleBE(bytesPerSecond);
  const api = { apiKey: 49, apiVersion: 0, apiName: "AlterClientQuotas" };
  const answer = await sendRequest(
    await channel.cluster.findControllerBroker(),
    api,
    Buffer.concat([head.written, rest]),
  );
  expect(answer.readInt16BE(8)).toBe(0);
}

describe.skipIf(!mayOwn("kafka"))("with a broker of its own", () => {
  let server: OwnServer;
  beforeAll(async () => {
    server = await ownServer("kafka", { setup: { clientCertificate: true } });
  });
  afterAll(() => server?.remove());

  function overTls() {
    const [ca, cert, key] = ["ca.pem", "client.pem", "client.key"].map((file) => readFileSync(join(server.dir, file)));
    return { brokers: [`127.0.0.1:${server.ports[1]}`], ssl: { ca, cert, key } };
  }

  it.each(["plain", "scram-sha-256", "scram-sha-512"] as const)(
    "logs in with %s, and refuses a wrong password",
    async (mechanism) => {
      const { log } = await open({ ...overTls(), sasl: { ...KAFKA_USER, mechanism } });
      const { entries } = watch(log, 0);
      await log.append(entry("secret"));
      await eventually(() => expect(bodies(entries)).toEqual(["secret"]));
      const sasl = { ...KAFKA_USER, mechanism, password: "hunter2" };
      const refusal = await open({ ...overTls(), sasl }).catch((error) => error);
      expect(refusal).toMatchObject({ code: "log_refused", message: expect.not.stringContaining("hunter2") });
    },
  );

  it("names the certificate, where it does not know the broker's or has none of its own", async () => {
    const { brokers, ssl } = overTls();
    for (const lacking of [{ ...ssl, ca: undefined }, { ca: ssl.ca }])
      await expect(open({ brokers, ssl: lacking, sasl: KAFKA_USER, outageTimeoutMs: 1 })).rejects.toThrow(
        /certificate/,
      );
  });

  it("logs in with a bearer token, goes on when the login is renewed, and refuses one that has expired", async () => {
    const jwt = (exp: number) =>
      `${[{ alg: "none" }, { sub: "weir", exp }].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".")}.`;
    const withToken = (exp: number) =>
      open({ ...overTls(), sasl: { mechanism: "oauthbearer", token: async () => jwt(exp) } });
    const { log } = await withToken(Math.round(Date.now() / 1000) + 3_600);
    const follower = watch(log, 0);
    await log.append(entry("before"));
    // The broker's logins last 13 s, and kafkajs renews one 10 s before its end.
    await sleep(3_500);
    await log.append(entry("after"));
    await eventually(() => expect([...new Set(bodies(follower.entries))]).toEqual(["before", "after"]));
    expect(follower.errors).toEqual([]);
    await expect(withToken(1_000)).rejects.toMatchObject({
      code: "log_refused",
      message: expect.stringContaining("invalid_token"),
    });
  });

  it("waits out a quota, since a throttled fetch is no outage", async () => {
    const settings = { brokers: [server.address], prefix: uniqueName("throttled") };
    const { log } = await open(settings);
    for (const body of numbered(14)) await log.append(entry(body.padEnd(100_000)));
    await limitReads(toSettings(settings), 100_000);
    const { log: impatient } = await open({ ...settings, outageTimeoutMs: 300 });
    expect(await readAll(impatient, 0)).toHaveLength(14);
  });

  it("gives the broker's own reason for refusing a topic", async () => {
    await expect(open({ brokers: [server.address], partitions: 20_000 })).rejects.toMatchObject({
      code: "log_refused",
      message: expect.stringMatching(/number of partitions.*cleanup.policy=delete/s),
    });
    const channel = new Channel(toSettings({ brokers: [server.address] }));
    onTestFinished(() => channel.destroy());
    const topic = {
      name: uniqueName("refused"),
      partitions: 1,
      replication: 1,
      config: { "compression.type": "none at all" },
    };
    await expect(createTopic(channel.cluster, topic)).rejects.toMatchObject({
      code: "log_refused",
      message: expect.stringContaining("Invalid value none at all for configuration compression.type"),
    });
  });

  it("waits or fails clearly while the broker is dead, and then goes on with nothing lost", async () => {
    const settings = { brokers: [server.address], sessionTimeoutMs: 1500, outageTimeoutMs: 120_000 };
    const { log, prefix } = await open(settings);
    const { log: impatient } = await open({ ...settings, prefix, outageTimeoutMs: 500 });
    const [follower, member] = [watch(log, 0), await joinAndWatch(log, "workers")];
    await log.append(entry("before"));

    await server.kill();
    const waiting = log.append(entry("during"));
    await expect(impatient.append(entry("refused", 1))).rejects.toMatchObject({ code: "log_unavailable" });
    await eventually(() => expect([log.healthy(), member.owned()]).toEqual([false, []]));

    await server.restart();
    await waiting;
    await eventually(() => expect([log.healthy(), member.owned()]).toEqual([true, [0, 1]]));
    await eventually(() => expect([...new Set(bodies(follower.entries))]).toEqual(["before", "during"]));
    expect(follower.errors).toEqual([]);
  });
});
