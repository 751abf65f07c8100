import { didYouMean, ownValue, WeirError } from "@weir/core";

/** In the order in which they are consulted. */
export const TRUST_TIERS = ["official", "internal", "untrusted"] as const;
export type TrustTier = (typeof TRUST_TIERS)[number];

/** Text documents that are registered as a source, or as one source for each version. */
export type Corpus = { readonly tier: TrustTier } & (
  | { readonly source: string }
  | { readonly versions: Readonly<Record<string, string>>; readonly current: string }
);

/** A corpus at one version. */
export interface CorpusVersion {
  readonly corpus: string;
  readonly tier: TrustTier;
  readonly source: string;
  readonly version?: string;
}

export function versionOf(corpora: Readonly<Record<string, Corpus>>, name: string, asked?: string): CorpusVersion {
  const corpus = ownValue(corpora, name);
  if (!corpus)
    throw new WeirError("not_found", `There is no corpus "${name}".${didYouMean(name, Object.keys(corpora))}`);
  const { tier } = corpus;
  if ("source" in corpus && asked === undefined) return { corpus: name, tier, source: corpus.source };
  const versions = "versions" in corpus ? corpus.versions : {};
  const version = asked ?? ("current" in corpus ? corpus.current : "");
  const source = ownValue(versions, version);
  if (source !== undefined) return { corpus: name, tier, source, version };
  const known = Object.keys(versions).join(", ") || "none";
  throw new WeirError("not_found", `The corpus "${name}" has no version "${version}". Its versions: ${known}.`);
}

/** SQL for a source's passages, and for each document's digest, which covers its name and all its text. */
export function sqlOf({ source }: CorpusVersion): { passages: string; digest: string } {
  const name = `"${source.replaceAll('"', '""')}"`;
  const content = "string_agg(sha256(coalesce(heading, '')) || sha256(text), '' ORDER BY position)";
  return { passages: `${name}.${name}`, digest: `sha256(file || ${content})` };
}
