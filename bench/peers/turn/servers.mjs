/** The shop's API, and a chat model that answers at once over OpenAI's protocol. It takes the shortest way that the tools allow. */
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { replyAbout, sqlFor } from "./shop.mjs";

const textOf = ({ content }) =>
  typeof content === "string" ? content : (content ?? []).map(({ text }) => text).join("");

function decide({ messages, tools = [] }) {
  if (tools.length === 0) return { text: "They asked where some orders are." };
  const asked = messages.findLastIndex(({ role }) => role === "user");
  const order = /order (\d+)\?$/.exec(textOf(messages[asked]))[1];
  const results = messages
    .slice(asked)
    .filter(({ role }) => role === "tool")
    .map(textOf);
  if (results.at(-1)?.includes("Lille")) return { text: replyAbout(order) };
  if (results.length > 0) return { name: "track", input: { tracking_number: /TRK-\d+/.exec(results[0])[0] } };
  if (!tools.some((tool) => tool.function.name === "run_plan"))
    return { name: "query", input: { sql: sqlFor(order, "orders") } };
  const next = Number(/next free id is r(\d+)/.exec(textOf(messages[asked]))[1]);
  const steps = [
    { id: `r${next}`, sql: sqlFor(order, "shop.orders"), hide: true },
    { id: `r${next + 1}`, agent: "track", inputs: { tracking_number: { $from: `r${next}.tracking_number` } } },
  ];
  return { name: "run_plan", input: { steps } };
}

export async function startServers() {
  let modelCalls = 0;
  const server = createServer(async (request, response) => {
    if (request.method === "GET")
      return response.setHeader("content-type", "application/json").end(JSON.stringify({ location: "Lille", days: 2 }));
    const { text, name, input } = decide(await json(request));
    const id = `call_${++modelCalls}`;
    const call = { index: 0, id, type: "function", function: { name, arguments: JSON.stringify(input) } };
    const deltas = text?.split(/(?<= )/).map((content) => ({ content })) ?? [{ tool_calls: [call] }];
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    const events = [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta: { role: "assistant", ...delta } }] })),
      { choices: [{ index: 0, delta: {}, finish_reason: text ? "stop" : "tool_calls" }], usage },
    ];
    const lines = events.map(
      (event) => `data: ${JSON.stringify({ id, object: "chat.completion.chunk", model: "instant", ...event })}\n\n`,
    );
    return response.setHeader("content-type", "text/event-stream").end(`${lines.join("")}data: [DONE]\n\n`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    modelCalls: () => modelCalls,
    close: () => server.close(),
  };
}
