import { expect, it } from "vitest";
import { asHeldBy } from "./row-conditions.ts";

it.each([
  ["integer", "7", [7]],
  ["text", 7, ["7"]],
  ["boolean", false, [false]],
  ["integer", "7 OR 1", []],
  ["integer", "0x7", []],
  ["integer", " ", []],
  ["integer", true, []],
  ["integer", "9007199254740993", ["9007199254740993"]],
  ["integer", 2 ** 60, []],
  ["text", 2 ** 60, []],
  ["text", "", []],
  ["text", null, []],
  ["text", undefined, []],
  ["text", { $ne: null }, []],
  ["boolean", "true", []],
] as const)("a column of the type %s holds %j as %j", (type, given, held) => {
  expect(asHeldBy({ type }, given)).toEqual(held);
});
