import { parseArgs } from "node:util";
import { CHECKS } from "./checks.ts";
import { type Outcome, simulate } from "./simulate.ts";

const DETAIL_CHARACTERS = 1200;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    /** Of several, the seed decides which: its remainder by their number. */
    scenario: { type: "string", default: "assistant,mixed" },
    count: { type: "string", default: "1" },
    /** In place of random faults: for each append of the seed's run, one run that crashes before it and one after. */
    "every-crash": { type: "boolean" },
    /** With `every-crash`: only every nth append. */
    stride: { type: "string", default: "1" },
    /** Lists the checks, and runs nothing. */
    checks: { type: "boolean" },
    /** Stops at the first seed that fails this check. */
    until: { type: "string" },
    log: { type: "boolean" },
  },
});

if (values.checks) {
  console.log(Object.keys(CHECKS).join("\n"));
  process.exit();
}

let runs = 0;
let failed = 0;

function report(name: string, { failures, cluster }: Outcome): void {
  runs++;
  if (failures.length > 0) failed++;
  if (values.log)
    for (const { session, offset, body } of cluster.broker.entries.flat()) console.log(offset, session, body);
  for (const { check, detail } of failures)
    console.log(`${name} fails "${check}": ${detail.slice(0, DETAIL_CHARACTERS)}`);
}

const [first, stride] = [Number(values.seed), Number(values.stride)];
const scenarios = values.scenario.split(",");
for (let seed = first; seed < first + Number(values.count); seed++) {
  const scenario = scenarios[seed % scenarios.length];
  const outcome = await simulate(seed, scenario, values["every-crash"] ? { append: 0, when: "before" } : undefined);
  report(`Seed ${seed}`, outcome);
  if (outcome.failures.some(({ check }) => check === values.until)) break;
  for (let append = stride; values["every-crash"] && append <= outcome.appends; append += stride) {
    for (const when of ["before", "after"] as const) {
      report(`Seed ${seed}, with a crash ${when} append ${append},`, await simulate(seed, scenario, { append, when }));
    }
  }
}
console.log(`${runs - failed} of ${runs} runs passed.`);
if (failed > 0 || runs === 0) {
  console.log(`See one again with: npm run simulate -- --scenario ${values.scenario} --seed N --log`);
  process.exitCode = 1;
}
