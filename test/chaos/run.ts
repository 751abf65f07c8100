import { parseArgs } from "node:util";
import { chaos } from "./chaos.ts";

const { values } = parseArgs({
  options: { runs: { type: "string", default: "1000" }, faults: { type: "string", default: "12" } },
});

const runs = Number(values.runs);
const result = await chaos({ runs, faults: Number(values.faults), report: console.error });
console.log(JSON.stringify({ runs, ...result }, undefined, 2));
if (result.runsDone !== runs || result.messagesLost + result.doubleOutcomes + result.repeatedOnceActions > 0)
  process.exitCode = 1;
