import { defineAgent, z } from "weir";

export const wordCounter = defineAgent({
  name: "word-counter",
  description: "Counts the words in a text",
  inputs: { text: z.string() },
  outputs: { words: z.number() },
  process: ({ text }) => ({ words: text.match(/\S+/g)?.length ?? 0 }),
});
