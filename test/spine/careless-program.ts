/** `careless-program.ts FOLDER`: a program on `createWeir` whose handler leaves errors unhandled, and then itself does. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { createWeir } from "weir";
import { careless } from "./careless-agents.ts";

const logger = { info() {}, warn() {} };
const weir = await createWeir({
  dataDir: process.argv[2],
  config: false,
  embedding: false,
  agents: [careless],
  logger,
});

async function post(value: string): Promise<void> {
  const session = await weir.sessions.create({ agents: ["careless"] });
  await session.post({ value, tags: ["careless"] });
  for await (const message of session.read({ include: ["ok", "error"] }))
    return console.log(`${value}: ${message.value.code ?? message.value}`);
}

// The first starts no asynchronous work, so tracing is switched off again before the second.
for (const value of ["fine", "reject", "throw", "fine"]) await post(value);

const listener = (error) => console.log(`the program heard: ${error.message}`);
process.on("unhandledRejection", listener);
await post("reject");
process.off("unhandledRejection", listener);
await nextTurn();

process.on("uncaughtExceptionMonitor", (_, origin) => console.log(`Node raised an ${origin}`));
void Promise.reject(new Error("the program's own"));
await nextTurn();
console.log("still running");
await weir.close();
