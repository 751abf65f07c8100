import { messageOf, WeirError } from "@weir/core";
import { type ChatModel, createChatModels, DEFAULT_EMBEDDING_MODEL, modelFiles, openEmbedder } from "@weir/models";
import { type Check, ok, type Patient, problem, type Verdict, warning } from "./check.ts";

/** Long enough to download the embedding model, or to load a large GGUF file. */
const MODEL_TIMEOUT_MS = 180_000;
const PROBE = { messages: [{ role: "user", content: "Say OK." }], maxTokens: 16 } as const;
const NO_CHAT_MODEL =
  "None is set up, so Weir declines what it cannot work out without one. Set WEIR_MODEL, or models: in weir.yaml.";

export function modelChecks(patient: Patient): Check[] {
  const { settings, env, secrets } = patient;
  const embedding = { name: "embedding model", timeoutMs: MODEL_TIMEOUT_MS, run: () => checkEmbedder(patient) };
  // Without fallbacks, which would answer for a model that is down.
  const alone = Object.entries(settings.models).map(([name, model]) => [name, { ...model, fallbacks: [], retries: 0 }]);
  const open = (models: typeof settings.models): ReturnType<typeof createChatModels> =>
    createChatModels({ settings: models, defaultModel: settings.model, env, secrets });
  async function checkChatModels(): Promise<Verdict[]> {
    await open(settings.models).close();
    const models = open(Object.fromEntries(alone));
    if (models.names.length === 0) return [(settings.strategy === "model" ? problem : warning)(NO_CHAT_MODEL)];
    return Promise.all(models.names.map((name) => probe(models.get(name)))).finally(() => models.close());
  }
  return [embedding, { name: "chat model", timeoutMs: MODEL_TIMEOUT_MS, run: checkChatModels }];
}

async function probe(model: ChatModel): Promise<Verdict> {
  try {
    await model.chat(PROBE);
  } catch (error) {
    if (!(error instanceof WeirError && error.code === "answer_cut_off")) return problem(messageOf(error));
  }
  return model.worstCase(PROBE).costUsd === undefined
    ? warning(`"${model.name}" answers, but runs under no cost budget, since its price is unknown. Set its price.`)
    : ok(`"${model.name}" answers.`);
}

async function checkEmbedder({ settings: { embedding }, env }: Patient): Promise<Verdict> {
  if (embedding === false) return ok("It is switched off, so search goes by words alone.");
  try {
    const files = modelFiles({ model: embedding === true ? DEFAULT_EMBEDDING_MODEL : embedding, env });
    return ok(`${files.folder} gives ${(await openEmbedder(files)).dimensions} dimensions.`);
  } catch (error) {
    const mend = "Search goes by words alone. Set HF_ENDPOINT to a mirror, or WEIR_EMBEDDING to a folder.";
    return (embedding === true ? warning : problem)(`${messageOf(error)} ${mend}`);
  }
}
