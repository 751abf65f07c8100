import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { tool } from "@langchain/core/tools";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { ChatOpenAI } from "@langchain/openai";
import { INSTRUCTIONS } from "./shop.mjs";
import { shopTools } from "./tools.mjs";

/** LangGraph's prebuilt agent, with its SQLite checkpointer. */
export function open({ folder, database, url }) {
  const agent = createReactAgent({
    llm: new ChatOpenAI({ model: "instant", apiKey: "none", configuration: { baseURL: `${url}/v1` } }),
    tools: shopTools({ database, url }).map(({ run, ...about }) => tool(run, about)),
    prompt: INSTRUCTIONS,
    checkpointer: SqliteSaver.fromConnString(join(folder, "langgraph.sqlite")),
  });
  return {
    conversation() {
      const options = { configurable: { thread_id: randomUUID() }, streamMode: "messages" };
      return async (content, onText) => {
        for await (const [chunk] of await agent.stream({ messages: [{ role: "user", content }] }, options))
          if (chunk.type === "ai") onText(chunk.text);
      };
    },
    close() {},
  };
}
