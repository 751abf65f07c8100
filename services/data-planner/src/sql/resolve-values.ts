import type { Scalar } from "@weir/connectors";
import { columnsOf, expressionsOf, substituteIn } from "../plan/columns.ts";
import { type Expression, not, partsOf, subjectOf } from "../plan/expression.ts";
import { type ColumnAddress, operatorsOf, type Plan, type Query } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { type Meanings, onlyMeaning, resolveTexts, type TestedText } from "../values/resolve-texts.ts";

/** Replaces each text that a plan tests a column for by the values that the column holds for it. */
export async function resolveValues(query: Query, queryContext: QueryContext): Promise<Query> {
  const { meaningOf, notes } = await resolveTexts(operatorsOf(query.plan).flatMap(textsTestedBy), queryContext);
  const visit = (plan: Plan): Plan => ({ ...respelled(plan, meaningOf), inputs: plan.inputs.map(visit) });
  return notes.length === 0 ? query : { ...query, plan: visit(query.plan), notes };
}

/** The stored column that an expression tests for equality, with the values that it names. */
function equalityIn(part: Expression, plan: Plan): { address: ColumnAddress; values: readonly Scalar[] } | undefined {
  const other = part.operands[1];
  const isEquality = part.kind === "compare" && (part.operator === "=" || part.operator === "<>");
  const values = part.kind === "in" ? part.values : isEquality && other?.kind === "value" ? [other.value] : undefined;
  const address = values && plan.inputs.flatMap(columnsOf).find(({ name }) => name === subjectOf(part))?.origin;
  return address && values && { address, values };
}

function textsTestedBy(plan: Plan): TestedText[] {
  const tests =
    plan.kind === "sql"
      ? plan.tested.flatMap((address, at) =>
          address ? { address, values: plan.query.params?.slice(at, at + 1) ?? [] } : [],
        )
      : expressionsOf(plan)
          .flatMap(partsOf)
          .flatMap((part) => equalityIn(part, plan) ?? []);
  return tests.flatMap(({ address, values }) =>
    values.flatMap((text) => (typeof text === "string" ? [{ address, text }] : [])),
  );
}

function respelled(plan: Plan, meaningOf: Meanings["meaningOf"]): Plan {
  if (plan.kind === "sql") {
    const params = plan.query.params?.map((given, at) => {
      const address = plan.tested[at];
      return address ? onlyMeaning(meaningOf(address, given), given) : given;
    });
    return { ...plan, query: { ...plan.query, params } };
  }
  return substituteIn(plan, (part) => {
    const test = equalityIn(part, plan);
    if (!test) return undefined;
    const values = test.values.flatMap((given) => meaningOf(test.address, given));
    const among: Expression = { kind: "in", values, operands: part.operands.slice(0, 1) };
    return part.kind === "compare" && part.operator === "<>" ? not(among) : among;
  });
}
