import { expect, it } from "vitest";
import { KnownPlanSchema, knownPlan, MAX_KNOWN_PLAN_LENGTH, MAX_KNOWN_PLANS } from "./known-plans.ts";
import { PlanSchema } from "./plan.ts";

const planWith = (value: unknown, name = "greet") => ({ steps: { [name]: { inputs: { a: { value } }, agent: "x" } } });

it("gives one object for equal plans, as written and as parsed in turn", () => {
  const { plan } = knownPlan(planWith(1));
  const again = knownPlan(plan).plan;
  expect(plan).toEqual(PlanSchema.parse(planWith(1)));
  expect(knownPlan(planWith(1)).plan).toBe(plan);
  expect(knownPlan(structuredClone(plan)).plan).toBe(again);
});

it("sees a change that the caller made to a plan that has run", () => {
  const given = planWith({ n: 1 });
  const before = knownPlan(given).plan;
  given.steps.greet.inputs.a.value.n = 2;
  expect(knownPlan(given).plan).toMatchObject(planWith({ n: 2 }));
  expect(before).toMatchObject(planWith({ n: 1 }));
  given.steps.greet.retries = "many";
  expect(knownPlan(given)).toBeUndefined();
});

it("keeps no plan that is long or not plain JSON, and forgets the oldest", () => {
  for (const value of ["x".repeat(MAX_KNOWN_PLAN_LENGTH), new Date(0)])
    expect(knownPlan(planWith(value)).plan).not.toBe(knownPlan(planWith(value)).plan);
  const { plan } = knownPlan(planWith(1));
  for (let n = 0; n < MAX_KNOWN_PLANS; n++) knownPlan(planWith(1, `step${n}`));
  expect(knownPlan(planWith(1)).plan).not.toBe(plan);
});

it("finds the faults that the plan's schema finds", () => {
  for (const wrong of [null, {}, { steps: { a: { agnet: "x", retries: -1 } } }])
    expect(KnownPlanSchema.safeParse(wrong).error.issues).toMatchObject(PlanSchema.safeParse(wrong).error.issues);
});
