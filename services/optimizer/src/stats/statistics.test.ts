import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSqliteStore } from "@weir/store";
import { afterAll, describe, expect, it } from "vitest";
import { estimateCall } from "./profile.ts";
import { Statistics, subjectId } from "./statistics.ts";

const folder = mkdtempSync(join(tmpdir(), "weir-statistics-"));
const logger = { info() {}, warn() {} };
const store = await openSqliteStore({ path: join(folder, "store.db") });
let tenants = 0;
afterAll(async () => {
  await store.close();
  rmSync(folder, { recursive: true });
});

const subject = { agent: "a" };
const times = (count, make) => Array.from({ length: count }, (_, at) => ({ ...subject, ...make(at) }));
const read = async (statistics, tenant) => (await statistics.read(tenant, [subject], "exact"))(subject);
function profileAfter(...batches) {
  const [statistics, tenant] = [new Statistics(store, logger), `t${tenants++}`];
  statistics.observe(tenant, batches.flat());
  return read(statistics, tenant);
}
const wobble = (at) => 1 + 0.1 * Math.sin(at * 12.9898);

describe("a profile", () => {
  it("gives cost and latency as functions of input size", async () => {
    const size = (at) => 100 + ((at * 37) % 60) * 100;
    const { costUsd, latencyMs } = await profileAfter(
      times(60, (at) => ({
        inputSize: size(at),
        costUsd: size(at) * 1e-6,
        latencyMs: (200 + size(at) / 10) * wobble(at),
      })),
    );
    expect(costUsd.at(20_000).centre).toBeCloseTo(0.02, 6);
    expect(latencyMs.at(500).centre / 250).toBeCloseTo(1, 0.7);
    expect(latencyMs.at(5000).centre / 700).toBeCloseTo(1, 0.7);
  });

  it("puts rare slow calls in the tail, not in the median", async () => {
    const { latencyMs } = await profileAfter(times(100, (at) => ({ latencyMs: at % 10 === 3 ? 2000 : 100 })));
    expect(latencyMs.at()).toMatchObject({ centre: 100, high: expect.closeTo(2000) });
  });

  it("gives quality by input size, and more narrowly as verdicts come", async () => {
    const verdict = (at) =>
      at % 2 ? { inputSize: 50, quality: 1 } : { inputSize: 9000, quality: Number(at % 4 === 0) };
    const [few, many] = [await profileAfter(times(12, verdict)), await profileAfter(times(600, verdict))];
    const width = ({ quality }) => quality.at().high - quality.at().low;
    expect(width(many)).toBeLessThan(width(few) / 4);
    expect(many.quality.at(60).centre).toBeGreaterThan(0.95);
    expect(many.quality.at(8000).centre).toBeLessThan(0.55);
  });

  it("forgets a long good record within a few calls of a change, and not for one bad call", async () => {
    const good = times(500, (at) => ({ latencyMs: 100 * wobble(at), quality: Number(at % 20 !== 7) }));
    const bad = (count) => times(count, () => ({ latencyMs: 900, quality: 0 }));
    const [blip, changed] = [await profileAfter(good, bad(1)), await profileAfter(good, bad(4))];
    expect(blip.latencyMs.at().centre).toBeLessThan(115);
    expect(blip.quality.at().centre).toBeGreaterThan(0.9);
    expect([changed.latencyMs.at().centre, changed.quality.at().centre]).toEqual([900, 0]);
  });

  it("holds nothing against an agent but what is declared or recently measured", async () => {
    const assumed = { guess: { costUsd: 5, latencyMs: 70, quality: 0.5 }, nowMs: Date.now() };
    expect(estimateCall(await profileAfter(), assumed).optimistic).toEqual({ costUsd: 0, latencyMs: 0, quality: 1 });
    const slow = await profileAfter(times(10, () => ({ latencyMs: 400 })));
    expect(estimateCall(slow, assumed).optimistic.latencyMs).toBe(400);
    expect(estimateCall(slow, { ...assumed, nowMs: Date.now() + 2 * 3_600_000 }).optimistic.latencyMs).toBe(0);
  });
});

describe("replicas", () => {
  it("lose none of each other's observations, and keep tenants apart", async () => {
    const replicas = [0, 1, 2, 3].map(() => new Statistics(store, logger));
    for (let round = 0; round < 5; round++) {
      for (const replica of replicas)
        replica.observe(
          "shared",
          times(10, () => ({ quality: 1 })),
        );
      await Promise.all(replicas.map((replica) => replica.flush()));
    }
    expect((await read(new Statistics(store, logger), "shared")).verdicts).toBe(200);
    expect((await read(replicas[0], "other")).verdicts).toBe(0);
  });

  it("choose by what another has just recorded", async () => {
    const [one, other] = [new Statistics(store, logger), new Statistics(store, logger)];
    expect((await read(other, "fresh")).verdicts).toBe(0);
    await one.record(
      "fresh",
      times(3, () => ({ quality: 1 })),
    );
    expect((await read(other, "fresh")).verdicts).toBe(3);
  });
});

it("serves readers that wait together by one write, though observations keep coming", async () => {
  const [statistics, tenant] = [new Statistics(store, logger), `t${tenants++}`];
  const observe = () => statistics.observe(tenant, [{ ...subject, latencyMs: 1 }]);
  const stored = store.collection("optimizer.measurements");
  observe();
  const observing = setInterval(observe, 0);
  await Promise.all(Array.from({ length: 200 }, () => read(statistics, tenant).then(observe)));
  clearInterval(observing);
  expect((await stored.get(subjectId(tenant, subject))).revision).toBe(1);
  await statistics.flush();
});
