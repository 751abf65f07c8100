import { randomUUID } from "node:crypto";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";

/** A chain of no-op nodes, with the checkpointer and the graph at their defaults. */
export function openChain(path, names) {
  const graph = new StateGraph(Annotation.Root({ payload: Annotation() }));
  for (const name of names) graph.addNode(name, async ({ payload }) => ({ payload }));
  for (const [i, from] of [START, ...names].entries()) graph.addEdge(from, names[i] ?? END);
  const checkpointer = SqliteSaver.fromConnString(path);
  const chain = graph.compile({ checkpointer });
  return {
    run: async (payload) => (await chain.invoke({ payload }, { configurable: { thread_id: randomUUID() } })).payload,
    close: () => checkpointer.db.close(),
  };
}
