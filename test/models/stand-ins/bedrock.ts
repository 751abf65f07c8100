/**
 * Amazon Bedrock's ConverseStream, in the binary frames that @ai-sdk/amazon-bedrock decodes, with Claude behind it.
 *
 * Usage: https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_TokenUsage.html
 * Counting tokens: https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_CountTokensInput.html
 */
import { createHash, createHmac } from "node:crypto";
import { crc32 } from "node:zlib";
import { claudeBlocks, claudeMessages, claudeThinking } from "./claude-rules.ts";
import { KEY, Refused, refuseIf, words } from "./stand-in.ts";

const uint = (value, bytes) => Buffer.from(value.toString(16).padStart(bytes * 2, "0"), "hex");
const withCrc = (bytes) => Buffer.concat([bytes, uint(crc32(bytes), 4)]);
const sha256 = (data) => createHash("sha256").update(data).digest("hex");

function frame([type, value]) {
  const header = (name, text) => [
    uint(name.length, 1),
    Buffer.from(name),
    uint(7, 1),
    uint(text.length, 2),
    Buffer.from(text),
  ];
  const headers = Buffer.concat([...header(":message-type", "event"), ...header(":event-type", type)]);
  const payload = Buffer.from(JSON.stringify(value));
  const prelude = withCrc(Buffer.concat([uint(16 + headers.length + payload.length, 4), uint(headers.length, 4)]));
  return withCrc(Buffer.concat([prelude, headers, payload]));
}

/** Takes KEY as an API key, or as the secret of a Signature Version 4. */
export function checkAwsAuthorization({ url, headers, body }) {
  if (headers.authorization === `Bearer ${KEY}`) return;
  const [, scope = "", names = "", signature] =
    /Credential=\w+\/(\S+\/bedrock\/aws4_request), SignedHeaders=(\S+), Signature=(\w+)/.exec(headers.authorization) ??
    [];
  const path = url.pathname.split("/").map(encodeURIComponent).join("/");
  const signed = names.split(";").map((name) => `${name}:${headers[name]}\n`);
  const canonical = ["POST", path, "", signed.join(""), names, sha256(body)].join("\n");
  const steps = [...scope.split("/"), ["AWS4-HMAC-SHA256", headers["x-amz-date"], scope, sha256(canonical)].join("\n")];
  const expected = steps.reduce((key, step) => createHmac("sha256", key).update(step).digest(), `AWS4${KEY}`);
  if (signature !== expected.toString("hex")) throw new Refused(403, "The request signature does not match.");
}

function blockOf({ text, reasoningContent, toolUse, toolResult }) {
  if (reasoningContent)
    return { thought: reasoningContent.reasoningText.text, signature: reasoningContent.reasoningText.signature };
  if (toolUse) return { call: { id: toolUse.toolUseId, name: toolUse.name, input: toolUse.input } };
  return toolResult ? { result: toolResult.toolUseId, text: toolResult.content[0].text } : { text };
}

function eventsOf({ text, thought, signature, call }, contentBlockIndex) {
  const start = call && { toolUse: { toolUseId: call.id, name: call.name } };
  const deltas = call
    ? [{ toolUse: { input: JSON.stringify(call.input) } }]
    : thought
      ? [{ reasoningContent: { text: thought } }, { reasoningContent: { signature } }]
      : words(text).map((word) => ({ text: word }));
  return [
    ...(start ? [["contentBlockStart", { contentBlockIndex, start }]] : []),
    ...deltas.map((delta) => ["contentBlockDelta", { contentBlockIndex, delta }]),
    ["contentBlockStop", { contentBlockIndex }],
  ];
}

export const bedrock = {
  billsCacheWrites: true,
  contentType: "application/vnd.amazon.eventstream",
  tooLong: "The model returned the following errors: Input is too long for requested model.",
  error: ({ message }) => ({ message }),

  read(request, given) {
    const [, model, action] = /^\/model\/([^/]+)\/(converse-stream|count-tokens)$/.exec(request.url.pathname) ?? [];
    if (!action) throw new Refused(404, "Not found");
    checkAwsAuthorization(request);
    const isCount = action === "count-tokens";
    const body = isCount ? given.input.converse : given;
    const { system = [], toolConfig, inferenceConfig: { maxTokens: cap = 64_000, temperature } = {} } = body;
    const { thinking, output_config: output } = body.additionalModelRequestFields ?? {};
    refuseIf(output?.format, "output_config.format: Extra inputs are not permitted");
    const tools = (toolConfig?.tools ?? []).map(({ toolSpec: { name, inputSchema } }) => ({
      name,
      schema: inputSchema.json,
    }));
    for (const { schema } of tools) refuseIf(schema.type !== "object", "inputSchema.json.type must be object");
    const jsonTool = tools.find(({ name }) => name === "json");
    const forcesTool = toolConfig?.toolChoice && !toolConfig.toolChoice.auto;
    const turns = body.messages.map(({ role, content }) => ({ role, blocks: content.map(blockOf) }));
    const marked = system.findLastIndex(({ cachePoint }) => cachePoint);
    const instructions = system.flatMap(({ text }) => (text ? { role: "system", content: text } : []));
    return {
      messages: [...instructions, ...claudeMessages(turns, tools.length)],
      tools: tools.filter((tool) => tool !== jsonTool),
      schema: jsonTool?.schema,
      jsonTool,
      cap,
      effort: output?.effort ?? thinking?.type,
      thinking: claudeThinking(model, { thinking, cap, temperature, forcesTool }),
      prefix: marked >= 0 && [tools, system.slice(0, marked).map(({ text }) => text)],
      count: isCount && ((tokens) => ({ inputTokens: tokens })),
    };
  },

  write(answer, { input, cacheRead, cacheWrite, thinking, written }, asked) {
    const { blocks, stop = "content_filtered" } = claudeBlocks(answer, asked);
    const usage = {
      inputTokens: input - cacheRead - cacheWrite,
      outputTokens: thinking + written,
      totalTokens: input + thinking + written,
      cacheReadInputTokens: cacheRead,
      cacheWriteInputTokens: cacheWrite,
    };
    return {
      opening: [["messageStart", { role: "assistant" }], ...blocks.flatMap(eventsOf)].map(frame),
      closing: [
        ["messageStop", { stopReason: stop }],
        ["metadata", { usage }],
      ].map(frame),
    };
  },
};
