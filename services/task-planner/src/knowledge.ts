import { type Context, type ServiceDependencies, SharedLookup, SourceCache } from "@weir/agent";
import { agentsOfPlan, ownValue, Recent } from "@weir/core";
import { agentCatalog, type PlanExample } from "@weir/messages";
import { createTextVectors, overlap, type TextVectors, terms } from "@weir/search";
import { DATA_QUERY, TASK_PLANNER } from "./agent-names.ts";
import { Catalog } from "./catalog.ts";
import { Templates } from "./grounded/templates.ts";
import { type Training, train } from "./grounded/train.ts";
import { type AgentOutcomes, Memory, type Remembered, type Revisions } from "./memory.ts";
import { UnansweredQuestions } from "./unanswered.ts";

/**
 * The share by which runs must grow the examples before retraining. Training cost is proportional to the number of
 * examples.
 */
const retrainGrowth = (examples: number): number => (examples < 32 ? 0.1 : 0.5);
const MAX_TENANTS_IN_MEMORY = 32;
/** Penalties in log-odds: for an agent that always fails, and for one that a person rejected for this exact request. */
const PENALTY = { failure: 4, rejection: 6 } as const;
const MIN_REJECTED_SIMILARITY = 0.6;

/** A tenant's agents, sources and trained models, as planning uses them. */
export interface Knowledge extends Learned {
  readonly catalog: Catalog;
  readonly vectors: TextVectors;
  readonly records: AgentOutcomes;
  readonly sources: SourceCache;
}

interface Learned {
  readonly training: Training;
  readonly templates: Templates;
  readonly rejected: readonly PlanExample[];
  readonly size: number;
}

interface Cached {
  readonly vectors: TextVectors;
  accepted?: { readonly taught: number; readonly examples: readonly Remembered[] };
  learned?: { readonly catalog: Catalog; readonly revisions: Revisions; readonly value: Promise<Learned> };
}

/**
 * Caches each tenant's knowledge in memory, and checks on every use that the registry and the store have not changed.
 */
export class Library {
  readonly sources: SourceCache;
  readonly #dependencies: ServiceDependencies;
  readonly #catalogs = new SharedLookup<{ readonly revision: number; readonly catalog: Catalog }>(
    MAX_TENANTS_IN_MEMORY,
  );
  readonly #tenants = new Recent<Cached>(MAX_TENANTS_IN_MEMORY);

  constructor(dependencies: ServiceDependencies) {
    this.#dependencies = dependencies;
    this.sources = new SourceCache(dependencies.request);
  }

  memory(ctx: Context): Memory {
    const { tenant } = ctx.session;
    return new Memory(this.#dependencies.store, this.#cached(tenant).vectors, tenant);
  }

  unanswered(ctx: Context): UnansweredQuestions {
    return new UnansweredQuestions(this.#dependencies.store, ctx);
  }

  /** @param fetched The catalog, where this firing has just asked for it. */
  async knowledge(ctx: Context, fetched?: Catalog): Promise<Knowledge> {
    const cached = this.#cached(ctx.session.tenant);
    const memory = this.memory(ctx);
    const [catalog, revisions, records] = await Promise.all([
      fetched ?? this.catalog(ctx),
      memory.revisions(),
      memory.records(),
    ]);
    const before = cached.learned;
    const size = (await before?.value.catch(() => undefined))?.size;
    const isCurrent =
      size !== undefined &&
      before?.catalog === catalog &&
      before.revisions.taught === revisions.taught &&
      revisions.ran - before.revisions.ran <= size * retrainGrowth(size);
    if (!cached.learned || (!isCurrent && cached.learned === before)) {
      cached.learned = { catalog, revisions, value: learn(memory, catalog, cached.vectors) };
    }
    return { ...(await cached.learned.value), catalog, vectors: cached.vectors, records, sources: this.sources };
  }

  /** The plans and turns that people have approved of. */
  async accepted(ctx: Context): Promise<readonly Remembered[]> {
    const cached = this.#cached(ctx.session.tenant);
    const memory = this.memory(ctx);
    const { taught } = await memory.revisions();
    if (cached.accepted?.taught !== taught)
      cached.accepted = { taught, examples: (await memory.examples()).filter(({ verdict }) => verdict === "accepted") };
    return cached.accepted.examples;
  }

  async catalog({ session: { tenant } }: Context): Promise<Catalog> {
    const { catalog } = await this.#catalogs.get(tenant, async (last) => {
      const asked = { revision: last?.revision, lease: true };
      const reply = await this.#dependencies.request(agentCatalog, asked, { tenant, provisional: true });
      const { revision, agents = [], leaseMs } = reply;
      if (last?.revision === revision) return { value: last, leaseMs };
      return { value: { revision, catalog: new Catalog(agents.filter(({ name }) => name !== TASK_PLANNER)) }, leaseMs };
    });
    return catalog;
  }

  #cached(tenant: string): Cached {
    const { embedder, vectors } = this.#dependencies;
    return this.#tenants.get(tenant, () => ({
      vectors: createTextVectors({ embedder, vectors, name: "task-planner.texts", tenant }),
    }));
  }
}

async function learn(memory: Memory, catalog: Catalog, vectors: TextVectors): Promise<Learned> {
  const examples = (await memory.examples()).filter(({ turn }) => turn === undefined);
  const good = examples.filter(({ verdict }) => verdict !== "rejected");
  return {
    training: await train(good, { catalog, vectors }),
    // Only plans that a person accepted become templates. That a plan ran does not show that it was what its request
    // meant.
    templates: new Templates(good.filter(({ verdict }) => verdict === "accepted")),
    rejected: examples.filter(({ verdict }) => verdict === "rejected"),
    size: examples.length,
  };
}

/** The plans that people rejected for requests like this one, each with how alike the two are. */
export function rejectedFor(request: string, { rejected }: Knowledge): (PlanExample & { similarity: number })[] {
  const words = terms(request);
  return rejected
    .map((example) => ({ ...example, similarity: overlap(words, terms(example.request)) }))
    .filter(({ similarity }) => similarity >= MIN_REJECTED_SIMILARITY);
}

/** The penalty of each agent for this request, from its failures and from thumbs down. */
export function penaltiesFor(request: string, knowledge: Knowledge): (agent: string) => number {
  const rejected = rejectedFor(request, knowledge).map(({ plan, similarity }) => ({
    agents: agentsOfPlan(plan),
    similarity,
  }));
  return (agent) => {
    if (agent === DATA_QUERY) return Number.POSITIVE_INFINITY;
    const { served = 0, failed = 0 } = ownValue(knowledge.records, agent) ?? {};
    const similarity = Math.max(
      0,
      ...rejected.map(({ agents, similarity }) => (agents.includes(agent) ? similarity : 0)),
    );
    return (PENALTY.failure * failed) / (failed + served + 1) + PENALTY.rejection * similarity;
  };
}
