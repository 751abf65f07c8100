import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ByteReader, ByteWriter, varintSize } from "./bytes.ts";
import { crc32c } from "./crc32c.ts";
import { sizeOf } from "./produce.ts";
import { BATCH_HEADER_BYTES, readBatches, writeBatch } from "./record-batch.ts";

const RUNS = { seed: 7, numRuns: 200 };

/** As a broker stores it, which sets the first offset. */
function batchAt(base, bodies) {
  const entries = bodies.map((body) => ({ partition: 3, session: "s", body }));
  const out = new ByteWriter(entries.reduce((sum, entry) => sum + sizeOf(entry), BATCH_HEADER_BYTES));
  writeBatch(out, entries, 1_700_000_000_000);
  out.view.setBigInt64(0, BigInt(base));
  return out.written;
}

const read = (bytes, from) => readBatches(new ByteReader(bytes), bytes.length, 3, from);

it.each([
  ["123456789", 0xe3069283],
  ["\0".repeat(32), 0x8a9136aa],
  ["", 0],
])("gives the published checksum of %j", (text, checksum) => {
  const bytes = Uint8Array.from(Buffer.from(`ab${text}`));
  expect(crc32c(new DataView(bytes.buffer), 2, bytes.length) >>> 0).toBe(checksum);
});

it("reads back any number that it wrote", () => {
  const check = (small, large) => {
    const { written } = new ByteWriter(13).varint(small).int64(large);
    const reader = new ByteReader(written);
    expect([reader.varint(), reader.at, reader.int64()]).toEqual([small, varintSize(small), large]);
  };
  fc.assert(fc.property(fc.integer(), fc.maxSafeInteger(), check), RUNS);
});

describe("reading batches", () => {
  it("gives any texts back from any offset, past 2^32 too", () => {
    const texts = fc.array(fc.string({ unit: "binary", maxLength: 200 }), { minLength: 1, maxLength: 80, size: "max" });
    const check = (bodies, skipped) => {
      const base = 2 ** 32 - 3;
      const page = read(batchAt(base, bodies), base + (skipped % bodies.length));
      const all = bodies.map((body, i) => ({ partition: 3, session: "s", body, offset: base + i }));
      expect([page.entries, page.next]).toEqual([all.slice(skipped % bodies.length), base + bodies.length]);
    };
    fc.assert(fc.property(texts, fc.nat(), check), RUNS);
  });

  it("stops before a batch that is cut short, wherever the cut is", () => {
    const [whole, cut] = [batchAt(10, ["a", "b"]), batchAt(12, ["c"])];
    for (let length = 0; length < cut.length; length++) {
      expect(read(Buffer.concat([whole, cut.subarray(0, length)]), 11)).toMatchObject({
        entries: [{ body: "b" }],
        next: 12,
      });
    }
  });

  it("passes over a transaction's marker", () => {
    const marker = batchAt(5, ["commit"]);
    marker.writeInt16BE(0b11_0000, 21);
    expect(read(marker, 5)).toMatchObject({ entries: [], next: 6 });
  });

  it("names a codec that it lacks, and the remedy", () => {
    const zstd = batchAt(5, ["x"]);
    zstd.writeInt16BE(4, 21);
    expect(() => read(zstd, 5)).toThrow(/offset 5 of partition 3 is compressed .* compression.type/);
  });
});
