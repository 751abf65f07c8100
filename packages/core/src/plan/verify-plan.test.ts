import { describe, expect, it } from "vitest";
import { PlanSchema } from "./plan.ts";
import { findPlanProblems, verifyPlan } from "./verify-plan.ts";

const text = { type: "string" };
const person = { type: "object", properties: { name: text }, required: ["name"], additionalProperties: false };
const agents = [
  {
    name: "greeter",
    capability: "greet",
    inputs: { person: text, tone: { ...text, default: "warm" } },
    outputs: { greeting: text },
  },
  { name: "finder", inputs: {}, outputs: { person, count: { type: "integer" }, "a.b": text } },
];
const greet = (from: string, rest = {}) => ({ agent: "greeter", inputs: { person: { from } }, ...rest });
const find = { agent: "finder" };
const problemsOf = (plan: object, input?: Record<string, string>) =>
  findPlanProblems(PlanSchema.parse(plan), agents, { input });

describe("a plan is refused, naming the step and the mend, for", () => {
  it.each([
    ["an unknown agent", { a: { agent: "greter" } }, /"a" names the unknown agent "greter"\. Did you mean "greeter"/],
    ["an unknown capability", { a: { capability: "greets" } }, /"a" needs the capability "greets".*"greet"/],
    ["an agent named like a built-in property", { a: { agent: "constructor" } }, /unknown agent "constructor"/],
    [
      "an unknown input",
      { a: { agent: "greeter", inputs: { persn: { value: "x" } } } },
      /"a" has no input "persn".*"person"/,
    ],
    ["an unfed input", { a: { agent: "greeter" } }, /"a" leaves the input "person" unfed/],
    ["an unknown step", { find, a: greet("fnd.person.name") }, /no step "fnd"\. Did you mean "find"/],
    ["an unknown output", { find, a: greet("find.persons") }, /no output "persons"\. Did you mean "person"/],
    ["an unknown field", { find, a: greet("find.person.nam") }, /no field "nam"\. Did you mean "name"/],
    [
      "a type that cannot fit",
      { find, a: greet("find.count") },
      /takes string, but "find.count" is integer.*transform/,
    ],
    [
      "a constant that cannot fit",
      { a: { agent: "greeter", inputs: { person: { value: 3 } } } },
      /its value is integer/,
    ],
    [
      "a map over what is no list",
      { find, a: greet("find.person.name", { map: { over: "person" } }) },
      /takes string\[\]/,
    ],
    [
      "a mapped output read as one value",
      { a: greet("input.x", { map: { over: "person" } }), b: greet("a.greeting") },
      /is string\[\]/,
    ],
    [
      "a cycle",
      { a: greet("c.greeting"), b: greet("a.greeting"), c: greet("b.greeting"), d: greet("c.greeting") },
      /a -> b -> c -> a/,
    ],
    ["a step that reads itself", { a: greet("a.greeting") }, /a -> a/],
    [
      "a fallback with other ports",
      { a: greet("input.x", { fallback: ["finder"] }) },
      /fallback "finder" of step "a" has no input/,
    ],
    [
      "an unknown compensation",
      { a: greet("input.x", { compensate: { agent: "findr" } }) },
      /compensation of step "a".*"finder"/,
    ],
    [
      "a loop from an unknown output",
      { a: greet("input.x", { loop: { max: 2, feed: { person: "greting" } } }) },
      /"greeting"/,
    ],
    ["a step that does two things", { a: { ...find, ask: { prompt: "?" } } }, /exactly one of/],
    ["a step's name that is taken", { input: find }, /needs another name/],
    ["no steps", {}, /no steps/],
  ])("%s", (_, steps, message) => {
    expect(() => verifyPlan(PlanSchema.parse({ steps }), agents)).toThrow(
      expect.objectContaining({ code: "invalid_plan", message: expect.stringMatching(message) }),
    );
  });

  it("a value that the run's input lacks, unless something stands in for it", () => {
    expect(problemsOf({ steps: { a: greet("input.nam") } }, { name: "Ada" })).toEqual([
      expect.stringMatching(/no "nam".*"name"/),
    ]);
    const inputs = { person: { from: "input.nam", default: "you" }, tone: { from: "input.tone" } };
    expect(problemsOf({ steps: { a: { agent: "greeter", inputs } } }, {})).toEqual([]);
  });

  it("sub-plans that are unfed, run each other, or multiply past the limit", () => {
    const steps = { a: { plan: "p0" } };
    expect(problemsOf({ steps, plans: { p0: { steps: { g: greet("input.who") } } } })).toEqual([
      expect.stringMatching(/"who" unfed/),
    ]);
    expect(problemsOf({ steps, plans: { p0: { steps: { b: { plan: "p1" } } }, p1: { steps } } })).toEqual([
      expect.stringMatching(/p0 -> p1 -> p0/),
    ]);
    const doubling = Array.from({ length: 40 }, (_, i) => [
      `p${i}`,
      { steps: { a: { plan: `p${i + 1}` }, b: { plan: `p${i + 1}` } } },
    ]);
    const plans = { ...Object.fromEntries(doubling), p40: { steps: { find } } };
    expect(problemsOf({ steps, plans })).toEqual([expect.stringMatching(/over 10000 steps/)]);
  });
});

it("accepts paths, ports with dots, transformations, and a loop that tests its own output", () => {
  const steps = {
    find,
    a: greet("find.person.name", { loop: { max: 3, until: { from: "a.greeting" } } }),
    b: greet("find.a.b"),
    c: { capability: "greet", inputs: { person: { from: "find.count", transform: true } } },
  };
  expect(problemsOf({ steps })).toEqual([]);
});
