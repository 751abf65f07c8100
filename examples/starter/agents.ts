import { type Agent, defineAgent, z } from "weir";

const HELLO = { English: "Hello", French: "Bonjour", Spanish: "Hola" } as const;

export const greeter: Agent = defineAgent({
  name: "greeter",
  description: "Greets a person in their language",
  inputs: { person: z.string(), language: z.enum(["English", "French", "Spanish"]).default("English") },
  outputs: { greeting: z.string() },
  listen: { person: { include: ["user"] }, language: { include: ["language"] } },
  process: ({ person, language }) => ({ greeting: `${HELLO[language]}, ${person}` }),
});
