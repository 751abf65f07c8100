import { isJsonObject, type Json } from "@weir/core";
import type { AgentHit, agentSearch, RegisteredAgent } from "@weir/messages";
import { type EmbedProgress, HybridIndex, type SearchDocument, type TextVectors } from "@weir/search";
import type { z } from "zod";
import { agentFilter } from "./agent-filter.ts";
import type { AgentStore, Listing } from "./agent-store.ts";
import type { UseStore } from "./use-store.ts";

/** How far into a port's schema its fields are read: a request body's fields say more than "body" does. */
const MAX_FIELD_DEPTH = 2;
const MAX_DETAILS = 200;

export type AgentQuery = z.output<(typeof agentSearch)["request"]>;

/** Keeps a search index in step with one tenant's agents and their uses. */
export class AgentFinder {
  readonly #agents: AgentStore;
  readonly #uses: UseStore;
  readonly #index: HybridIndex;
  #indexed: { readonly listing: Listing; readonly usesRevision: number } | undefined;
  #documents = new Map<string, SearchDocument>();

  constructor(agents: AgentStore, uses: UseStore, vectors: TextVectors) {
    this.#agents = agents;
    this.#uses = uses;
    this.#index = new HybridIndex(vectors);
  }

  async search({ query, limit, full, ...filter }: AgentQuery, progress: EmbedProgress): Promise<AgentHit[]> {
    const usesRevision = await this.#uses.refresh();
    const listing = await this.#agents.listing();
    this.#follow(listing, usesRevision);
    const passes = agentFilter(filter);
    const hits = await this.#index.search({
      ...progress,
      query,
      limit,
      filter(name) {
        const agent = listing.agents.get(name);
        return agent !== undefined && !agent.disabled && passes(agent);
      },
    });
    return hits.map(({ id, ...hit }) => {
      const agent = listing.agents.get(id) as RegisteredAgent;
      return { name: id, ...hit, description: agent.description, ...(full && { agent }) };
    });
  }

  /** Updates the index. Uses change with every successful run, so that case re-indexes only the agents concerned. */
  #follow(listing: Listing, usesRevision: number): void {
    if (this.#indexed?.listing !== listing) {
      const documents = [...listing.agents.values()].map((agent) => documentOf(agent, this.#uses.of(agent.name)));
      this.#documents = new Map(documents.map((document) => [document.id, document]));
      this.#index.replaceAll(documents);
    } else if (this.#indexed.usesRevision !== usesRevision) {
      const stale = [...this.#documents.values()].filter(({ id, uses }) => uses !== this.#uses.of(id));
      const fresh = stale.map((document) => ({ ...document, uses: this.#uses.of(document.id) }));
      for (const document of fresh) this.#documents.set(document.id, document);
      this.#index.put(fresh);
    }
    this.#indexed = { listing, usesRevision };
  }
}

function documentOf(agent: RegisteredAgent, uses: readonly string[] | undefined): SearchDocument {
  const { name, description, capability, inputs, outputs } = agent;
  const details = [...(capability ? [capability] : []), ...fieldTexts(inputs, 0), ...fieldTexts(outputs, 0)];
  return { id: name, name, description, details: details.slice(0, MAX_DETAILS), uses };
}

function fieldTexts(fields: Json | undefined, depth: number): string[] {
  if (!isJsonObject(fields) || depth >= MAX_FIELD_DEPTH) return [];
  return Object.entries(fields).flatMap(([name, schema]) => {
    if (!isJsonObject(schema)) return [name];
    const text = typeof schema.description === "string" ? `${name} ${schema.description}` : name;
    return [text, ...fieldTexts(schema.properties, depth + 1)];
  });
}
