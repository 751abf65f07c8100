import type { Transport } from "@weir/messages";
import type { z } from "zod";
import type { Admitted } from "./admission.ts";

export interface Route {
  readonly method: "get" | "post";
  readonly path: string;
  readonly summary: string;
  readonly query?: z.ZodObject;
  /** Without one, a POST takes raw bytes. */
  readonly body?: z.ZodType;
  readonly reply?: z.ZodType;
  /** What a route with no `reply` gives. Server-sent events by default. */
  readonly streams?: string;
  /** The API parses what it is given, so a handler only moves values. */
  handle(c: Admitted, api: Transport): Promise<Response> | Response;
}
