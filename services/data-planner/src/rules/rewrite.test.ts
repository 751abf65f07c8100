import { expect, it } from "vitest";
import { column, compare, value } from "../plan/expression.ts";
import { limit, operatorsOf, pick, scan, select } from "../plan/plan.ts";
import { rewrite } from "./rewrite.ts";
import { localRule } from "./rule.ts";

const columns = ["id", "body", "unused"].map((name) => ({ name, type: "text" }));
const rows = scan({ source: { name: "help" }, table: { name: "notes", columns } }, "n");
const flagged = {
  kind: "annotate",
  task: "filter",
  instruction: "is rude",
  reads: ["n.body"],
  adds: [{ name: "rude", type: "boolean" }],
  inputs: [rows],
};
const isFirst = compare(column("n.id"), "=", value("1"));
const kinds = (plan) => operatorsOf(rewrite(plan).plan).map(({ kind }) => kind);

it("runs a cheap filter before a model, and reads only the columns that are used", () => {
  const { plan, rules } = rewrite(pick(select(flagged, [column("rude"), isFirst]), ["n.id"]));
  expect(operatorsOf(plan)).toMatchObject([
    { kind: "project" },
    { conditions: [column("rude")] },
    { kind: "annotate" },
    { conditions: [isFirst] },
    { columns: [{ name: "n.id" }, { name: "n.body" }] },
  ]);
  expect(rules).toEqual(["cheap-before-model", "prune-columns"]);
});

it("does not ask a model for a column that nothing reads", () => {
  expect(kinds(pick(flagged, ["n.id"]))).toEqual(["project", "scan"]);
});

it("moves neither a filter below a limit, nor a limit below a filter", () => {
  expect(kinds(select(limit(rows, 5), [isFirst]))).toEqual(["select", "limit", "scan"]);
  expect(kinds(limit(select(flagged, [column("rude")]), 5))).toEqual(["limit", "select", "annotate", "scan"]);
});

it("blames a rule that breaks the plan by name", () => {
  const careless = localRule("careless", (plan) => (plan.kind === "annotate" ? plan.inputs[0] : undefined));
  expect(() => rewrite(select(flagged, [column("rude")]), [careless])).toThrow("the rule careless");
});
