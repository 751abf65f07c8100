import { messageOf } from "@weir/core";
import {
  createChatModels,
  DEFAULT_EMBEDDING_MODEL,
  type EmbeddingServer,
  embeddingServerOf,
  modelFiles,
  openEmbedder,
  openServerEmbedder,
} from "@weir/models";
import { modelHint } from "../model-hint.ts";
import { type Check, type Installation, ok, problem, type Verdict, warning } from "./check.ts";
import { probeModel } from "./probe-model.ts";

/** Long enough to download the embedding model, or to load a large GGUF file. */
const MODEL_TIMEOUT_MS = 180_000;
const NO_CHAT_MODEL =
  "None is set up, so Weir declines what it cannot work out without one. Set WEIR_MODEL, or models: in weir.yaml.";

export function modelChecks(installation: Installation): Check[] {
  const { settings, env, secrets } = installation;
  const embedding = { name: "embedding model", timeoutMs: MODEL_TIMEOUT_MS, run: () => checkEmbedder(installation) };
  // Without fallbacks, which would answer for a model that is down.
  const alone = Object.entries(settings.models).map(([name, model]) => [name, { ...model, fallbacks: [], retries: 0 }]);
  const open = (models: typeof settings.models): ReturnType<typeof createChatModels> =>
    createChatModels({ settings: models, defaultModel: settings.model, env, secrets });
  async function checkChatModels(): Promise<Verdict[]> {
    await open(settings.models).close();
    const models = open(Object.fromEntries(alone));
    const none = [NO_CHAT_MODEL, modelHint(env)].filter(Boolean).join("\n");
    if (models.names.length === 0) return [(settings.strategy === "model" ? problem : warning)(none)];
    return Promise.all(models.names.map((name) => probeModel(models.get(name)))).finally(() => models.close());
  }
  return [embedding, { name: "chat model", timeoutMs: MODEL_TIMEOUT_MS, run: checkChatModels }];
}

async function checkEmbedder(installation: Installation): Promise<Verdict> {
  const { embedding } = installation.settings;
  if (embedding === false) return ok("It is switched off, so search goes by words alone.");
  const model = embedding === true ? DEFAULT_EMBEDDING_MODEL : embedding;
  const server = embeddingServerOf(model);
  if (server) return checkEmbeddingServer(server, installation);
  try {
    const files = modelFiles({ model: model as string, env: installation.env });
    return ok(`${files.folder} gives ${(await openEmbedder(files)).dimensions} dimensions.`);
  } catch (error) {
    const mend = "Search goes by words alone. Set HF_ENDPOINT to a mirror, or WEIR_EMBEDDING to a folder.";
    return (embedding === true ? warning : problem)(`${messageOf(error)} ${mend}`);
  }
}

async function checkEmbeddingServer(server: EmbeddingServer, { env, secrets }: Installation): Promise<Verdict> {
  let costUsd: number | undefined;
  const onUsage = (usage: { readonly costUsd: number | undefined }): void => {
    costUsd = usage.costUsd;
  };
  const { dimensions } = await openServerEmbedder({ ...server, retries: 0 }, { env, secrets, onUsage });
  const gives = `"${server.model}" gives ${dimensions} dimensions.`;
  return costUsd === undefined
    ? warning(`${gives} Its price is unknown, so the usage report shows only its tokens. Set its price.`)
    : ok(`${gives} The check cost $${costUsd.toFixed(9)}.`);
}
