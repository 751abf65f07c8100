import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { bytesIn } from "./bytes-in.mjs";
import { BRANCHES, CHAIN, PAYLOAD } from "./shape.mjs";

const list = () => Annotation({ reducer: (a, b) => a.concat(b), default: () => [] });
const newThread = () => ({ configurable: { thread_id: randomUUID() } });
const noOp = async ({ payload }) => ({ payload });

function chainGraph() {
  const graph = new StateGraph(Annotation.Root({ payload: Annotation() }));
  for (const name of CHAIN) graph.addNode(name, noOp);
  for (const [i, from] of [START, ...CHAIN].entries()) graph.addEdge(from, CHAIN[i] ?? END);
  return graph;
}

function fanGraph() {
  const graph = new StateGraph(Annotation.Root({ payload: Annotation(), parts: list() }));
  graph.addNode("split", noOp).addNode("join", async ({ parts }) => ({ payload: parts[0] }));
  for (const name of BRANCHES)
    graph.addNode(name, async ({ payload }) => ({ parts: [payload] })).addEdge("split", name);
  return graph.addEdge(START, "split").addEdge(BRANCHES, "join").addEdge("join", END);
}

function echoGraph() {
  const graph = new StateGraph(Annotation.Root({ messages: list() }));
  return graph.addNode("echo", async ({ messages }) => ({ messages: [messages.at(-1)] })).addEdge(START, "echo");
}

/** LangGraph.js, with its SQLite checkpointer and its graphs at their defaults. It does not store chunks. */
export function open({ folder }) {
  const checkpointer = SqliteSaver.fromConnString(join(folder, "langgraph.sqlite"));
  const runner = (makeGraph) => {
    let graph;
    return (input, thread = newThread()) => {
      graph ??= makeGraph().compile({ checkpointer });
      return graph.invoke(input, thread);
    };
  };
  const [chain, fan, echo] = [chainGraph, fanGraph, echoGraph].map(runner);
  return {
    chain: async (payload) => (await chain({ payload })).payload,
    fan: async (payload) => (await fan({ payload })).payload,
    async *chunks(count) {
      const talk = async (_state, { writer }) => {
        for (let i = 0; i < count; i++) await writer(PAYLOAD);
      };
      const graph = new StateGraph(Annotation.Root({ payload: Annotation() })).addNode("talk", talk);
      const talker = graph.addEdge(START, "talk").compile({ checkpointer });
      yield* await talker.stream({}, { ...newThread(), streamMode: "custom" });
    },
    async history(messages) {
      const thread = newThread();
      for (let said = 0; said < messages; said += 2) await echo({ messages: [PAYLOAD] }, thread);
    },
    close() {
      checkpointer.db.close();
      return bytesIn(folder);
    },
  };
}
