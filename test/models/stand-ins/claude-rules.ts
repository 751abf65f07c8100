/**
 * What Claude demands, at Anthropic and on Bedrock.
 *
 * Thinking modes by model: https://platform.claude.com/docs/en/build-with-claude/thinking-troubleshooting
 * Budgets, forced tools and thinking blocks: https://docs.claude.com/es/docs/build-with-claude/extended-thinking
 * Temperature on newer models: https://github.com/expectedparrot/edsl/issues/2458
 */
import { refuseIf, signatureOf, THINKING_TOKENS } from "./stand-in.ts";

const THOUGHT = "Let me work this out.";

/** Checks the parameters, and gives the tokens that the model will think for. */
export function claudeThinking(model, { thinking, cap, temperature, forcesTool }) {
  const isNew = /claude-(sonnet|opus)-5/.test(model);
  const type = thinking?.type ?? (isNew ? "adaptive" : "disabled");
  refuseIf(!(cap > 0 && cap <= 64_000), `max_tokens: ${cap} > 64000, which is the maximum for this model`);
  refuseIf(isNew && temperature !== undefined, "`temperature` is deprecated for this model.");
  refuseIf(isNew && type === "enabled", '"thinking.type.enabled" is not supported for this model.');
  refuseIf(!isNew && type === "adaptive", "adaptive thinking is not supported on this model");
  if (type !== "enabled") return type === "disabled" ? 0 : THINKING_TOKENS;
  refuseIf(thinking.budget_tokens < 1024, "thinking.enabled.budget_tokens: Input should be at least 1024");
  refuseIf(thinking.budget_tokens >= cap, "`max_tokens` must be greater than `thinking.budget_tokens`.");
  refuseIf(temperature !== undefined, "`temperature` may only be set to 1 when thinking is enabled.");
  refuseIf(forcesTool, "Thinking may not be enabled when tool_choice forces tool use.");
  return Math.min(THINKING_TOKENS, thinking.budget_tokens);
}

/** Each turn is { role, blocks }, with blocks of { text }, { thought, signature }, { call } or { result, text }. */
export function claudeMessages(turns, hasTools) {
  refuseIf(turns[0]?.role !== "user", "A conversation must start with a user message.");
  return turns.flatMap(({ role, blocks }, at) => {
    refuseIf(role === turns[at - 1]?.role, "A conversation must alternate between user and assistant roles.");
    refuseIf(blocks.length === 0 || blocks.some(({ text }) => text?.trim() === ""), "text blocks must be non-empty");
    for (const { thought, signature } of blocks.filter((block) => "thought" in block))
      refuseIf(signature !== signatureOf(thought), "Invalid `signature` in `thinking` block");
    const calls = blocks.flatMap(({ call }) => call ?? []);
    const answered = turns[at + 1]?.blocks.slice(0, calls.length).map(({ result }) => result) ?? [];
    refuseIf(calls.length > 0 && !hasTools, "The toolConfig field must be defined when using toolUse blocks.");
    refuseIf(
      calls.some(({ id }) => !/^[\w-]+$/.test(id) || !answered.includes(id)),
      "`tool_use` ids were found without `tool_result` blocks immediately after",
    );
    const texts = blocks.filter(({ text }) => text !== undefined);
    if (role === "user") return texts.map(({ text, result }) => ({ role: result ? "tool" : "user", content: text }));
    return { role, content: texts.map(({ text }) => text).join(""), calls, isSigned: "thought" in blocks[0] };
  });
}

/** An answer's blocks. One that a tool was forced for is a call of that tool. */
export function claudeBlocks({ text, calls, thinking, end }, { jsonTool }) {
  const isJson = jsonTool && end === "stop";
  const said = isJson
    ? [{ call: { id: "toolu_json", name: "json", input: JSON.parse(text) } }]
    : text
      ? [{ text }]
      : [];
  const stop = { stop: isJson ? "tool_use" : "end_turn", calls: "tool_use", length: "max_tokens" }[end];
  const thoughts = thinking > 0 ? [{ thought: THOUGHT, signature: signatureOf(THOUGHT) }] : [];
  return { stop, blocks: [...thoughts, ...said, ...calls.map((call) => ({ call }))] };
}
