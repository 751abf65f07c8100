import { type Agent, type Context, defineAgent, type KeptValues } from "@weir/agent";
import { WeirError } from "@weir/core";
import { z } from "zod";
import { requireRole } from "../roles.ts";
import { type Corpus, type CorpusVersion, sqlOf, versionOf } from "./corpus.ts";

const MAX_RELEASED = 100_000;
const MAX_LISTED = 1_000;
const EXCERPT_CHARS = 300;

const DigestSchema = z.string().regex(/^[\da-f]{64}$/, "give a digest as the quarantine lists it");
const WaitingSchema = z.object({ file: z.string(), digest: DigestSchema, excerpt: z.string() });

type Corpora = Readonly<Record<string, Corpus>>;

/** The store of released digests. Reading it adds no labels, since a digest reveals nothing of a document. */
const releasesOf = (ctx: Context, name: string, corpus: string): KeptValues =>
  ctx.store(`${name}.released.${corpus}`, { takesLabels: false });

/** The digests of the released documents. A digest covers the content, so a changed document is quarantined again. */
export async function releasedDigests(ctx: Context, name: string, { corpus }: CorpusVersion): Promise<string[]> {
  const digests: string[] = [];
  while (digests.length < MAX_RELEASED) {
    const page = await releasesOf(ctx, name, corpus).list(digests.at(-1));
    if (page.length === 0) break;
    digests.push(...page.map(({ key }) => key));
  }
  return digests;
}

function untrustedVersion(corpora: Corpora, corpus: string, version?: string): CorpusVersion {
  const corpusVersion = versionOf(corpora, corpus, version);
  if (corpusVersion.tier === "untrusted") return corpusVersion;
  throw new WeirError("invalid_input", `The corpus "${corpus}" is ${corpusVersion.tier}, and has no quarantine.`);
}

export function quarantineLister(name: string, corpora: Corpora): Agent {
  return defineAgent({
    name: `${name}-quarantine`,
    description: "Lists the untrusted documents that wait to be released",
    plannable: false,
    inputs: { corpus: z.string(), version: z.string().optional() },
    outputs: { waiting: z.array(WaitingSchema) },
    async process({ corpus, version }, ctx) {
      requireRole(ctx, "see the quarantine", "approver");
      const corpusVersion = untrustedVersion(corpora, corpus, version);
      const { passages, digest } = sqlOf(corpusVersion);
      const released = new Set(await releasedDigests(ctx, name, corpusVersion));
      ctx.label({ trusted: false });
      const { rows } = await ctx.query({
        sql: `SELECT file, ${digest}, left(arg_min(text, position), ${EXCERPT_CHARS})
              FROM ${passages} GROUP BY file ORDER BY file`,
      });
      const all = rows.map(([file, digest, excerpt]) => WaitingSchema.parse({ file, digest, excerpt }));
      return { waiting: all.filter(({ digest }) => !released.has(digest)).slice(0, MAX_LISTED) };
    },
  });
}

export function releaser(name: string, corpora: Corpora): Agent {
  return defineAgent({
    name: `${name}-release`,
    description: "Releases untrusted documents from quarantine, or sends them back",
    plannable: false,
    effect: "idempotent",
    inputs: {
      corpus: z.string(),
      digests: z.array(DigestSchema).min(1).max(MAX_LISTED),
      withdraw: z.boolean().default(false),
    },
    outputs: { released: z.int().describe("How many of the corpus's documents are now released") },
    async process({ corpus, digests, withdraw }, ctx) {
      requireRole(ctx, "release a document", "approver");
      const corpusVersion = untrustedVersion(corpora, corpus);
      const releases = releasesOf(ctx, name, corpus);
      if (withdraw) await releases.delete(digests);
      else {
        if (new Set([...(await releasedDigests(ctx, name, corpusVersion)), ...digests]).size > MAX_RELEASED)
          throw new WeirError("too_large", `A corpus may have ${MAX_RELEASED} released documents. Withdraw some.`);
        const { id: session, user } = ctx.session;
        await Promise.all(digests.map((digest) => releases.put(digest, { session, user })));
      }
      return { released: (await releasedDigests(ctx, name, corpusVersion)).length };
    },
  });
}
