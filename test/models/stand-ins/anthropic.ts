/**
 * Anthropic's Messages API. The events are those that @ai-sdk/anthropic parses, and the limits on schemas are those in
 * its supports-native-structured-output-schema.ts.
 *
 * Counting tokens: https://docs.anthropic.com/es/docs/build-with-claude/token-counting
 */
import { claudeBlocks, claudeMessages, claudeThinking } from "./claude-rules.ts";
import { KEY, Refused, refuseIf, sse, words } from "./stand-in.ts";

const event = (data) => `event: ${data.type}\n${sse(data)}`;

function blockOf({ type, text, thinking, signature, id, name, input, tool_use_id, content }) {
  if (type === "thinking") return { thought: thinking, signature };
  if (type === "tool_use") return { call: { id, name, input } };
  return type === "tool_result" ? { result: tool_use_id, text: content } : { text };
}

function eventsOf({ text, thought, signature, call }, index) {
  const [content_block, ...deltas] = call
    ? [
        { type: "tool_use", ...call, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : thought
      ? [
          { type: "thinking", thinking: "" },
          { type: "thinking_delta", thinking: thought },
          { type: "signature_delta", signature },
        ]
      : [{ type: "text", text: "" }, ...words(text).map((word) => ({ type: "text_delta", text: word }))];
  return [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

export const anthropic = {
  billsCacheWrites: true,
  tooLong: "prompt is too long: 200251 tokens > 200000 maximum",
  error: ({ message }) => ({ type: "error", error: { type: "invalid_request_error", message } }),

  read({ url, headers }, body) {
    const isCount = url.pathname === "/v1/messages/count_tokens";
    if (!isCount && url.pathname !== "/v1/messages") throw new Refused(404, "Not found");
    if (headers["x-api-key"] !== KEY) throw new Refused(401, `invalid x-api-key ${headers["x-api-key"]}`);
    refuseIf(!headers["anthropic-version"], "anthropic-version: header is required");
    refuseIf(isCount && (body.max_tokens || body.stream), "Extra inputs are not permitted");
    const { system = [], tools = [], max_tokens: cap = isCount ? 64_000 : undefined, thinking, temperature } = body;
    for (const { input_schema } of tools) refuseIf(input_schema.type !== "object", "input_schema.type: must be object");
    const format = body.output_config?.format?.schema;
    refuseIf(
      /"(minimum|maxLength|minItems)":/.test(JSON.stringify(format)),
      "output_config.format: unsupported keyword",
    );
    const forcesTool = ["any", "tool"].includes(body.tool_choice?.type);
    const jsonTool = tools.find(({ name }) => name === "json");
    const turns = body.messages.map(({ role, content }) => ({ role, blocks: content.map(blockOf) }));
    const marked = system.findLastIndex(({ cache_control }) => cache_control);
    return {
      messages: [
        ...system.map(({ text }) => ({ role: "system", content: text })),
        ...claudeMessages(turns, tools.length),
      ],
      tools: tools
        .filter((tool) => tool !== jsonTool)
        .map(({ name, input_schema }) => ({ name, schema: input_schema })),
      schema: format ?? jsonTool?.input_schema,
      jsonTool,
      cap,
      effort: body.output_config?.effort ?? thinking?.type,
      thinking: claudeThinking(body.model, { thinking, cap, temperature, forcesTool }),
      prefix: marked >= 0 && [tools, system.slice(0, marked + 1).map(({ text }) => text)],
      count: isCount && ((tokens) => ({ input_tokens: tokens })),
    };
  },

  write(answer, { input, cacheRead, cacheWrite, thinking, written }, asked) {
    const { blocks, stop = "refusal" } = claudeBlocks(answer, asked);
    const cache = { cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite };
    const usage = { input_tokens: input - cacheRead - cacheWrite, ...cache, output_tokens: 1 };
    const start = {
      type: "message_start",
      message: { id: "msg_1", model: asked.body.model, role: "assistant", usage },
    };
    const end = { type: "message_delta", delta: { stop_reason: stop }, usage: { output_tokens: thinking + written } };
    return {
      opening: [start, ...blocks.flatMap(eventsOf)].map(event),
      closing: [end, { type: "message_stop" }].map(event),
    };
  },
};
