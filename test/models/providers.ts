import { createChatModels } from "@weir/models";
import { anthropic } from "./stand-ins/anthropic.ts";
import { bedrock } from "./stand-ins/bedrock.ts";
import { google } from "./stand-ins/google.ts";
import { geminiAsOpenAi, openai } from "./stand-ins/openai.ts";
import { KEY, standIn } from "./stand-ins/stand-in.ts";

const atOpenAi = (url, key) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key });
const atAzure = (url, key) => ({ AZURE_OPENAI_ENDPOINT: url, AZURE_OPENAI_API_KEY: key });
const atAnthropic = (url, key) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key });
const atGoogle = (url, key) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key });
const atBedrock = (url) => ({ AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url, AWS_EC2_METADATA_DISABLED: "true" });
const withAwsKey = (url, key) => ({ ...atBedrock(url), AWS_BEARER_TOKEN_BEDROCK: key });
const withAwsSecret = (url, key) => ({ ...atBedrock(url), AWS_ACCESS_KEY_ID: "AKID", AWS_SECRET_ACCESS_KEY: key });

/**
 * `price` is dollars for a million tokens of input, cached input, input written to the cache, and output. `least` and
 * `high` are what goes on the wire for those efforts. `signs` says that tool calls come with state, and `learns` that
 * the model's name does not tell all that it refuses.
 */
export const PROVIDERS = [
  { model: "gpt-5", protocol: openai, env: atOpenAi, price: [1.25, 0.125, 0, 10], least: "minimal", high: "high" },
  { model: "azure/gpt-5", protocol: openai, env: atAzure, price: [1.25, 0.125, 0, 10], least: "minimal", high: "high" },
  {
    model: "gpt-6-astra",
    protocol: openai,
    env: atOpenAi,
    price: [10, 1, 0, 50],
    least: "low",
    high: "high",
    signs: true,
    learns: true,
  },
  {
    model: "gemini-3.1-pro-preview",
    protocol: geminiAsOpenAi,
    env: atOpenAi,
    price: [2, 0.2, 0, 12],
    least: "low",
    high: "high",
    signs: true,
  },
  {
    model: "anthropic/claude-sonnet-5-5",
    protocol: anthropic,
    env: atAnthropic,
    price: [2, 0.1, 2.5, 10],
    least: "low",
    high: "high",
    signs: true,
  },
  {
    model: "anthropic/claude-sonnet-4-5",
    protocol: anthropic,
    env: atAnthropic,
    price: [3, 0.3, 3.75, 15],
    least: undefined,
    high: "enabled",
    signs: true,
  },
  {
    model: "google/gemini-3.1-pro-preview",
    protocol: google,
    env: atGoogle,
    price: [2, 0.2, 0, 12],
    least: "low",
    high: "high",
    signs: true,
  },
  {
    model: "google/gemini-2.5-pro",
    protocol: google,
    env: atGoogle,
    price: [1.25, 0.125, 0, 10],
    least: 128,
    high: 24576,
    signs: true,
  },
  {
    model: "bedrock/global.anthropic.claude-sonnet-5-5",
    protocol: bedrock,
    env: withAwsKey,
    price: [2, 0.1, 2.5, 10],
    least: "low",
    high: "high",
    signs: true,
  },
  {
    model: "bedrock/global.anthropic.claude-sonnet-4-5-20250929-v1:0",
    protocol: bedrock,
    env: withAwsSecret,
    price: [3, 0.3, 3.75, 15],
    least: undefined,
    high: "enabled",
    signs: true,
  },
];

export const providerOf = (model) => PROVIDERS.find((provider) => provider.model === model);

/** What the provider would bill for these requests, in dollars. */
export function billed({ price: [fresh, read, written, out] }, bills) {
  const cost = ({ input, cacheRead, cacheWrite, output }) =>
    (input - cacheRead - cacheWrite) * fresh + cacheRead * read + cacheWrite * written + output * out;
  return bills.reduce((sum, bill) => sum + cost(bill), 0) / 1e6;
}

/** The model, set up with only its name and its provider's variables, and the server that those point to. */
export async function serve(provider, reply, { key = KEY, ...settings } = {}) {
  const server = await standIn(provider.protocol, reply);
  const env = provider.env(server.url, key);
  const models = createChatModels({ settings: { m: { model: provider.model, ...settings } }, env, secrets: {} });
  return { server, env, model: models.get() };
}

/** The schema that was asked for, as a parameter or in the prompt. */
export function schemaIn({ schema, messages }) {
  const written = messages.map(({ content }) => /of this schema: (.*)/.exec(content)?.[1]).find(Boolean);
  return schema ?? (written && JSON.parse(written));
}

export const user = (content) => ({ role: "user", content });
export const system = (content) => ({ role: "system", content });
/** Prose of about this many tokens. */
export const prose = (tokens) => "The courier leaves each parcel with a neighbour. ".repeat(tokens / 9);
