import kafkajs, { type Cluster } from "kafkajs";
import type { JoinOptions, Membership } from "../log.ts";
import { ChannelPool } from "./channel-pool.ts";
import { rootCauseOf } from "./kafka-failure.ts";
import { findGroupCoordinator, type GroupCoordinator, type JoinedGroup } from "./kafkajs-internals.ts";
import type { KafkaSettings } from "./options.ts";
import { stickyAssignment } from "./sticky-assignment.ts";

/** A member learns of a rebalance from a heartbeat, so this is also how long a clean handover takes. */
const LONGEST_HEARTBEAT_GAP_MS = 300;
const LEAVE_TIMEOUT_MS = 2000;
const PROTOCOL = "weir-sticky";
const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol;

/**
 * A member of a consumer group that consumes nothing: the group only says who owns which partition. So heartbeats never
 * wait for a handler, and a member keeps working on its partitions all through a rebalance.
 *
 * @see https://kafka.apache.org/protocol#The_Messages_JoinGroup
 */
export class GroupMember implements Membership {
  /** When the coordinator last answered. */
  heardAt = Date.now();
  readonly #settings: KafkaSettings;
  readonly #options: JoinOptions;
  readonly #groupId: string;
  readonly #channel: ChannelPool;
  #memberId = "";
  /** Undefined while this member has to join again. */
  #generationId: number | undefined;
  #owned: readonly number[] | undefined;

  constructor(settings: KafkaSettings, options: JoinOptions) {
    this.#settings = settings;
    this.#options = options;
    this.#groupId = `${settings.prefix}.${options.group}`;
    this.#channel = new ChannelPool(settings, 1);
  }

  get hasLeft(): boolean {
    return this.#channel.closed;
  }

  /** Resolves once the group has assigned this member its partitions. */
  async start(): Promise<void> {
    try {
      while (this.#generationId === undefined)
        await this.#channel.withRetries((cluster) => this.#heartbeatOrJoin(cluster));
    } catch (error) {
      this.#channel.close();
      throw error;
    }
    void this.#heartbeatLoop();
  }

  /** Makes the group reassign its partitions. */
  rebalance(): void {
    this.#generationId = undefined;
  }

  async leave(): Promise<void> {
    if (this.hasLeft) return;
    this.#channel.close();
    const leaving = new ChannelPool(this.#settings, 1);
    const left = leaving.use(async (cluster) => {
      await (await findGroupCoordinator(cluster, this.#groupId)).leaveGroup({
        groupId: this.#groupId,
        memberId: this.#memberId,
      });
    });
    // If the leave request fails, the broker removes this member when its session times out.
    await Promise.race([left.catch(() => {}), leaving.pause(LEAVE_TIMEOUT_MS)]);
    leaving.close();
  }

  async #heartbeatLoop(): Promise<void> {
    const { sessionTimeoutMs } = this.#settings;
    while (!this.hasLeft) {
      await this.#channel
        .use(async (cluster) => {
          const coordinator = await findGroupCoordinator(cluster, this.#groupId);
          while (!this.hasLeft) {
            await this.#heartbeatOrJoin(cluster, coordinator);
            if (this.#generationId !== undefined) await this.#pause();
          }
        })
        .catch(() => this.#pause());
      if (Date.now() - this.heardAt > sessionTimeoutMs) this.#own([]);
      if (this.#owned?.length === 0) this.#generationId = undefined;
    }
  }

  #pause(): Promise<void> {
    return this.#channel.pause(Math.min(LONGEST_HEARTBEAT_GAP_MS, this.#settings.sessionTimeoutMs / 4));
  }

  /** Sends a heartbeat, or joins if that is due. */
  async #heartbeatOrJoin(cluster: Cluster, known?: GroupCoordinator): Promise<void> {
    const coordinator = known ?? (await findGroupCoordinator(cluster, this.#groupId));
    const member = { groupId: this.#groupId, memberId: this.#memberId, groupGenerationId: this.#generationId };
    try {
      await (this.#generationId === undefined ? this.#join(cluster, coordinator) : coordinator.heartbeat(member));
    } catch (error) {
      const { type } = rootCauseOf(error);
      if (type !== "REBALANCE_IN_PROGRESS" && type !== "ILLEGAL_GENERATION" && type !== "UNKNOWN_MEMBER_ID")
        throw error;
      this.#generationId = undefined;
      if (type === "UNKNOWN_MEMBER_ID") {
        this.#memberId = "";
        this.#own([]);
      }
    }
    this.heardAt = Date.now();
  }

  async #join(cluster: Cluster, coordinator: GroupCoordinator): Promise<void> {
    const { topic, sessionTimeoutMs } = this.#settings;
    const userData = Buffer.from(JSON.stringify(this.#owned ?? []));
    const { generationId, leaderId, memberId, members } = await coordinator.joinGroup({
      groupId: this.#groupId,
      memberId: this.#memberId,
      sessionTimeout: sessionTimeoutMs,
      rebalanceTimeout: sessionTimeoutMs,
      groupProtocols: [{ name: PROTOCOL, metadata: MemberMetadata.encode({ version: 0, topics: [topic], userData }) }],
    });
    this.#memberId = memberId;
    const groupAssignment = leaderId === memberId ? await this.#assign(cluster, members) : [];
    const synced = await coordinator.syncGroup({ groupId: this.#groupId, generationId, memberId, groupAssignment });
    this.#generationId = generationId;
    this.#own(MemberAssignment.decode(synced.memberAssignment)?.assignment[topic] ?? []);
  }

  async #assign(cluster: Cluster, members: JoinedGroup["members"]): Promise<object[]> {
    const { topic } = this.#settings;
    await cluster.refreshMetadata();
    const owned = members.map(({ memberId, memberMetadata }): [string, number[]] => [
      memberId,
      JSON.parse(`${MemberMetadata.decode(memberMetadata)?.userData ?? "[]"}`),
    ]);
    const shares = stickyAssignment(new Map(owned), cluster.findTopicPartitionMetadata(topic).length);
    return [...shares].map(([memberId, share]) => ({
      memberId,
      memberAssignment: MemberAssignment.encode({ version: 0, assignment: { [topic]: share }, userData: Buffer.of() }),
    }));
  }

  #own(partitions: readonly number[]): void {
    if (this.hasLeft || partitions.join() === this.#owned?.join()) return;
    this.#owned = partitions;
    this.#options.onOwned(partitions);
  }
}
