import { z } from "zod";
import { type AgentEffect, PortsSchema, type RiskTier, RiskTierSchema } from "./agent-spec.ts";
import { type JsonObject, JsonObjectSchema, JsonSchema } from "./json.ts";
import { type Labels, LabelsSchema, type Lift, mayRead } from "./labels.ts";
import type { Principal, Role } from "./principal.ts";

/** What a caller declared, handed to the firing that it calls. It lives in that firing, and so ends with it. */
export const GrantSchema = z.object({
  /** The agents that the caller may call. Absent: any. */
  calls: z.array(z.string()).optional(),
  /** The sources that every caller up the chain may read. Absent: any. */
  sources: z.array(z.string()).optional(),
  /** The highest that any caller up the chain declares. */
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
export type GateDecision = z.infer<typeof GateDecisionSchema>;

/** What the rules that ask require of an approval, taken together. */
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

/** Whoever is about to be given data. */
export interface Recipient {
  readonly name: string;
  readonly effect: AgentEffect;
  /** The groups that it belongs to. */
  readonly audience?: readonly string[];
  /** What it is given leaves Weir, as with an API, a command or a model. */
  readonly outside?: boolean;
}

const INSIDE_ADAPTERS: ReadonlySet<string> = new Set(["model", "onnx", "derived", "plan", "query"]);

/** Whether an agent with this adapter is someone else's program, rather than work that Weir does itself. */
export function isOutsideAdapter(adapter: { readonly kind: string } | undefined): boolean {
  return adapter !== undefined && !INSIDE_ADAPTERS.has(adapter.kind);
}

/** One that declares no audience gets restricted data only if it can do nothing with it but give labelled outputs. */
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
  /** So far, by the session and by the run. */
  readonly spend: { readonly costUsd: number; readonly tokens: number; readonly runCostUsd: number };
  readonly caller?: { readonly name: string; readonly calls?: readonly string[] };
  /** Where an agent sends a request to one of Weir's services: the role that a person would need for it. */
  readonly needsRole?: Role;
  /** A planner chose it, or the work that called it. */
  readonly planned?: boolean;
  /** The rules for which a person has approved exactly these arguments. */
  readonly approved: readonly string[];
}

export type Ruling =
  /** With no `rule`, nothing had anything to say about the action. */
  | { readonly decision: "allow"; readonly rule?: string; readonly reason?: string }
  | { readonly decision: "deny"; readonly rule: string; readonly reason: string }
  | { readonly decision: "ask"; readonly rule: string; readonly reason: string; readonly terms: ApprovalTerms };

/** A policy as the runtime sees it. */
export interface GatePolicy {
  /** Where it has none, it is not consulted about `read` work on unrestricted data. */
  readonly hasRules: boolean;
  /** An agent that declares no `calls` or no `sources` then has none. */
  readonly requiresDeclarations: boolean;
  /** By agent: what is lifted from the labels of its outputs. */
  readonly validators: ReadonlyMap<string, Lift>;
  decide(action: GatedAction): Ruling;
}

export function highestRisk(...tiers: readonly (RiskTier | undefined)[]): RiskTier | undefined {
  return RiskTierSchema.options.findLast((tier) => tiers.includes(tier));
}
