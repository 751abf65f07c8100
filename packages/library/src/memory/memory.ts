import { type Agent, type Context, defineAgent } from "@weir/agent";
import { asText, isServiceAddress, type Json, JsonSchema, parse, WeirError } from "@weir/core";
import { z } from "zod";
import { definitionError } from "../definition-checks.ts";
import type { Ports } from "../member.ts";
import { hasRole, requireRole } from "../roles.ts";
import { type MemoryEntry, MemoryEntrySchema, type MemoryScope, MemoryScopeSchema, search } from "./entry.ts";
import { FreezeSchema, freezeKey, freezesOf, ScopeStore } from "./scope-store.ts";

const MAX_VALUE_CHARS = 8_000;
const MAX_RECALLED = 100;
/** Half the size of one listing of the store, so that entries are still listed if concurrent writers pass the limit. */
const HIGHEST_MAX_ENTRIES = 5_000;

const KeySchema = z.string().min(1).max(120);
const userToActOn = z.string().min(1).optional().describe("Another user than the session's. For admins");

export interface MemoryOptions {
  /** Starts its agents' names, and keeps its entries apart from another memory's. "memory" by default. */
  readonly name?: string;
  /** What can be remembered: a schema for each kind. By default, the one kind is `note`, a text. */
  readonly kinds?: Ports;
  /** Of each session, each user, and the organization. 1,000 by default. */
  readonly maxEntries?: number;
  /** How long an entry lasts where its writer does not say. For ever by default. */
  readonly ttlMs?: Partial<Record<MemoryScope, number>>;
  /** The groups whose restricted data it may be given. By default, none. */
  readonly audience?: string[];
  /** Milliseconds since 1970. For tests, give a fake clock's. */
  now?(): number;
}

export interface Memory {
  readonly remember: Agent;
  readonly recall: Agent;
  readonly forget: Agent;
  readonly freeze: Agent;
  /** All four, to host. */
  readonly agents: readonly Agent[];
}

type Settings = Required<Omit<MemoryOptions, "audience">> & Pick<MemoryOptions, "audience">;

/**
 * Memory for a session, a user and the organization, as four agents that plans, tool loops and handlers call.
 *
 * @example
 * const notes = memory({ kinds: { diet: z.enum(["vegan", "omnivore"]) } });
 * await ctx.call(notes.remember.name, { scope: "user", kind: "diet", key: "usual", value: "vegan" });
 */
export function memory(options: MemoryOptions = {}): Memory {
  const { name = "memory", kinds = { note: z.string() }, maxEntries = 1_000, ttlMs = {}, now = Date.now } = options;
  const names = Object.keys(kinds);
  if (names.length === 0 || !names.every((kind) => /^[\w-]{1,64}$/.test(kind)))
    throw definitionError(name, "needs at least one kind, each named with up to 64 letters, digits, - and _.");
  if (!(Number.isInteger(maxEntries) && maxEntries >= 1 && maxEntries <= HIGHEST_MAX_ENTRIES))
    throw definitionError(
      name,
      `needs a whole number from 1 to ${HIGHEST_MAX_ENTRIES} for maxEntries, not ${maxEntries}.`,
    );
  const settings = { name, kinds, maxEntries, ttlMs, now, audience: options.audience };
  const agents = {
    remember: writer(settings),
    recall: reader(settings),
    forget: eraser(settings),
    freeze: freezer(settings),
  };
  return { ...agents, agents: Object.values(agents) };
}

function storeOf({ name, now }: Settings, ctx: Context, scope: MemoryScope, user?: string): ScopeStore {
  if (user !== undefined && user !== ctx.session.user) requireRole(ctx, "reach another user's memory");
  return new ScopeStore(ctx, name, scope, now(), user);
}

function requireWriter(ctx: Context, scope: MemoryScope): void {
  if (scope === "organization") requireRole(ctx, "change the organization's memory", "developer");
}

function writer(settings: Settings): Agent {
  const { name, kinds, maxEntries, ttlMs: usualTtlMs, now } = settings;
  return defineAgent({
    name: `${name}-remember`,
    description: `Remembers something for later: ${Object.keys(kinds).join(", ")}`,
    effect: "idempotent",
    audience: settings.audience,
    inputs: {
      scope: MemoryScopeSchema,
      kind: z.enum(Object.keys(kinds)),
      value: JsonSchema,
      key: KeySchema.optional().describe("An entry with the same kind and key is replaced"),
      ttlMs: z.int().positive().optional(),
      source: z.string().max(500).optional().describe("Where this was learned"),
    },
    outputs: { key: z.string() },
    async process({ scope, kind, value: given, key, ttlMs = usualTtlMs[scope], source }, ctx) {
      requireWriter(ctx, scope);
      const value = parse(kinds[kind] as z.ZodType, given, { what: `The ${kind}` }) as Json;
      if (asText(value).length > MAX_VALUE_CHARS)
        throw new WeirError("too_large", `An entry may have ${MAX_VALUE_CHARS} characters. Summarize it, or split it.`);
      const { session, caller, run, labels } = ctx;
      const at = now();
      const agent = caller === undefined || isServiceAddress(caller) ? undefined : caller;
      const provenance = { at, session: session.id, user: session.user, agent, run: run?.id, source };
      const entry = { scope, kind, key: key ?? ctx.idempotencyKey, value, labels, provenance };
      const expiresAt = ttlMs === undefined ? undefined : at + ttlMs;
      await ctx.step("write", () => storeOf(settings, ctx, scope).write({ ...entry, expiresAt }, maxEntries));
      return { key: entry.key };
    },
  });
}

function reader(settings: Settings): Agent {
  return defineAgent({
    name: `${settings.name}-recall`,
    description: "Recalls what was remembered of this session, its user and the organization",
    inputs: {
      query: z.string().optional().describe("Words to search for. Without them, the newest entries"),
      scopes: z.array(MemoryScopeSchema).optional(),
      kind: z.enum(Object.keys(settings.kinds)).optional(),
      key: KeySchema.optional(),
      limit: z.int().min(1).max(MAX_RECALLED).default(8),
      trustedOnly: z.boolean().default(false),
      user: userToActOn,
    },
    outputs: { entries: z.array(MemoryEntrySchema) },
    async process({ query, scopes, kind, key, limit, trustedOnly, user }, ctx) {
      const hasUser = (user ?? ctx.session.user) !== undefined;
      const wanted = new Set(scopes ?? MemoryScopeSchema.options.filter((scope) => hasUser || scope !== "user"));
      const read = async (scope: MemoryScope): Promise<MemoryEntry[]> => {
        const store = storeOf(settings, ctx, scope, user);
        // An admin who names the user may read a frozen memory, to investigate it.
        const isInspection = user !== undefined && hasRole(ctx);
        return !isInspection && (await store.freeze()) === "all" ? [] : store.read();
      };
      const held = (await Promise.all([...wanted].map(read))).flat();
      const meant = held.filter((entry) => fits(entry, { kind, key }) && (entry.labels.trusted || !trustedOnly));
      const embedder = query !== undefined && meant.length > 0 ? await ctx.model.embedder?.() : undefined;
      const entries = await search(meant, query, {
        count: limit,
        embedder,
        signal: ctx.signal,
        tenant: ctx.session.tenant,
      });
      for (const { labels } of entries) ctx.label(labels);
      return { entries };
    },
  });
}

function fits(entry: MemoryEntry, { kind, key, session }: { kind?: string; key?: string; session?: string }): boolean {
  const { session: learnedIn } = entry.provenance;
  return (
    (kind ?? entry.kind) === entry.kind && (key ?? entry.key) === entry.key && (session ?? learnedIn) === learnedIn
  );
}

function eraser(settings: Settings): Agent {
  return defineAgent({
    name: `${settings.name}-forget`,
    description: "Forgets what was remembered",
    effect: "idempotent",
    audience: settings.audience,
    inputs: {
      scope: MemoryScopeSchema,
      kind: z.string().optional(),
      key: KeySchema.optional(),
      session: z.string().optional().describe("Only what was learned in this session"),
      untrustedOnly: z.boolean().default(false),
      all: z.boolean().default(false),
      user: userToActOn,
    },
    outputs: { forgotten: z.int() },
    async process({ scope, untrustedOnly, all, user, ...filter }, ctx) {
      requireWriter(ctx, scope);
      if (!all && !untrustedOnly && Object.values(filter).every((value) => value === undefined))
        throw new WeirError("invalid_input", "Say what to forget: a kind, a key, a session, untrustedOnly, or all.");
      const isMeant = (entry: MemoryEntry): boolean => fits(entry, filter) && !(untrustedOnly && entry.labels.trusted);
      return { forgotten: await ctx.step("delete", () => storeOf(settings, ctx, scope, user).delete(isMeant)) };
    },
  });
}

function freezer({ name }: Settings): Agent {
  return defineAgent({
    name: `${name}-freeze`,
    description: "Freezes or thaws memory, for an operator",
    effect: "idempotent",
    plannable: false,
    inputs: { freeze: FreezeSchema, user: z.string().min(1).max(190).optional() },
    outputs: { freeze: FreezeSchema },
    async process({ freeze, user }, ctx) {
      requireRole(ctx, "freeze or thaw memory");
      const [freezes, key] = [freezesOf(ctx, name), freezeKey(user)];
      await ctx.step<unknown>("write", () => (freeze === "none" ? freezes.delete([key]) : freezes.put(key, freeze)));
      return { freeze };
    },
  });
}
