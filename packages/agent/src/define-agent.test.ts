import { describe, expect, it } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { defineAgent } from "./define-agent.ts";
import { streaming } from "./ports.ts";

const define = (more: object) => defineAgent({ name: "a", process: () => {}, ...more });

describe("defineAgent", () => {
  it("describes its ports as JSON Schema, with which are optional and which stream", () => {
    const inputs = {
      text: z.string(),
      size: z.number().default(1),
      note: z.string().optional(),
      words: streaming(z.string()),
    };
    expect(define({ inputs }).spec.inputs).toEqual({
      text: { type: "string" },
      size: { type: "number", default: 1 },
      note: { type: "string", "x-optional": true },
      words: { type: "string", "x-streaming": true },
    });
  });

  it.each([
    [{ inputs: { person: z.string() }, listen: { persn: {} } }, 'Did you mean "person"?'],
    [{ inputs: { person: "string" } }, "needs a zod schema"],
    [{ inputs: { person: z3.string() } }, 'Import z from "weir"'],
    [{ pairing: "zipper" }, "pairing"],
    [{ concurrency: 0 }, "concurrency"],
    [{ process: undefined }, "no process function"],
  ])("refuses a wrong definition, naming the cause (%#)", (wrong, cause) => {
    expect(() => define(wrong)).toThrow(cause);
  });
});
