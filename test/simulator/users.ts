import { type Environment, type LiveSession, readMessages } from "@weir/agent";
import { DEFAULT_TENANT, FOLD_VERSION, joiningOf, keptSessionId, type Message, TRUSTED } from "@weir/core";
import { COORDINATOR_AGENTS, FACTORY_AGENTS } from "./agents.ts";
import { CHAT_SESSION } from "./assistant.ts";
import type { Cluster } from "./cluster.ts";
import { Customer } from "./customers.ts";
import { PARTITIONS } from "./fake-broker.ts";
import type { Scenario } from "./scenarios.ts";

const RETRY_MS = 300;
const MEMBERS = [...FACTORY_AGENTS, ...COORDINATOR_AGENTS]
  .map(({ spec }) => joiningOf(spec))
  .filter(({ places }) => places.length > 0);

/** A session as its user knows it. */
export interface Conversation {
  readonly id: string;
  readonly partition: number;
  readonly budgetUsd: number;
  /** Each post's value, and the `seq` that it was acknowledged with. */
  readonly acknowledged: Map<unknown, number>;
  /** The payments that its user has said yes to. */
  readonly confirmed: Set<string>;
  /** All that its reader was given, across the client's crashes. */
  readonly shown: Message[];
}

/** People who post, read and answer through the client process, and try again with the same id when it fails them. */
export class Users {
  readonly conversations: Conversation[];
  /** Posts and answers that are not yet acknowledged. */
  unfinished = 0;
  readonly #cluster: Cluster;

  constructor(cluster: Cluster, scenario: Scenario, postingMs: number) {
    const { sessions, spree, hasAssistant } = scenario;
    this.#cluster = cluster;
    this.conversations = Array.from({ length: sessions }, (_, index) => ({
      id: keptSessionId(index % PARTITIONS, `user${index}`),
      partition: index % PARTITIONS,
      budgetUsd: scenario.budgetUsd(),
      acknowledged: new Map(),
      confirmed: new Set(),
      shown: [],
    }));
    void this.#track(async () => {
      await Promise.all(this.conversations.map((conversation) => this.#create(conversation, scenario)));
      for (const conversation of this.conversations) {
        void this.#read(conversation);
        if (spree) void this.#track(() => this.#spend(conversation, spree));
        else if (hasAssistant) this.#shop(conversation, postingMs);
        else this.#converse(conversation, postingMs);
      }
    });
  }

  #create({ id, budgetUsd, partition }: Conversation, { spree, hasAssistant }: Scenario): Promise<number> {
    const budget = spree ? {} : { costUsd: budgetUsd };
    const settings = { tenant: DEFAULT_TENANT, budget, sources: [] };
    const members = hasAssistant ? [] : MEMBERS;
    const notBefore = this.#cluster.broker.entries[partition].length;
    return this.#submit(id, { kind: "create", id, fold: FOLD_VERSION, settings, members, notBefore });
  }

  async #spend({ id, budgetUsd, acknowledged }: Conversation, calls: number): Promise<void> {
    const start = {
      kind: "start",
      id,
      tag: "plan.ready",
      value: calls,
      labels: TRUSTED,
      budget: { costUsd: budgetUsd },
    };
    acknowledged.set(calls, await this.#submit(id, start));
  }

  /** One session chats, and the other runs plans side by side. */
  #shop(conversation: Conversation, postingMs: number): void {
    const { world } = this.#cluster;
    const customer = new Customer(world, conversation, (record) => this.#submit(conversation.id, record));
    const isChat = conversation.id === CHAT_SESSION;
    void this.#track(async () => {
      for (const name of ["apples", "pears"]) {
        await world.sleep(world.random.between(0, postingMs / 2));
        await (isChat ? customer.chat(`chat-${name}`) : customer.runPlan(`plan-${name}`));
      }
    });
  }

  #converse(conversation: Conversation, postingMs: number): void {
    const { world } = this.#cluster;
    const { random } = world;
    const tags = ["left", "right", "job"].flatMap((tag) => Array(random.between(1, tag === "job" ? 2 : 3)).fill(tag));
    for (const [index, tag] of tags.entries()) {
      const id = `${conversation.id}/${tag}${index}`;
      const job = {
        id,
        sleepMs: random.pick([10, 3_000, 45_000]),
        asks: random.chance(0.3),
        reportTo: random.pick(this.conversations).id,
      };
      const value = tag === "job" ? job : id;
      void this.#track(async () => {
        await world.sleep(random.between(0, postingMs));
        const seq = await this.#submit(conversation.id, { kind: "post", id, value, tags: [tag], labels: TRUSTED });
        conversation.acknowledged.set(value, seq);
      });
    }
  }

  #read(conversation: Conversation): Promise<void> {
    const { id, shown } = conversation;
    return this.#persist(id, async (session, env, isCurrent) => {
      const range = { after: shown.at(-1)?.seq ?? 0, follow: true, wanted: () => true };
      for await (const batch of readMessages(env, session, range)) {
        if (!isCurrent()) return;
        shown.push(...structuredClone(batch));
        // A customer answers the confirmations.
        for (const form of batch.filter(({ tags, value }) => tags[0] === "form" && value.schema.type !== "boolean"))
          void this.#track(() => this.#answer(id, form));
      }
    });
  }

  async #answer(session: string, { value, firing }: Message): Promise<void> {
    const { world } = this.#cluster;
    await world.sleep(world.random.pick([100, 2_000, 40_000]));
    const { id: question, schema } = value as { id: string; schema: { type: string } };
    const answer =
      schema.type === "string" ? "yes" : this.#investigate(session, `${firing}`, `${value.value.inputs.pair}`);
    await this.#submit(session, { kind: "answer", id: question, question, value: answer });
  }

  /** What became of a `once` action. A careful person has it repeated only when no one who claimed it is still alive. */
  #investigate(session: string, firing: string, pair: string) {
    const { outside, broker, living } = this.#cluster;
    if (outside.issued.has(pair)) return { action: "done", outputs: { paid: true } };
    const records = broker.entries.flat().flatMap((entry) => (entry.session === session ? JSON.parse(entry.body) : []));
    const claims = records.filter((record) => record.kind === "claim" && record.firing === firing);
    const mayYetAct = living.some(({ process }) => claims.some(({ id }) => id.startsWith(`${process.name}-`)));
    return { action: mayYetAct ? "fail" : "retry" };
  }

  #submit(id: string, record: object): Promise<number> {
    return this.#persist(id, async (session, { clock }) => (await session.submit({ ...record, at: clock.now() })).seq);
  }

  async #persist<T>(
    id: string,
    use: (session: LiveSession, env: Environment, isCurrent: () => boolean) => Promise<T>,
  ): Promise<T> {
    for (; ; await this.#cluster.world.sleep(RETRY_MS)) {
      const client = this.#cluster.living.find(({ role }) => role === "client");
      if (!client?.runtime) continue;
      const { runtime, process, env } = client;
      const attempt = async () => {
        const session = await runtime.host.pin(id, this.#cluster.world.random.chance(0.5));
        return use(session, env, () => !process.dead).finally(() => runtime.host.unpin(session));
      };
      const death = new Promise<never>((_, reject) => process.onDeath.push(reject));
      try {
        return await Promise.race([death, attempt()]);
      } catch {
        // The user sees an error, and tries again.
      }
    }
  }

  async #track(work: () => Promise<void>): Promise<void> {
    this.unfinished++;
    await work();
    this.unfinished--;
  }
}
