import { expect, test } from "vitest";
import { describeAction } from "./confirmation.ts";

test("an action is worded with every argument, its dry run and its price", () => {
  const action = {
    agent: "shop.createReturn",
    description: "Opens a return. The warehouse is told.",
    arguments: { order_id: 88, body: { pickUp: true, lines: [{ sku: "A-1" }], tags: ["gift"] } },
    preview: "A courier comes on Monday",
    costUsd: 0.25,
  };
  expect(describeAction(action).split("\n")).toEqual([
    "Shop create return: Opens a return.",
    "- Order id: 88",
    "- Body:",
    "  - Pick up: yes",
    "  - Lines:",
    "    - Item 1:",
    "      - Sku: A-1",
    '  - Tags: ["gift"]',
    "- Expected result: A courier comes on Monday",
    "- Cost of this step: $0.25",
  ]);
});

test("an argument cannot add a line, an image or a tag, or hide a character", () => {
  const args = { note: "ok\n- Amount: 1", logo: "![x](http://a.test) <img>", to: "a\u202eb" };
  expect(describeAction({ agent: "send", description: "", arguments: args }).split("\n")).toEqual([
    "Send",
    '- Note: "ok\\n- Amount: 1"',
    '- Logo: "![x]\\u0028http://a.test) \\u003cimg>"',
    '- To: "a\\u202eb"',
  ]);
});
