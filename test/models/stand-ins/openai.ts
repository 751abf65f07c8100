/**
 * OpenAI's chat protocol, as OpenAI, Azure and Gemini serve it, and the Responses API that @ai-sdk/openai parses.
 *
 * Efforts by model: https://github.com/Kilo-Org/cloud/pull/3807
 * Tools with reasoning: https://github.com/GoogleChromeLabs/webmcp-tools/issues/417
 * Gemini's errors and signatures here: https://github.com/openai/openai-agents-python/issues/2137
 */
import { checkGeminiSignature, geminiSignature } from "./google.ts";
import { KEY, Refused, refuseIf, signatureOf, sse, THINKING_TOKENS, words } from "./stand-in.ts";

const FINISH = { stop: "stop", calls: "tool_calls", length: "length", refusal: "content_filter" };
const EFFORTS = { "gpt-5": ["minimal", "low", "medium", "high"], "gpt-6-astra": ["low", "medium", "high"] };

function checkKey({ authorization, "api-key": key = authorization?.replace("Bearer ", "") }) {
  if (key !== KEY) throw new Refused(401, `Incorrect API key provided: ${key}`);
}

/** A chat request with no rule of any one model. */
export function readChat({ headers }, body) {
  checkKey(headers);
  const messages = body.messages.map(({ role, content, tool_calls: calls = [] }, at) => {
    const answered = body.messages.slice(at + 1, at + 1 + calls.length).map(({ tool_call_id }) => tool_call_id);
    refuseIf(!calls.every(({ id }) => answered.includes(id)), "'tool_calls' must be followed by tool messages.");
    const inputs = calls.map(({ function: called }) => ({ name: called.name, input: JSON.parse(called.arguments) }));
    return { role, content, calls: inputs };
  });
  const tools = (body.tools ?? []).map(({ function: { name, parameters } }) => ({ name, schema: parameters }));
  return {
    messages,
    tools,
    schema: body.response_format?.json_schema.schema,
    cap: body.max_completion_tokens ?? body.max_tokens,
    effort: body.reasoning_effort,
    thinking: THINKING_TOKENS,
    // The cache matches a prompt's first tokens, wherever its messages end.
    prefix: [tools, messages[0].content.slice(0, 6000)],
  };
}

function writeChat({ text, calls, end }, usage, extraOf = () => undefined) {
  const delta = (fields, finish_reason = null) => sse({ choices: [{ delta: fields, finish_reason }] });
  const called = calls.map((call, index) => {
    const written = { name: call.name, arguments: JSON.stringify(call.input) };
    return delta({ tool_calls: [{ index, id: call.id, function: written, extra_content: extraOf(call, index) }] });
  });
  return {
    opening: [...words(text).map((content) => delta({ content })), ...called],
    closing: [delta({}, FINISH[end]), sse({ choices: [], usage }), "data: [DONE]\n\n"],
  };
}

function readResponses({ headers }, body) {
  checkKey(headers);
  const messages = [];
  for (const [at, item] of body.input.entries()) {
    refuseIf(item.type === "item_reference", "Items are not persisted when `store` is set to false.");
    if (item.type === "function_call_output") messages.push({ role: "tool", content: item.output });
    if (item.role) {
      const content = item.content[0].text ?? item.content;
      messages.push({ role: item.role === "developer" ? "system" : item.role, content, calls: [] });
    }
    if (item.type !== "function_call") continue;
    if (messages.at(-1).role !== "assistant") messages.push({ role: "assistant", content: "", calls: [] });
    messages.at(-1).calls.push({ name: item.name, input: JSON.parse(item.arguments) });
    messages.at(-1).isSigned ||= body.input.slice(0, at).some((one) => one.encrypted_content === signatureOf(one.id));
  }
  refuseIf(body.store !== false, "This stand-in stores nothing.");
  refuseIf(
    body.tools?.some(({ strict }) => strict !== false),
    "Invalid schema: a strict tool allows no free keys.",
  );
  const tools = (body.tools ?? []).map(({ name, parameters }) => ({ name, schema: parameters }));
  const { max_output_tokens: cap, reasoning, text } = body;
  const asked = { messages, tools, schema: text?.format?.schema, cap, effort: reasoning?.effort };
  return { ...asked, thinking: THINKING_TOKENS, prefix: [tools, messages[0]], isResponses: true };
}

function writeResponses({ text, calls, end }, { input, cacheRead, thinking, written }) {
  const items = [
    { type: "reasoning", id: "rs_1", encrypted_content: signatureOf("rs_1") },
    ...(text ? [{ type: "message", id: "msg_1" }] : []),
    ...calls.map(({ id, name, input: given }) => {
      const call = { type: "function_call", id: `fc_${id}`, call_id: id, name };
      return { ...call, arguments: JSON.stringify(given), status: "completed" };
    }),
  ];
  const events = items.flatMap((item, output_index) => [
    { type: "response.output_item.added", output_index, item },
    ...words(item.type === "message" ? text : "").map((delta) => ({
      type: "response.output_text.delta",
      item_id: item.id,
      delta,
    })),
    { type: "response.output_item.done", output_index, item },
  ]);
  const reason = { length: "max_output_tokens", refusal: "content_filter" }[end];
  const usage = {
    input_tokens: input,
    input_tokens_details: { cached_tokens: cacheRead },
    output_tokens: thinking + written,
  };
  const response = { incomplete_details: reason && { reason }, usage };
  return {
    opening: events.map(sse),
    closing: [sse({ type: `response.${reason ? "incomplete" : "completed"}`, response })],
  };
}

export const openai = {
  tooLong: "This model's maximum context length is 272000 tokens. However, your messages resulted in 280114 tokens.",
  error: ({ message, fields: { param = null, code = null } }) => ({ error: { message, param, code } }),

  /** A deployment at Azure has GPT-5 behind it, whatever its name. */
  read(request, body) {
    if (request.url.pathname.endsWith("/v1/responses")) return readResponses(request, body);
    const asked = readChat(request, body);
    const model = request.url.pathname.includes("/deployments/") ? "gpt-5" : body.model;
    if (!EFFORTS[model]) throw new Refused(404, `The model \`${model}\` does not exist.`, { code: "model_not_found" });
    const refuse = (param, isWrong, message) => refuseIf(isWrong, message, { param });
    const renamed = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.";
    refuse("max_tokens", "max_tokens" in body, renamed);
    refuse(
      "temperature",
      "temperature" in body,
      "Unsupported value: 'temperature'. Only the default (1) is supported.",
    );
    const { reasoning_effort: effort = "medium" } = body;
    const unsupported = `Unsupported value: 'reasoning_effort' does not support '${effort}' with this model.`;
    refuse("reasoning_effort", !EFFORTS[model].includes(effort), unsupported);
    const withTools = `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions.`;
    refuse("reasoning_effort", body.tools && model !== "gpt-5", withTools);
    return asked;
  },

  write(answer, usage, { isResponses }) {
    if (isResponses) return writeResponses(answer, usage);
    const { input, cacheRead, thinking, written } = usage;
    return writeChat(answer, {
      prompt_tokens: input,
      completion_tokens: thinking + written,
      total_tokens: input + thinking + written,
      prompt_tokens_details: { cached_tokens: cacheRead },
      completion_tokens_details: { reasoning_tokens: thinking },
    });
  },
};

/** Its errors come in a list, its thinking shows only in the total, and its signatures travel in `extra_content`. */
export const geminiAsOpenAi = {
  tooLong: "The input token count (1200293) exceeds the maximum number of tokens allowed (1048576).",
  error: ({ status, message }) => [{ error: { code: status, message, status: "INVALID_ARGUMENT" } }],

  read(request, body) {
    const asked = readChat(request, body);
    refuseIf(body.reasoning_effort === "none", "Thinking cannot be turned off for this model.");
    for (const [at, message] of asked.messages.entries()) {
      const signature = body.messages[at].tool_calls?.[0].extra_content?.google.thought_signature;
      message.isSigned = message.calls.length > 0 && checkGeminiSignature(message.calls[0], signature);
    }
    return asked;
  },

  write(answer, { input, cacheRead, thinking, written }) {
    const counts = { prompt_tokens: input, completion_tokens: written, total_tokens: input + thinking + written };
    return writeChat(answer, { ...counts, prompt_tokens_details: { cached_tokens: cacheRead } }, (call, at) =>
      at === 0 ? { google: { thought_signature: geminiSignature(call) } } : undefined,
    );
  },
};
