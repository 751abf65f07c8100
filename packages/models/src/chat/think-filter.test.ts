import fc from "fast-check";
import { expect, it } from "vitest";
import { ThinkFilter } from "./think-filter.ts";

it.each([
  ["\n<think>a < b </thin k></think>\n\nYes", "Yes"],
  ["Write <think> first", "Write <think> first"],
  ["<thin", "<thin"],
  ["<think>never done", ""],
])("reads %j as %j wherever it is split", (text, answer) => {
  const splits = fc.array(fc.nat(text.length)).map((cuts) => [0, ...cuts.sort((a, b) => a - b)]);
  const holds = (cuts) => {
    const filter = new ThinkFilter();
    expect(cuts.map((cut, at) => filter.push(text.slice(cut, cuts[at + 1]))).join("") + filter.end()).toBe(answer);
  };
  fc.assert(fc.property(splits, holds), { seed: 1 });
});
