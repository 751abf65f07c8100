/** What a model's name tells about it. A version is its major and minor number as one, such as 4.5. */

/** The name without a router's prefix, as in `openai/gpt-5`. */
export function baseName(model: string): string {
  return model.slice(model.lastIndexOf("/") + 1);
}

/** The version in a Claude model's name. A name with no version counts as the newest. */
export function claudeVersion(model: string): number | undefined {
  if (!model.includes("claude")) return undefined;
  const [, major, minor = "0"] = /claude-(?:[a-z]+-)?(\d{1,2})(?:[-.](\d))?(?!\d)/.exec(model) ?? [];
  return major === undefined ? Number.POSITIVE_INFINITY : Number(`${major}.${minor}`);
}

/**
 * The version in a Gemini model's name. A name with no version, such as `gemini-flash-latest`, counts as the newest.
 */
export function geminiVersion(model: string): number | undefined {
  const name = baseName(model);
  if (!name.startsWith("gemini-")) return undefined;
  return Number.parseFloat(name.slice("gemini-".length)) || Number.POSITIVE_INFINITY;
}

export function gptVersion(model: string): number | undefined {
  return Number(/^gpt-(\d(?:\.\d+)?)/.exec(baseName(model))?.[1]) || undefined;
}

/** OpenAI's o-series, and GPT from 5 on except its chat models. */
export function isOpenAiReasoner(model: string): boolean {
  return /^o\d/.test(baseName(model)) || ((gptVersion(model) ?? 0) >= 5 && !model.includes("-chat"));
}

/** Newer reasoning models refuse a temperature, and Google advises against one from Gemini 3 on. */
export function takesTemperature(model: string): boolean {
  return !isOpenAiReasoner(model) && (claudeVersion(model) ?? 0) < 4.7 && (geminiVersion(model) ?? 0) < 3;
}

/** Whether its weights are not public, so that any server which offers it is a proxy to its maker. */
export function isClosedModel(model: string): boolean {
  return /^(gpt-\d|o\d|claude-|gemini-|text-embedding-(3|ada))/.test(baseName(model));
}
