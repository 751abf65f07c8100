import { expect, it } from "vitest";
import { cycleIn, objection } from "../../scripts/check-imports.mjs";

const project = { services: new Set(["optimizer", "gateway"]), dependencies: new Set(["zod", "@scope/lib"]) };

it("allows imports that point down, and objects to all others", () => {
  const allowed = (pair: string) => objection(...pair.split(" "), project) === undefined;
  const down = [
    "weir @weir/optimizer",
    "gateway @weir/agent",
    "agent @weir/core",
    "core zod",
    "agent @scope/lib/part",
    "examples weir/library",
  ];
  const wrong = [
    "gateway @weir/optimizer",
    "agent @weir/gateway",
    "core @weir/agent",
    "core node:fs",
    "agent weir",
    "agent left-pad",
    "examples @weir/core",
  ];
  expect([...down, ...wrong].filter(allowed)).toEqual(down);
});

it("finds packages that import each other", () => {
  expect(
    cycleIn(
      new Map([
        ["a", ["b"]],
        ["b", ["c"]],
      ]),
    ),
  ).toBeUndefined();
  expect(
    cycleIn(
      new Map([
        ["a", ["b"]],
        ["b", ["c"]],
        ["c", ["b"]],
      ]),
    ),
  ).toEqual(["b", "c", "b"]);
});
