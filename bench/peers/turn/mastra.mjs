import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { Mastra } from "@mastra/core";
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { LibSQLStore } from "@mastra/libsql";
import { Memory } from "@mastra/memory";
import { INSTRUCTIONS } from "./shop.mjs";
import { shopTools } from "./tools.mjs";

/** A Mastra agent, with its memory in a LibSQL file. */
export function open({ folder, database, url }) {
  const tools = shopTools({ database, url }).map(({ name, description, schema, run }) => [
    name,
    createTool({ id: name, description, inputSchema: schema, execute: run }),
  ]);
  const support = new Agent({
    id: "support",
    name: "support",
    instructions: INSTRUCTIONS,
    model: { id: "local/instant", url: `${url}/v1`, apiKey: "none" },
    tools: Object.fromEntries(tools),
    memory: new Memory(),
  });
  const storage = new LibSQLStore({ id: "bench", url: `file:${join(folder, "mastra.db")}` });
  const mastra = new Mastra({ agents: { support }, storage, logger: false });
  return {
    conversation() {
      const memory = { thread: randomUUID(), resource: "staff" };
      return async (message, onText) => {
        for await (const chunk of (await mastra.getAgent("support").stream(message, { memory })).textStream)
          onText(chunk);
      };
    },
    close: () => mastra.shutdown(),
  };
}
