import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** Asked to pay for an order, it plans a quote and a payment. To anything else it only replies. */
function answerTo({ messages }) {
  const [, order] = /Pay for (\S+)$/.exec(messages.at(-1).content) ?? [];
  if (!order) return { delta: { content: "Anything else?" }, finish_reason: "stop" };
  const steps = [
    { id: "r1", agent: "quote", inputs: { order } },
    { id: "r2", agent: "pay", inputs: { reservation: { $from: "r1.quote" } } },
  ];
  const call = { index: 0, id: "call", function: { name: "run_plan", arguments: JSON.stringify({ steps }) } };
  return { delta: { tool_calls: [call] }, finish_reason: "tool_calls" };
}

/** A scripted chat model behind OpenAI's protocol, which outlives the processes that call it. */
export async function startModelServer() {
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    // Its caller was killed in the middle of the request.
    if (!body) return void response.destroy();
    const chunk = JSON.stringify({ choices: [answerTo(body)], usage: { prompt_tokens: 1, completion_tokens: 1 } });
    response.setHeader("content-type", "text/event-stream").end(`data: ${chunk}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { baseUrl: `http://127.0.0.1:${server.address().port}/v1`, close: async () => void server.close() };
}
