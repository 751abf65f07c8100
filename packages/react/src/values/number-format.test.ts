import { expect, it } from "vitest";
import { numberFormat } from "./number-format.ts";

it.each([
  ["Average price", [1234.56789, 20, 0.1 + 0.2], ["1,234.57", "20.00", "0.30"]],
  ["Revenue (EUR)", [2093.5, 920], ["2,093.50", "920.00"]],
  ["weight", [2.5, 3], ["2.5", "3.0"]],
  ["rate", [0.000123456, 1 / 3], ["0.000123", "0.333"]],
  ["visits", [1200, 48000], ["1,200", "48,000"]],
  ["founded", [1998, 2024], ["1998", "2024"]],
  ["Number of orders per year", [12000], ["12,000"]],
  ["paid", [12000], ["12,000"]],
  ["Revenue this year", [12000.123], ["12,000.12"]],
])("writes the column %s for reading", (column, values, shown) => {
  expect(values.map(numberFormat(column, values))).toEqual(shown);
});

it.each(["id", "order_id", "customerId", "ORDER_ID", "Invoice number", "Order no.", "Order #", "zip", "Order"])(
  "leaves the digits of %s ungrouped",
  (column) => expect(numberFormat(column, [1004567])(1004567)).toBe("1004567"),
);
