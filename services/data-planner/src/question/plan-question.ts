import { type CatalogSource, type DataHit, WeirError } from "@weir/core";
import { tablesOf } from "../catalog/find-table.ts";
import { acceptedAnswer, hasQueryLanguage, type RunQuery, type Translation, translate } from "../nl2q/index.ts";
import type { Query, TableAddress } from "../plan/plan.ts";
import type { TextReading } from "../values/read-text.ts";
import { includesAll, vocabulary } from "../values/words.ts";
import type { Workspace } from "../workspace.ts";
import { federate } from "./federate.ts";
import { planJudgement } from "./plan-judgement.ts";
import { type OfflineRequest, readOffline } from "./read-offline.ts";
import { readAgainst, readAsLookup } from "./read-question.ts";
import { asTranslated, firstRows, planWritten } from "./written-queries.ts";

/** Among this many tables or fewer, the translation finds the relevant ones without a search. */
const MAX_UNSEARCHED_TABLES = 30;

/**
 * Finds a plan for a question, by the cheapest reading that places all of it: a grounded query of one source, a
 * grounded lookup across sources, and then the model.
 */
export async function planQuestion(request: OfflineRequest, workspace: Workspace): Promise<Query> {
  const { question } = request;
  const { catalog, model, dependencies } = workspace;
  const near = await catalog.near(question);
  if (near.length === 0)
    throw new WeirError("cannot_answer", "No registered source bears on this question. Add one with weir sources add.");
  const hits = near.length > 1 || tablesOf(near).length > MAX_UNSEARCHED_TABLES ? await catalog.search(question) : [];
  const sources = likeliestFirst(near, hits);
  const relevant = hits.map(({ source, name, table = name }) => ({ source, table }));
  const embedder = await dependencies.embedder();
  const run: RunQuery = async (asked, query, limits) => {
    const source = sourceNamed(asked.name, sources);
    if (!source.guarded) return workspace.run(source, query, limits);
    return firstRows(await planWritten(query, workspace, [source]), limits.maxRows, workspace);
  };
  const common = { question, relevant, embedder, model: workspace.ctx.model, sources: sources.map(asTranslated), run };
  const planned = (translation: Translation): Promise<Query> => planTranslation(translation, sources, workspace);
  const isOffline = dependencies.strategy !== "model";
  const accepted = isOffline && (await acceptedAnswer({ ...common, sources: common.sources.filter(hasQueryLanguage) }));
  if (accepted) return planned(accepted);
  const offline = isOffline ? await readOffline({ ...request, relevant }, sources, workspace) : undefined;
  if (offline?.kind === "query") return offline.query;
  if (sources.length === 1) {
    if (offline && !model.mayInterpret) throw await offline.error();
    return planned(await translate({ ...common, strategy: "model" }));
  }

  const reading = await readAgainst(question, sources, workspace);
  const lookup = offline?.kind === "question" ? undefined : await readAsLookup(question, reading, sources, workspace);
  if (lookup) return lookup;
  if (offline && !model.mayInterpret) throw await offline.error();

  const judgement = await planJudgement(question, sources, workspace);
  if (judgement) return judgement;
  const spanned = tablesSpanned(reading, sources);
  if (new Set(spanned.map(({ source }) => source)).size < 2)
    return planned(await translate({ ...common, strategy: "model" }));
  const translation = await translate({
    ...common,
    sources: [federate(spanned)],
    relevant: [],
    run: async (_source, query, { maxRows }) => firstRows(await planWritten(query, workspace), maxRows, workspace),
    strategy: "model",
  });
  if (translation.kind !== "query") throw refusal(translation);
  return { ...(await planWritten(translation.query, workspace)), notes: notesOf(translation) };
}

const sourceNamed = (name: string, sources: readonly CatalogSource[]): CatalogSource =>
  sources.find((source) => source.name === name) as CatalogSource;

function likeliestFirst(sources: readonly CatalogSource[], hits: readonly DataHit[]): CatalogSource[] {
  const order = [...hits.map(({ source }) => source), ...sources.map(({ name }) => name)];
  return sources.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
}

/** The tables that a question names, or that alone hold one of its values. None, where one source has them all. */
function tablesSpanned({ known, mentions }: TextReading, sources: readonly CatalogSource[]): TableAddress[] {
  const said = known.map(({ text }) => text);
  const needs: (readonly TableAddress[])[] = [
    ...said.map((word) =>
      tablesOf(sources).filter(
        ({ table }) => vocabulary(table.name).includes(word) && includesAll(said, vocabulary(table.name)),
      ),
    ),
    ...mentions.map(({ holders }) => holders),
  ].filter((tables) => tables.length > 0);
  if (sources.some((source) => needs.every((tables) => tables.some((address) => address.source === source)))) return [];
  return tablesOf(sources).filter(({ table }) => needs.flat().some((address) => address.table === table));
}

async function planTranslation(
  translation: Translation,
  sources: readonly CatalogSource[],
  workspace: Workspace,
): Promise<Query> {
  if (translation.kind !== "query") throw refusal(translation);
  const source = sourceNamed(translation.source, sources);
  if (source.guarded)
    return { ...(await planWritten(translation.query, workspace, [source])), notes: notesOf(translation) };
  const tables = source.tables.filter(({ name }) => translation.uses.some(({ table }) => table === name));
  const fromModel = translation.strategy === "model";
  return {
    plan: { kind: "nl2q", source, query: translation.query, tables, fromModel, inputs: [] },
    notes: notesOf(translation),
  };
}

function notesOf({ notes, strategy }: Translation & { kind: "query" }): string[] {
  return [...notes, ...(strategy === "model" ? ["A model wrote the query."] : [])];
}

function refusal(translation: Exclude<Translation, { kind: "query" }>): WeirError {
  return translation.kind === "question"
    ? new WeirError("ambiguous_question", translation.question)
    : new WeirError("cannot_answer", translation.reason);
}
