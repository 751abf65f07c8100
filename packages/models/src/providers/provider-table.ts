export const SERVER_PROVIDERS = [
  "openai",
  "azure",
  "anthropic",
  "google",
  "bedrock",
  "vllm",
  "ollama",
  "llama.cpp",
] as const;
export type ServerProvider = (typeof SERVER_PROVIDERS)[number];

export type Variables = Readonly<Record<string, string | undefined>>;

interface ProviderEntry {
  /** Its address, unless one of `urlVariables` gives another. */
  readonly url?: string;
  readonly urlVariables: readonly string[];
  /** The path that the provider's own SDKs add to the address in those variables. */
  readonly versionPath?: string;
  readonly keyVariables: readonly string[];
  /** A mid-priced model, to suggest to someone who has a key. */
  readonly suggestion?: string;
}

export const PROVIDERS: Readonly<Record<ServerProvider, ProviderEntry>> = {
  openai: {
    url: "https://api.openai.com/v1",
    urlVariables: ["OPENAI_BASE_URL"],
    keyVariables: ["OPENAI_API_KEY"],
    suggestion: "gpt-5",
  },
  azure: { urlVariables: ["AZURE_OPENAI_ENDPOINT"], keyVariables: ["AZURE_OPENAI_API_KEY"], suggestion: "DEPLOYMENT" },
  anthropic: {
    url: "https://api.anthropic.com/v1",
    urlVariables: ["ANTHROPIC_BASE_URL"],
    versionPath: "/v1",
    keyVariables: ["ANTHROPIC_API_KEY"],
    suggestion: "claude-sonnet-5",
  },
  google: {
    url: "https://generativelanguage.googleapis.com/v1beta",
    urlVariables: ["GOOGLE_GEMINI_BASE_URL"],
    versionPath: "/v1beta",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
    suggestion: "gemini-3.5-flash",
  },
  bedrock: {
    urlVariables: ["AWS_ENDPOINT_URL_BEDROCK_RUNTIME"],
    keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
    suggestion: "global.anthropic.claude-sonnet-4-5-20250929-v1:0",
  },
  vllm: { url: "http://127.0.0.1:8000/v1", urlVariables: [], keyVariables: [] },
  ollama: { url: "http://127.0.0.1:11434/v1", urlVariables: [], keyVariables: [] },
  "llama.cpp": { url: "http://127.0.0.1:8080/v1", urlVariables: [], keyVariables: [] },
};

/** The first of these variables that is set. */
export function firstSet(env: Variables, names: readonly string[]): string | undefined {
  return names.find((name) => env[name]?.trim());
}

/** For each provider whose key is in the environment, the variable that holds it and a model to name. */
export function suggestedModels(env: Variables): { readonly variable: string; readonly model: string }[] {
  return SERVER_PROVIDERS.flatMap((provider) => {
    const { keyVariables, suggestion } = PROVIDERS[provider];
    const variable = firstSet(env, keyVariables);
    if (variable === undefined) return [];
    return { variable, model: provider === "openai" && env.OPENAI_BASE_URL ? "NAME" : `${provider}/${suggestion}` };
  });
}
