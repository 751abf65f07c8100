import { messageOf, WeirError } from "@weir/core";
import { assistantMessage, type ChatAnswer, type ChatMessage, type ChatModel, type ChatRequest } from "@weir/models";
import { ok, problem, type Verdict, warning } from "./check.ts";

const MAX_TOKENS = 200;
const CODE = "7316";
const SUM_SCHEMA = {
  type: "object",
  properties: { sum: { type: "integer" } },
  required: ["sum"],
  additionalProperties: false,
};
const PROBE_TOOL = {
  name: "door_code",
  description: "Gives the code of a door",
  parameters: { type: "object", properties: { door: { type: "string" } }, required: ["door"] },
};
/** The server works, and the model did badly. */
const POOR_ANSWER_CODES = new Set(["invalid_model_output", "answer_cut_off", "model_refused"]);

type Chat = (request: ChatRequest) => Promise<ChatAnswer>;
/** Gives what the model did wrong, if anything. */
type Probe = (chat: Chat) => Promise<string | undefined>;

const user = (content: string): ChatMessage => ({ role: "user", content });

const PROBES: Readonly<Record<string, Probe>> = {
  async "a stream"(chat) {
    let streamed = "";
    const onText = (chunk: string): void => {
      streamed += chunk;
    };
    await chat({ messages: [user("Say OK.")], onText });
    return streamed.trim() ? undefined : "It said nothing.";
  },
  async "a schema"(chat) {
    const { value } = await chat({ messages: [user('What is 2 + 3? Answer as {"sum": N}.')], schema: SUM_SCHEMA });
    return value === undefined ? "It gave no value." : undefined;
  },
  async "a tool call"(chat) {
    const messages = [user("Look up the code of the front door with the tool, and tell me the code.")];
    // Weir's own tool calls come with some thinking, whose state must then travel back with the result.
    const request = { tools: [PROBE_TOOL], reasoning: "low" } as const;
    const asked = await chat({ ...request, messages });
    if (asked.toolCalls.length === 0) return "It did not call the tool.";
    const results = asked.toolCalls.map(({ id }): ChatMessage => ({ role: "tool", toolCallId: id, content: CODE }));
    const { text } = await chat({ ...request, messages: [...messages, assistantMessage(asked), ...results] });
    return text.includes(CODE) ? undefined : "It did not use the tool's result.";
  },
};

/** Makes each kind of call that Weir makes, and says what they cost. */
export async function probeModel(model: ChatModel): Promise<Verdict> {
  const used = { tokens: 0, costUsd: 0 };
  const count = ({ tokens, costUsd }: { tokens?: unknown; costUsd?: unknown } = {}): void => {
    used.tokens += Number(tokens ?? 0);
    used.costUsd += Number(costUsd ?? 0);
  };
  const chat: Chat = async (request) => {
    const answer = await model.chat({ ...request, maxTokens: MAX_TOKENS, temperature: 0 });
    count(answer.usage);
    return answer;
  };
  const isPriced = model.worstCase({ messages: [] }).costUsd !== undefined;
  const bill = (): string =>
    `The check used ${used.tokens} tokens${isPriced ? `, for $${used.costUsd.toFixed(6)}` : ""}.`;

  const doubts: string[] = [];
  for (const [kind, probe] of Object.entries(PROBES)) {
    try {
      const fault = await probe(chat);
      if (fault) doubts.push(`"${model.name}" did badly at ${kind}. ${fault} Use a stronger model.`);
    } catch (error) {
      if (error instanceof WeirError) count(error.details);
      const failure = `"${model.name}" failed at ${kind}. ${messageOf(error)}`;
      if (error instanceof WeirError && POOR_ANSWER_CODES.has(error.code)) doubts.push(failure);
      else return problem(used.tokens > 0 ? `${failure} ${bill()}` : failure);
    }
  }
  if (!isPriced) doubts.push(`"${model.name}" runs under no cost budget, since its price is unknown. Set its price.`);
  if (doubts.length > 0) return warning([...doubts, bill()].join("\n"));
  return ok(`"${model.name}" streams, keeps to a schema and calls tools. ${bill()}`);
}
