import { type Agent, type Context, defineAgent } from "@weir/agent";
import { z } from "zod";
import { checkLimits, definitionError } from "../definition-checks.ts";
import type { AgentOptions } from "../member.ts";
import { type Corpus, type CorpusVersion, TRUST_TIERS, versionOf } from "./corpus.ts";
import { type Finding, modelAnswer, quoteAnswer } from "./find-answer.ts";
import { interleave, type Passage, type PassageLimits, retrieve } from "./passages.ts";
import { quarantineLister, releasedDigests, releaser } from "./quarantine.ts";

const NO_SUPPORT = "I found nothing in the documents that answers this.";
const MAX_PASSAGES = 50;

export const DocumentCitationSchema = z.object({
  quote: z.string(),
  corpus: z.string(),
  tier: z.enum(TRUST_TIERS),
  version: z.string().optional(),
  file: z.string(),
  page: z.number().optional(),
  heading: z.string().optional(),
  /** Of the document as it was when it was quoted. */
  digest: z.string(),
});
export type DocumentCitation = z.infer<typeof DocumentCitationSchema>;

export interface DocumentsOptions extends Partial<AgentOptions>, Partial<PassageLimits> {
  /** By name. */
  readonly corpora: Readonly<Record<string, Corpus>>;
  readonly instructions?: string;
}

export interface Documents {
  /** Gives the `answer` to a `question`, its `citations`, and whether it is `supported`. */
  readonly answerer: Agent;
  readonly quarantine: Agent;
  readonly release: Agent;
  /** All three, to host. */
  readonly agents: readonly Agent[];
}

/**
 * Answers from text documents, with quotes that really occur in them. The first tier that supports an answer gives it,
 * and a lower one is then never read, so it can neither contradict the answer nor make it untrusted.
 *
 * @example documents({ corpora: { handbook: { tier: "official", source: "handbook" } } });
 */
export function documents(definition: DocumentsOptions): Documents {
  const { name = "documents", corpora, instructions, passages = 6, perDocument = 2, ...options } = definition;
  checkDefinition(name, corpora, { passages, perDocument });

  async function passagesOf(ctx: Context, question: string, corpusVersion: CorpusVersion): Promise<Passage[]> {
    if (corpusVersion.tier !== "untrusted") return retrieve(ctx, question, corpusVersion, { passages, perDocument });
    const released = await releasedDigests(ctx, name, corpusVersion);
    if (released.length === 0) return [];
    ctx.label({ trusted: false });
    return retrieve(ctx, question, corpusVersion, { passages, perDocument }, released);
  }

  const answerer = defineAgent({
    description: "Answers a question from documents, with citations",
    ...options,
    name,
    properties: { instructions: instructions ?? "Answer the question briefly.", ...options.properties },
    inputs: {
      question: z.string().trim().min(1).max(10_000),
      versions: z.record(z.string(), z.string()).default({}).describe("By corpus, another version than the current"),
    },
    outputs: { answer: z.string(), citations: z.array(DocumentCitationSchema), supported: z.boolean() },
    async process({ question, versions }, ctx) {
      const asked = new Map(Object.entries(versions));
      const names = new Set([...Object.keys(corpora), ...asked.keys()]);
      const corpusVersions = [...names].map((corpus) => versionOf(corpora, corpus, asked.get(corpus)));
      for (const tier of TRUST_TIERS) {
        const ofTier = corpusVersions.filter((corpusVersion) => corpusVersion.tier === tier);
        const context = interleave(
          await Promise.all(ofTier.map((corpusVersion) => passagesOf(ctx, question, corpusVersion))),
          passages,
        );
        if (context.length === 0) continue;
        const found =
          ctx.model.names.length === 0 ? quoteAnswer(question, context) : await modelAnswer(ctx, question, context);
        if (found) return { answer: found.answer, citations: found.quotes.map(citationOf), supported: true };
      }
      return { answer: NO_SUPPORT, citations: [], supported: false };
    },
  });
  const agents = { answerer, quarantine: quarantineLister(name, corpora), release: releaser(name, corpora) };
  return { ...agents, agents: Object.values(agents) };
}

function checkDefinition(name: string, corpora: DocumentsOptions["corpora"], limits: PassageLimits): void {
  checkLimits(name, { ...limits });
  if (limits.passages > MAX_PASSAGES) throw definitionError(name, `may read at most ${MAX_PASSAGES} passages.`);
  if (limits.perDocument >= limits.passages)
    throw definitionError(name, "needs perDocument to be less than passages, or one document could fill the context.");
  if (Object.keys(corpora).length === 0) throw definitionError(name, "needs at least one corpus.");
  for (const corpus of Object.keys(corpora)) {
    if (!TRUST_TIERS.includes(versionOf(corpora, corpus).tier))
      throw definitionError(name, `needs a tier for "${corpus}": ${TRUST_TIERS.join(", ")}.`);
  }
}

function citationOf({ quote, passage }: Finding["quotes"][number]): DocumentCitation {
  const { corpusVersion, file, page, heading, digest } = passage;
  const { corpus, tier, version } = corpusVersion;
  return { quote, corpus, tier, version, file, page: page ?? undefined, heading: heading ?? undefined, digest };
}
