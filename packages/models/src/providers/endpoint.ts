import { parse, WeirError } from "@weir/core";
import { BaseUrlSchema, type ModelSettings } from "../chat/model-settings.ts";
import { redact } from "../chat/redact.ts";
import { firstSet, PROVIDERS, SERVER_PROVIDERS, type ServerProvider, type Variables } from "./provider-table.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const DEFAULT_REGION = "us-east-1";

export interface ModelEnvironment {
  readonly env: Variables;
  readonly secrets: {
    resolve(reference: string): Promise<string>;
    /** Takes every secret that this process has resolved out of a text. */
    redact?(text: string): string;
  };
}

export interface EndpointSettings
  extends Pick<ModelSettings, "baseUrl" | "apiKey" | "apiVersion" | "region" | "timeoutMs"> {
  readonly provider?: ServerProvider | undefined;
  readonly model: string;
}

/** Where a model is served, and how to authenticate. */
export interface Endpoint extends EndpointSettings {
  readonly provider: ServerProvider;
  readonly baseUrl: string;
  readonly region: string;
  /** The phrase "The model NAME at URL", with which error messages start. */
  readonly subject: string;
  /** Whether the server is the user's own, and so free unless it has a price. */
  readonly isLocal: boolean;
  /** Whether the server is OpenAI's or Azure's, rather than another that speaks their protocol. */
  readonly isOpenAi: boolean;
  readonly env: Variables;
  /** Reads the key now. Throws `no_model` where the server needs one and there is none. */
  readKey(): Promise<string | undefined>;
  /** Removes from a text these secrets, the AWS credentials, and every secret that the process has resolved. */
  redact(text: string, secrets: readonly (string | undefined)[]): string;
}

export function endpointOf(name: string, settings: EndpointSettings, { env, secrets }: ModelEnvironment): Endpoint {
  const { provider, model } = providerAndModel(settings, env);
  const region = settings.region ?? (env.AWS_REGION || env.AWS_DEFAULT_REGION || DEFAULT_REGION);
  const usual = usualUrl(provider, region, env);
  const baseUrl = settings.baseUrl ?? usual;
  if (baseUrl === undefined) {
    const mend = "Set AZURE_OPENAI_ENDPOINT or its baseUrl, such as https://NAME.openai.azure.com.";
    throw new WeirError("invalid_settings", `The model "${name}" needs the endpoint of its Azure resource. ${mend}`);
  }
  const { hostname } = new URL(baseUrl);
  const { keyVariables, url } = PROVIDERS[provider];
  const isOwnServer = keyVariables.length === 0;
  const needsKey = provider === "azure" || (!isOwnServer && url !== undefined && hostname === new URL(url).hostname);
  // The key in the environment goes only to the server that it was set for.
  const variable = baseUrl === usual || provider === "azure" ? firstSet(env, keyVariables) : undefined;
  const subject = `The model "${name}" at ${baseUrl}`;
  return {
    ...settings,
    provider,
    model,
    baseUrl,
    region,
    subject,
    env,
    isLocal: isOwnServer || (provider === "openai" && LOOPBACK.includes(hostname)),
    isOpenAi: provider === "azure" || (provider === "openai" && needsKey),
    async readKey(): Promise<string | undefined> {
      const key = (settings.apiKey ? await secrets.resolve(settings.apiKey) : env[variable ?? ""])?.trim();
      if (key || !needsKey) return key || undefined;
      const own = provider === "openai" ? ", or point OPENAI_BASE_URL at a server of your own" : "";
      throw new WeirError("no_model", `${subject} needs a key. Set ${keyVariables[0]} or the model's apiKey${own}.`);
    },
    redact: (text, keys) =>
      redact(
        secrets.redact?.(text) ?? text,
        [...keys, env.AWS_SECRET_ACCESS_KEY, env.AWS_SESSION_TOKEN].filter((key) => key !== undefined),
      ),
  };
}

/**
 * Parses `PROVIDER/NAME`. Routers and local servers use such names too, as in `google/gemma-3`. So the name is not
 * split if `baseUrl` is set, or if `OPENAI_BASE_URL` is set and the named provider's own address is not.
 */
function providerAndModel(
  { provider, model, baseUrl }: EndpointSettings,
  env: Variables,
): { provider: ServerProvider; model: string } {
  const [, prefix, rest = model] = /^([^/]+)\/(.+)$/.exec(model) ?? [];
  const named = SERVER_PROVIDERS.find((known) => known === (prefix === "gemini" ? "google" : prefix));
  if (provider) return { provider, model: named === provider && provider !== "openai" ? rest : model };
  if (named === undefined || baseUrl !== undefined) return { provider: "openai", model };
  const isRedirected = env.OPENAI_BASE_URL && !env.OPENAI_BASE_URL.startsWith("https://api.openai.com/");
  const hasOwnAddress = named !== "openai" && firstSet(env, PROVIDERS[named].urlVariables) !== undefined;
  return isRedirected && !hasOwnAddress ? { provider: "openai", model } : { provider: named, model: rest };
}

function usualUrl(provider: ServerProvider, region: string, env: Variables): string | undefined {
  const { url, urlVariables, versionPath } = PROVIDERS[provider];
  const variable = firstSet(env, urlVariables);
  if (variable === undefined) return provider === "bedrock" ? `https://bedrock-runtime.${region}.amazonaws.com` : url;
  const given = parse(BaseUrlSchema, env[variable], { what: variable, code: "invalid_settings" });
  if (versionPath === undefined) return given;
  const root = given.replace(/\/+$/, "");
  return root.endsWith(versionPath) ? root : root + versionPath;
}
