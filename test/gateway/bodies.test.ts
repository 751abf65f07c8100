import { expect, it } from "vitest";
import { openGateway } from "./harness.ts";

async function open() {
  const { url, operator } = await openGateway([]);
  const { secret } = await operator.keys.create({ user: "ada" });
  const headers = { authorization: `Bearer ${secret}`, "content-type": "application/json" };
  return (chunks: Uint8Array[]) =>
    fetch(`${url}/v1/sessions`, { method: "POST", headers, body: ReadableStream.from(chunks), duplex: "half" });
}

it("reads a body that comes in chunks, with no declared length", async () => {
  const response = await (await open())([Buffer.from('{"agents"'), Buffer.from(":[]}")]);
  expect(await response.json()).toEqual({ id: expect.stringMatching(/^s\d/) });
});

it("refuses such a body once it passes the limit", async () => {
  const response = await (await open())(Array(65).fill(Buffer.alloc(2 ** 20, " ")));
  expect([response.status, (await response.json()).code]).toEqual([413, "too_large"]);
});

it("keeps every digit of a long number in a body", async () => {
  const { call, operator } = await openGateway([]);
  const body = '{"sql":"SELECT $id","parameters":{"id":9223372036854775783}}';
  const { secret } = await operator.keys.create({ user: "ada" });
  expect((await (await call(secret, "POST", "/v1/data/query", body)).json()).rows).toEqual([["9223372036854775783"]]);
});
