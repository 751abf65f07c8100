import type { Context, KeptFor, KeptValues } from "@weir/agent";
import { mayRead, WeirError } from "@weir/core";
import { z } from "zod";
import { isLive, type MemoryEntry, MemoryEntrySchema, type MemoryScope } from "./entry.ts";

const MAX_WRITE_TRIES = 20;

export const FreezeSchema = z.enum(["none", "writes", "all"]);
export type Freeze = z.infer<typeof FreezeSchema>;

/** The key under which a freeze is kept: of one user's memory, or of the whole. */
export const freezeKey = (user: string | undefined): string => (user === undefined ? "*" : `user/${user}`);
export const freezesOf = (ctx: Context, name: string): KeptValues =>
  ctx.store(`${name}.freezes`, { takesLabels: false });

const idOf = ({ kind, key }: Pick<MemoryEntry, "kind" | "key">): string => `${kind}/${key}`;

/** The entries of one session, one user, or the organization, as this firing's user may see and change them. */
export class ScopeStore {
  readonly #ctx: Context;
  readonly #name: string;
  readonly #user: string | undefined;
  readonly #kept: KeptValues;
  readonly #now: number;

  constructor(ctx: Context, name: string, scope: MemoryScope, now: number, user = ctx.session.user) {
    if (scope === "user" && user === undefined)
      throw new WeirError("invalid_input", "This session has no user, and so no user's memory. Create it with one.");
    const owners: Record<MemoryScope, KeptFor> = {
      session: { session: ctx.session.id },
      user: { user },
      organization: {},
    };
    this.#ctx = ctx;
    this.#name = name;
    this.#user = user;
    // A recall takes the labels of the entries that it gives, and not of all that it searched.
    this.#kept = ctx.store(name, { ...owners[scope], takesLabels: false });
    this.#now = now;
  }

  async freeze(): Promise<Freeze> {
    const freezes = freezesOf(this.#ctx, this.#name);
    const found = await Promise.all([undefined, this.#user].map((user) => freezes.get(freezeKey(user))));
    return (["all", "writes"] as const).find((level) => found.some((one) => one?.value === level)) ?? "none";
  }

  async read(): Promise<MemoryEntry[]> {
    return (await this.#all()).filter((entry) => isLive(entry, this.#now) && this.#maySee(entry));
  }

  /** Replaces the entry of that kind and key. Expired entries are deleted here, since only a writer may delete. */
  async write(entry: MemoryEntry, maxEntries: number): Promise<void> {
    await this.#requireUnfrozen();
    const all = await this.#all();
    const others = all.filter((one) => idOf(one) !== idOf(entry));
    const expired = others.filter((one) => !isLive(one, this.#now));
    if (others.length - expired.length >= maxEntries) {
      const advice = "Forget some, give them a ttlMs, or raise maxEntries.";
      throw new WeirError("too_large", `This ${entry.scope}'s memory holds ${maxEntries} entries. ${advice}`);
    }
    await this.#kept.delete(expired.map(idOf));
    for (let tries = 0; tries < MAX_WRITE_TRIES; tries++) {
      const before = await this.#kept.get(idOf(entry));
      if (before) this.#requireReplaceable(MemoryEntrySchema.parse(before.value), entry);
      if (await this.#kept.put(idOf(entry), entry, before?.revision ?? 0)) return;
    }
    throw new WeirError("conflict", `Others keep writing "${idOf(entry)}". Try again.`, { retryable: true });
  }

  /** Returns how many unexpired entries were deleted. */
  async delete(isMeant: (entry: MemoryEntry) => boolean): Promise<number> {
    await this.#requireUnfrozen();
    const matching = (await this.#all()).filter((entry) => isMeant(entry) && this.#maySee(entry));
    await this.#kept.delete(matching.map(idOf));
    return matching.filter((entry) => isLive(entry, this.#now)).length;
  }

  async #all(): Promise<MemoryEntry[]> {
    return (await this.#kept.list()).map(({ value }) => MemoryEntrySchema.parse(value));
  }

  #maySee({ labels }: MemoryEntry): boolean {
    const { principal, user } = this.#ctx.session;
    return mayRead(principal?.groups ?? (user === undefined ? ["*"] : []), labels);
  }

  #requireReplaceable(before: MemoryEntry, after: MemoryEntry): void {
    if (!isLive(before, this.#now)) return;
    if (!this.#maySee(before))
      throw new WeirError("forbidden", `"${idOf(after)}" belongs to an audience that this user is not in.`);
    if (before.labels.trusted && !after.labels.trusted)
      throw new WeirError(
        "forbidden",
        `Untrusted content cannot replace the trusted "${idOf(after)}". Use another key.`,
      );
  }

  async #requireUnfrozen(): Promise<void> {
    if ((await this.freeze()) !== "none")
      throw new WeirError(
        "frozen",
        `An operator has frozen "${this.#name}". Nothing is written or deleted until it thaws.`,
      );
  }
}
