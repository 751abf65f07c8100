import { familyOf, keyPairsOf } from "../plan/columns.ts";
import { column, type Expression } from "../plan/expression.ts";
import { inputOf, type JoinType, type PlanOf, select } from "../plan/plan.ts";
import { rowsOf } from "./estimate.ts";
import type { Option } from "./option.ts";

/** A join side's keys are not sent to the other side's source if more than this many are expected. */
const MAX_SENT_KEYS = 30_000;

/**
 * By join type, the inputs (0 left, 1 right) whose keys may filter the other input. An input whose unmatched rows are
 * kept must not be filtered.
 */
const SENDERS: Readonly<Record<JoinType, readonly (0 | 1)[]>> = {
  inner: [0, 1],
  semi: [0, 1],
  left: [0],
  anti: [0],
  full: [],
};

/** The ways to run a join that no one source can: fetch both sides, or send one side's keys to the other's source. */
export function joinOptions(join: PlanOf<"join">): Option[] {
  const pairs = keyPairsOf(join).filter(
    ([a, b]) => familyOf(a.type) !== undefined && familyOf(a.type) === familyOf(b.type),
  );
  const sending = SENDERS[join.type].flatMap((sends): Option[] => {
    const expected = rowsOf(inputOf(join, sends));
    if (pairs.length === 0 || expected > MAX_SENT_KEYS) return [];
    const conditions = pairs.map(
      (pair): Expression => ({
        kind: "sent",
        keys: pair[sends].name,
        expected,
        operands: [column(pair[sends === 0 ? 1 : 0].name)],
      }),
    );
    const inputs = join.inputs.map((input, index) => (index === sends ? input : select(input, conditions)));
    return [
      {
        name: `send the keys of ${pairs.map((pair) => pair[sends].name).join(", ")}`,
        plan: { ...join, sends, inputs },
      },
    ];
  });
  return [{ name: "fetch both sides", plan: join }, ...sending];
}
