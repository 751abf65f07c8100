import type { JoinOptions, Membership } from "@weir/streams";
import type { Process, World } from "./world.ts";

const SESSION_TIMEOUT_MS = 3_000;

interface Member extends JoinOptions {
  readonly process: Process;
  left: boolean;
  /** When its latest news arrives. Later news never overtakes it. */
  hearsAt: number;
}

/** Consumer groups. Each member hears of a change in its own time, so two often own one partition at once. */
export class FakeGroups {
  readonly #world: World;
  readonly #partitions: number[];
  #members: Member[] = [];

  constructor(world: World, partitions: number) {
    this.#world = world;
    this.#partitions = [...Array(partitions).keys()];
  }

  async join(process: Process, options: JoinOptions): Promise<Membership> {
    const member: Member = { ...options, process, left: false, hearsAt: 0 };
    process.onDeath.push(() => this.#world.schedule(SESSION_TIMEOUT_MS, () => this.#remove(member)));
    await process.ask(() => this.#add(member));
    return {
      leave: () => {
        member.left = true;
        return process.ask(() => this.#remove(member));
      },
    };
  }

  /** The others take a paused member's partitions. It goes on as their owner for a while after it wakes. */
  notePause(process: Process, ms: number): void {
    if (ms <= SESSION_TIMEOUT_MS) return;
    for (const member of this.#members.filter((candidate) => candidate.process === process)) {
      this.#world.schedule(SESSION_TIMEOUT_MS, () => this.#remove(member));
      process.after(ms + this.#world.random.between(0, 500), () => {
        this.#tell(member, []);
        this.#add(member);
      });
    }
  }

  rebalanceOne(): void {
    if (this.#members.length > 0) this.#rebalance(this.#world.random.pick(this.#members).group);
  }

  /** One member believes for a time that it owns everything. */
  deceiveOne(ms: number): void {
    if (this.#members.length === 0) return;
    const member = this.#world.random.pick(this.#members);
    this.#tell(member, this.#partitions);
    this.#world.schedule(ms, () => this.#rebalance(member.group));
  }

  #add(member: Member): void {
    if (member.left || member.process.dead || this.#members.includes(member)) return;
    this.#members.push(member);
    this.#rebalance(member.group);
  }

  #remove(member: Member): void {
    if (!this.#members.includes(member)) return;
    this.#members = this.#members.filter((other) => other !== member);
    this.#rebalance(member.group);
  }

  #rebalance(group: string): void {
    const members = this.#members.filter((member) => member.group === group);
    const owners = this.#partitions.map(() => this.#world.random.pick(members));
    for (const member of members)
      this.#tell(
        member,
        this.#partitions.filter((partition) => owners[partition] === member),
      );
  }

  #tell(member: Member, partitions: readonly number[]): void {
    const { now, random } = this.#world;
    member.hearsAt = Math.max(member.hearsAt, now + random.between(1, 300));
    member.process.after(member.hearsAt - now, () => member.left || member.onOwned(partitions));
  }
}
