import type { JoinOptions, Membership } from "../log.ts";

/** Consumer groups whose members all live in this process. */
export class LocalGroups {
  readonly #partitions: readonly number[];
  #members: JoinOptions[] = [];

  constructor(partitions: number) {
    this.#partitions = Array.from({ length: partitions }, (_, partition) => partition);
  }

  join(options: JoinOptions): Membership {
    this.#members.push(options);
    this.#share(options.group);
    return {
      leave: async () => {
        this.#members = this.#members.filter((member) => member !== options);
        this.#share(options.group);
      },
    };
  }

  #share(group: string): void {
    const members = this.#members.filter((member) => member.group === group);
    for (const [index, member] of members.entries()) {
      member.onOwned(this.#partitions.filter((partition) => partition % members.length === index));
    }
  }
}
