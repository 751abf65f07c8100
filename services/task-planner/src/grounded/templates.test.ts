import { PlanSchema } from "@weir/core";
import { expect, it } from "vitest";
import { Templates } from "./templates.ts";

const request = "Refund 20 dollars to Ada in euros";
const inputs = {
  amount: { value: 20 },
  to: { value: { name: "Ada" } },
  currency: { value: "EUR" },
  note: { value: request },
};
const templates = new Templates([{ request, plan: PlanSchema.parse({ steps: { a: { agent: "refund", inputs } } }) }]);

it("puts a new request's values where the known one's were", () => {
  const other = "refund 1,500 dollars to Grace Hopper in euros!";
  expect(templates.adapt(other)[0].steps.a.inputs).toEqual({
    amount: { value: 1500 },
    to: { value: { name: "Grace Hopper" } },
    currency: { value: "EUR" },
    note: { value: other },
  });
});

it.each([
  "Refund 20 dollars to Ada in cash",
  "Refund 20 dollars to Ada and Bo in euros",
  "Refund 20 dollars to everyone in euros",
  "Refund some dollars to Ada in euros",
  "Do not refund 20 dollars to Ada in euros",
  "Refund 20 dollars to Ada in euros tomorrow",
])("does not stretch to: %s", (other) => {
  expect(templates.adapt(other)).toEqual([]);
});
