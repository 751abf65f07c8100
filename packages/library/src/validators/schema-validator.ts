import { z } from "zod";
import type { Ports } from "../member.ts";
import { defineValidator, type Validator, type ValidatorOptions } from "./define-validator.ts";

export interface SchemaValidatorOptions extends ValidatorOptions {
  /** What each value must fit, by its port's name. */
  readonly shape: Ports;
}

/** @example schemaValidator({ name: "short-title", shape: { title: z.string().max(60) } }); */
export function schemaValidator({ shape, ...options }: SchemaValidatorOptions): Validator {
  const schema = z.object(shape);
  return defineValidator({
    description: `Checks ${Object.keys(shape).join(" and ")} against a schema`,
    ...options,
    // A value that does not fit must get as far as a verdict.
    inputs: Object.fromEntries(Object.keys(shape).map((port) => [port, z.unknown().optional()])),
    async check(values) {
      const { error } = await schema.safeParseAsync(values);
      const lines = error?.issues.map(({ path, message }) => `${path.map(String).join(".")}: ${message}`);
      return { ok: error === undefined, reason: lines?.join("; ") };
    },
  });
}
