import { createRequire } from "node:module";
import type { Broker } from "kafkajs";
import { ByteReader } from "./bytes.ts";

const { createErrorFromCode } = createRequire(import.meta.url)("kafkajs/src/protocol/error") as {
  createErrorFromCode(code: number): Error;
};

export interface Api {
  readonly apiKey: number;
  readonly apiVersion: number;
  readonly apiName: string;
}

/** What kafkajs's brokers send their requests by, which it does not declare. */
interface Connected {
  readonly connectionPool: { send(exchange: object): Promise<Buffer> };
}

const asItIs = (bytes: Buffer): Buffer => bytes;

/**
 * Sends a request's body over kafkajs's connection, which has the TLS, the login and the timeouts, and gives the
 * answer's. Its own codec makes several buffers for each record, and cost more than all that Weir does with one.
 */
export async function exchange(broker: Broker, api: Api, body: Buffer): Promise<ByteReader> {
  const request = { ...api, encode: () => ({ buf: body, buffer: body }) };
  const response = { decode: asItIs, parse: asItIs };
  return new ByteReader(await (broker as unknown as Connected).connectionPool.send({ request, response }));
}

/** The error that kafkajs would make of a code, with the protocol's name for it as its `type`. */
export const errorOfCode = createErrorFromCode;
