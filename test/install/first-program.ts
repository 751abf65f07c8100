import { createWeir, defineAgent, z } from "weir";

const greeter = defineAgent({
  name: "greeter",
  description: "Greets a person in their language",
  inputs: { person: z.string(), language: z.string() },
  outputs: { greeting: z.string() },
  listen: { person: { include: ["user"] }, language: { include: ["language"], exclude: ["draft"] } },
  pairing: "zip",
  async process({ person, language }, _ctx) {
    return { greeting: `${language === "fr" ? "Bonjour" : "Hello"}, ${person}` };
  },
});

const weir = await createWeir({ dataDir: ".weir", agents: [greeter] });
const session = await weir.sessions.create({ agents: ["greeter"] });
await session.post({ value: "Ada", tags: ["user"] });
await session.post({ value: "fr", tags: ["language"] });
for await (const m of session.read({ include: ["greeting"], after: 0 })) {
  console.log(m.seq, m.tags, m.value);
  break;
}

const run = await session.run({
  plan: {
    steps: { hello: { agent: "greeter", inputs: { person: { from: "input.name" }, language: { value: "fr" } } } },
    outputs: { text: { from: "hello.greeting" } },
  },
  input: { name: "Ada" },
  budget: { costUsd: 0.05, latencyMs: 10_000, minQuality: 0.9 },
});
console.log(run.status, run.outputs.text);
await weir.close();

// @ts-expect-error The handler's types come from the ports, so a number is no greeting.
defineAgent({ name: "wrong", outputs: { greeting: z.string() }, process: () => ({ greeting: 1 }) });
