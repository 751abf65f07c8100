/**
 * The Gemini API, in the chunks that @ai-sdk/google parses.
 *
 * Signatures: https://ai.google.dev/gemini-api/docs/thought-signatures
 * Levels and budgets by model: https://hexdocs.pm/gemini_ex/0.13.0/Gemini.Types.GenerationConfig.ThinkingConfig.md
 */
import { KEY, Refused, refuseIf, signatureOf, sse, THINKING_TOKENS, words } from "./stand-in.ts";

const FINISH = { stop: "STOP", calls: "STOP", length: "MAX_TOKENS", refusal: "SAFETY" };

export const geminiSignature = (call) => signatureOf(`${call.name} ${JSON.stringify(call.input)}`);

/** Gemini 3 wants the signature of each step's first call, or the documented placeholder. */
export function checkGeminiSignature(call, signature) {
  refuseIf(!signature, "Function call is missing a thought_signature in functionCall parts.");
  const isValid = [geminiSignature(call), "skip_thought_signature_validator"].includes(signature);
  refuseIf(!isValid, "Corrupted thought signature.");
  return signature === geminiSignature(call);
}

function thinkingOf(model, { thinkingBudget: budget, thinkingLevel: level } = {}) {
  const isPro = model.includes("pro");
  refuseIf(level && model.includes("2.5"), "Thinking level is not supported for this model.");
  refuseIf(level === "minimal" && isPro, "Thinking level MINIMAL is not supported for this model.");
  refuseIf(isPro && budget < 128, `The thinking budget ${budget} is invalid. This model only works in thinking mode.`);
  return Math.min(THINKING_TOKENS, budget ?? THINKING_TOKENS);
}

function messagesOf({ role, parts }, at, contents, model) {
  const calls = parts.flatMap(({ functionCall: call }) => (call ? { name: call.name, input: call.args } : []));
  const results = contents[at + 1]?.parts.filter(({ functionResponse }) => functionResponse) ?? [];
  refuseIf(calls.length !== results.length, "The number of function response parts must equal that of function calls.");
  if (role === "user")
    return parts.map(({ text, functionResponse: result }) =>
      result ? { role: "tool", content: result.response.content } : { role, content: text },
    );
  const signature = parts.find(({ functionCall }) => functionCall)?.thoughtSignature;
  const isSigned =
    calls.length > 0 && (signature || !model.includes("2.5")) && checkGeminiSignature(calls[0], signature);
  return { role: "assistant", content: parts.map(({ text = "" }) => text).join(""), calls, isSigned };
}

export const google = {
  tooLong: "The input token count (1200293) exceeds the maximum number of tokens allowed (1048576).",
  error: ({ status, message, fields }) => ({
    error: { code: status, message, status: "INVALID_ARGUMENT", details: fields.details },
  }),

  read({ url, headers }, given) {
    const [, model, action] = /^\/v1beta\/models\/(.+):(streamGenerateContent|countTokens)$/.exec(url.pathname) ?? [];
    if (!action) throw new Refused(404, "Not found");
    refuseIf(headers["x-goog-api-key"] !== KEY, "API key not valid.", { details: [{ reason: "API_KEY_INVALID" }] });
    const {
      contents,
      systemInstruction,
      tools: offered,
      generationConfig: config,
    } = given.generateContentRequest ?? given;
    const declarations = offered?.[0].functionDeclarations ?? [];
    const openApi = JSON.stringify([config.responseSchema, ...declarations.map(({ parameters }) => parameters)]);
    refuseIf(/\{"type":"object"\}/.test(openApi), "properties: should be non-empty for OBJECT type");
    const isJson = config.responseMimeType === "application/json";
    refuseIf(config.responseJsonSchema && !isJson, "A response schema needs a response mime type.");
    refuseIf(isJson && offered && model.includes("2.5"), "Function calling with a response mime type is unsupported");
    const system = (systemInstruction?.parts ?? []).map(({ text }) => ({ role: "system", content: text }));
    const tools = declarations.map(({ name, parametersJsonSchema }) => ({ name, schema: parametersJsonSchema }));
    return {
      messages: [...system, ...contents.flatMap((content, at) => messagesOf(content, at, contents, model))],
      tools,
      schema: config.responseJsonSchema,
      cap: config.maxOutputTokens,
      effort: config.thinkingConfig?.thinkingLevel ?? config.thinkingConfig?.thinkingBudget,
      thinking: thinkingOf(model, config.thinkingConfig),
      prefix: [tools, system[0]],
      count: action === "countTokens" && ((tokens) => ({ totalTokens: tokens })),
    };
  },

  write({ text, calls, end }, { input, cacheRead, thinking, written }) {
    const chunk = (parts, finishReason, usageMetadata) =>
      sse({ candidates: [{ content: { role: "model", parts }, finishReason }], usageMetadata });
    const called = calls.map((call, at) => ({
      functionCall: { name: call.name, args: call.input },
      thoughtSignature: at === 0 ? geminiSignature(call) : undefined,
    }));
    const usage = {
      promptTokenCount: input,
      cachedContentTokenCount: cacheRead,
      candidatesTokenCount: written,
      thoughtsTokenCount: thinking,
      totalTokenCount: input + written + thinking,
    };
    return {
      opening: words(text).map((word) => chunk([{ text: word }])),
      closing: [chunk(called, FINISH[end], usage)],
    };
  },
};
