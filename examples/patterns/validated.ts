import { createWeir, defineAgent, z } from "weir";
import { commandValidator, pipeline, validated } from "weir/library";

const coder = defineAgent({
  name: "coder",
  inputs: { name: z.string(), value: z.number() },
  outputs: { code: z.string() },
  process: ({ name, value }) => ({ code: `const ${name} = ${value};` }),
});
const parses = commandValidator({ name: "parses", command: [process.execPath, "--check"], input: "code" });
// With the name "class", the run fails with validation_failed and Node's own message.
const checked = validated({ name: "checked-coder", agent: coder, validators: [parses] });

const weir = await createWeir({ agents: [checked] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(checked), input: { name: "answer", value: 42 } });
console.log(run.error ?? run.outputs);
await weir.close();
// { code: 'const answer = 42;' }
