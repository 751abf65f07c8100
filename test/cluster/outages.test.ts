import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createWeir, type Session, type Weir } from "weir";
import { Deployment, type Served } from "../support/deployment.ts";
import { eventually } from "../support/logs.ts";
import { mayOwn, type OwnServer, ownServer } from "../support/own-server.ts";

async function values(session: Session, tag: string) {
  const found = [];
  for await (const { value } of session.read({ include: [tag], follow: false })) found.push(value);
  return found;
}

describe.skipIf(!mayOwn("kafka") || !mayOwn("mongodb"))("when a server goes down", { timeout: 300_000 }, () => {
  let kafka: OwnServer;
  let mongodb: OwnServer;
  let deployment: Deployment;
  let services: Served;
  let weir: Weir;

  beforeAll(async () => {
    [kafka, mongodb] = await Promise.all([ownServer("kafka"), ownServer("mongodb")]);
    const impatient = `${mongodb.address}/?serverSelectionTimeoutMS=1500`;
    deployment = new Deployment({ broker: kafka.address, mongodb: impatient, partitions: 2, sessionTimeoutMs: 3_000 });
    services = deployment.serve(["agent-registry", "coordinator", "archiver", "--agents", "test/chaos/agents.ts"]);
    await services.ready;
    weir = await createWeir(deployment.settings);
  }, 300_000);

  afterAll(async () => {
    await weir?.close();
    await deployment?.close().catch(() => {});
    await Promise.all([kafka?.remove(), mongodb?.remove()]);
  });

  it("holds a post while Kafka is down, fails the health check, and comes back by itself", async () => {
    const session = await weir.sessions.create({ agents: ["clerk"] });
    expect(await services.health()).toBe(200);
    await kafka.kill();
    const post = session.post({ value: "during", tags: ["note"] });
    await eventually(async () => expect(await services.health()).toBe(503));
    expect(await Promise.race([post, sleep(0, "waiting")])).toBe("waiting");
    await kafka.restart();
    await post;
    await eventually(async () =>
      expect([await values(session, "filed"), await services.health()]).toEqual([["during"], 200]),
    );
  });

  it("refuses clearly what needs MongoDB while that is down, and loses nothing that it acknowledged", async () => {
    const session = await weir.sessions.create({ agents: ["clerk"] });
    await mongodb.kill();
    await session.post({ value: "small", tags: ["note"] });
    const large = { id: "large", value: "x".repeat(1_000_000), tags: ["note"] };
    await expect(session.post(large)).rejects.toMatchObject({ code: "store_unavailable", retryable: true });
    await mongodb.restart();
    await eventually(() => session.post(large));
    await eventually(async () =>
      expect((await values(session, "filed")).map(({ length }) => length)).toEqual([5, 1_000_000]),
    );
    await eventually(async () => expect(await services.health()).toBe(200));
  });
});
