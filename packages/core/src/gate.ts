import { z } from "zod";
import { type AgentEffect, PortsSchema, type RiskTier, RiskTierSchema } from "./agent-spec.ts";
import { type JsonObject, JsonObjectSchema, JsonSchema } from "./json.ts";
import { type Labels, LabelsSchema, type Lift, mayRead } from "./labels.ts";
import type { Principal, Role } from "./principal.ts";

/** The limits that a caller passes on to the firing that it calls. They end with that firing. */
export const GrantSchema = z.object({
  /** The agents that the caller may call. Absent: any. */
  calls: z.array(z.string()).optional(),
  /** The sources that every caller up the chain may read. Absent: any. */
  sources: z.array(z.string()).optional(),
  /** The highest risk tier that any caller up the chain declares. */
  riskTier: RiskTierSchema.optional(),
});
export type Grant = z.infer<typeof GrantSchema>;

/** Where each argument came from, by input. */
export const ArgumentOriginsSchema = z.record(
  z.string(),
  z.object({
    /** A sender, a caller, or a plan's reference such as `order.total`. */
    from: z.string(),
    /** The messages that carried it, where it came by tags. */
    messages: z.array(z.int()).optional(),
    labels: LabelsSchema,
  }),
);
export type ArgumentOrigins = z.infer<typeof ArgumentOriginsSchema>;

export const GateDecisionSchema = z.enum(["allow", "deny", "ask"]);

/** What an approval must satisfy, combined from all the policy rules that asked for it. */
export const ApprovalTermsSchema = z.object({
  rules: z.array(z.string()),
  /** The approver must belong to each of these. */
  groups: z.array(z.string()),
  otherThanRequester: z.boolean(),
  expiresMs: z.number().optional(),
  /** Whether the policy's webhook is told. */
  notify: z.boolean(),
});
export type ApprovalTerms = z.infer<typeof ApprovalTermsSchema>;

/** All that an approver is shown of a held firing. */
export const HeldActionSchema = z.object({
  terms: ApprovalTermsSchema,
  reason: z.string(),
  /** As the handler would get them: checked, and with their defaults. */
  arguments: JsonObjectSchema,
  properties: JsonObjectSchema.optional(),
  origins: ArgumentOriginsSchema,
  /** The schemas of the inputs that an edit may change. */
  ports: PortsSchema,
  dryRun: z.object({ result: JsonSchema.optional(), error: z.string().optional() }).optional(),
  /** The `GatedAction` that the policy ruled on, less its arguments, so that an edit can be checked. Older logs lack it. */
  gated: JsonObjectSchema.optional(),
});
export type HeldAction = z.infer<typeof HeldActionSchema>;

/** An agent or a model that is about to be given data. */
export interface Recipient {
  readonly name: string;
  readonly effect: AgentEffect;
  /** The groups that it belongs to. */
  readonly audience?: readonly string[];
  /** Whether the data leaves Weir, as it does for an API, a command or a model. */
  readonly outside?: boolean;
}

const INSIDE_ADAPTERS: ReadonlySet<string> = new Set(["model", "onnx", "derived", "plan", "query"]);

/** Whether an agent with this adapter is someone else's program, rather than work that Weir does itself. */
export function isOutsideAdapter(adapter: { readonly kind: string } | undefined): boolean {
  return adapter !== undefined && !INSIDE_ADAPTERS.has(adapter.kind);
}

/**
 * Whether data with these labels may be given to a recipient. A recipient with no audience may get restricted data only
 * if it cannot leak it: it neither writes nor sends it outside.
 */
export function mayReach({ effect, audience, outside }: Recipient, labels: Labels): boolean {
  if (audience) return mayRead(audience, labels);
  return labels.audience === undefined || (effect === "read" && !outside);
}

/** A firing that is about to start, or a model call that one is about to make. */
export interface GatedAction {
  readonly agent: Recipient;
  /** Present on a model call. `agent` is then the one that makes it. */
  readonly model?: Pick<Recipient, "name" | "audience">;
  readonly arguments: JsonObject;
  readonly properties: JsonObject;
  readonly labels: Labels;
  readonly tenant: string;
  readonly application?: string;
  readonly user?: string;
  readonly principal?: Principal;
  readonly riskTier: RiskTier;
  /** What the session and the run have spent so far. */
  readonly spend: { readonly costUsd: number; readonly tokens: number; readonly runCostUsd: number };
  readonly caller?: { readonly name: string; readonly calls?: readonly string[] };
  /** Where an agent sends a request to one of Weir's services: the role that a person would need for it. */
  readonly needsRole?: Role;
  /** Whether a planner chose this action, or the work that called it. */
  readonly planned?: boolean;
  /** The rules for which a person has approved exactly these arguments. */
  readonly approved: readonly string[];
}

export type Ruling =
  /** An `allow` with no `rule` means that no rule matched. */
  | { readonly decision: "allow"; readonly rule?: string; readonly reason?: string }
  | { readonly decision: "deny"; readonly rule: string; readonly reason: string }
  | { readonly decision: "ask"; readonly rule: string; readonly reason: string; readonly terms: ApprovalTerms };

/** A policy as the runtime sees it. */
export interface GatePolicy {
  /** A policy with no rules is not consulted about `read` work on unrestricted data. */
  readonly hasRules: boolean;
  /** Some rule lets a planned write run without the user's confirmation. */
  readonly waivesConfirmation: boolean;
  /** If true, an agent that does not declare `calls` or `sources` may use none. */
  readonly requiresDeclarations: boolean;
  /** For each validator agent, how the labels of its outputs are weakened. */
  readonly validators: ReadonlyMap<string, Lift>;
  decide(action: GatedAction): Ruling;
}

export function highestRisk(...tiers: readonly (RiskTier | undefined)[]): RiskTier | undefined {
  return RiskTierSchema.options.findLast((tier) => tiers.includes(tier));
}
