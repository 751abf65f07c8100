import { parseArgs } from "node:util";
import { CONVERSATIONS_PER_FAULT, chaos } from "./chaos.ts";

const { values } = parseArgs({
  options: { runs: { type: "string", default: "1000" }, faults: { type: "string", default: "12" } },
});

const [runs, faults] = [Number(values.runs), Number(values.faults)];
const conversations = faults * CONVERSATIONS_PER_FAULT;
const result = await chaos({ runs, faults, report: console.error });
console.log(JSON.stringify({ runs, conversations, ...result }, undefined, 2));
const violations = result.messagesLost + result.doubleOutcomes + result.repeatedOnceActions + result.unconfirmedWrites;
if (result.runsDone !== runs || result.conversationsDone !== conversations || violations > 0) process.exitCode = 1;
