import { type Failure, JsonObjectSchema, JsonSchema, ownValue, parse, WeirError } from "@weir/core";
import { z } from "zod";
import type { Admitted } from "../http/admission.ts";
import { bodyOf } from "../http/read-body.ts";

export const RpcIdSchema = z.union([z.string().max(1_000), z.number()]);

/** A request, a notification or a response. https://www.jsonrpc.org/specification */
const RpcMessageSchema = z.object({
  jsonrpc: z.literal("2.0"),
  id: RpcIdSchema.nullish(),
  method: z.string().optional(),
  params: JsonObjectSchema.default({}),
  result: JsonSchema.optional(),
});
export type RpcMessage = z.output<typeof RpcMessageSchema>;

/** A protocol's own numbers for Weir's error codes. */
export type RpcCodes = Readonly<Record<string, number>>;

const STANDARD_CODES: RpcCodes = { unknown_method: -32601, invalid_input: -32602 };
const INTERNAL_ERROR = -32603;

export async function rpcMessageOf(c: Admitted): Promise<RpcMessage> {
  return parse(RpcMessageSchema, await bodyOf(c), { what: "The JSON-RPC message" });
}

export const rpcResult = ({ id }: RpcMessage, result: object): object => ({ jsonrpc: "2.0", id, result });

export function rpcError({ id }: RpcMessage, { code, message }: Failure, codes: RpcCodes = {}): object {
  return {
    jsonrpc: "2.0",
    id: id ?? null,
    error: { code: ownValue(codes, code) ?? ownValue(STANDARD_CODES, code) ?? INTERNAL_ERROR, message },
  };
}

export function unknownMethod({ method }: RpcMessage, known: object): WeirError {
  return new WeirError(
    "unknown_method",
    `There is no method "${method}". There are: ${Object.keys(known).join(", ")}.`,
  );
}

/**
 * Sends an error as a JSON-RPC reply if the protocol has a number for it. Any other, such as a denied request, keeps
 * its HTTP status.
 */
export async function answeringErrors(
  c: Admitted,
  message: RpcMessage,
  codes: RpcCodes,
  work: () => Promise<Response>,
): Promise<Response> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof WeirError && Object.hasOwn({ ...STANDARD_CODES, ...codes }, error.code))) throw error;
    return c.json(rpcError(message, error, codes));
  }
}
