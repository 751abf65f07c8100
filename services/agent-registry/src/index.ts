import { type Agent, type Context, type CreateService, defineAgent, Leases, type Switches, serve } from "@weir/agent";
import { isServiceAddress } from "@weir/core";
import {
  AgentObservationsSchema,
  agentAccept,
  agentCatalog,
  agentDerive,
  agentDisable,
  agentErase,
  agentImport,
  agentLearn,
  agentList,
  agentRegister,
  agentRemove,
  agentResolve,
  agentRollback,
  agentSearch,
  agentShow,
  checkAdapter,
  isDescribedOutside,
  statsRecord,
} from "@weir/messages";
import { TenantRegistry } from "./tenant-registry.ts";

type RegistryOf = (ctx: Pick<Context, "session">) => TenantRegistry;

export const createAgentRegistry: CreateService = (dependencies) => {
  const tenants = new Map<string, TenantRegistry>();
  const of: RegistryOf = ({ session: { tenant } }) => {
    const registry = tenants.get(tenant) ?? new TenantRegistry(dependencies, tenant);
    tenants.set(tenant, registry);
    return registry;
  };
  const leases = new Leases(dependencies, "agent-registry");
  return { agents: [...readers(of, leases), ...writers(of, leases, dependencies.switches), ...learners(of)] };
};

function readers(of: RegistryOf, leases: Leases): Agent[] {
  /** Marks a reply untrusted if it holds an imported description, which an agent might show to a model. */
  async function labelled<Reply>(
    ctx: Context,
    answer: Promise<Reply>,
    shown: (reply: Reply) => readonly { name: string }[],
  ): Promise<Reply> {
    const reply = await answer;
    if (ctx.caller === undefined || isServiceAddress(ctx.caller)) return reply;
    const { agents } = await of(ctx).agents.listing();
    if (shown(reply).some(({ name }) => isDescribedOutside(agents.get(name)))) ctx.label({ trusted: false });
    return reply;
  }
  return [
    serve(agentResolve, async (wanted, ctx) => {
      const leaseMs = wanted.lease ? await leases.grant(ctx.session.tenant) : undefined;
      const resolved = await labelled(ctx, of(ctx).resolve(wanted), ({ agents, capabilities }) =>
        [agents, ...Object.values(capabilities)].flat(),
      );
      return { ...resolved, leaseMs };
    }),
    serve(agentList, (filter, ctx) => labelled(ctx, of(ctx).list(filter), (agents) => agents)),
    serve(agentShow, ({ name, version }, ctx) => labelled(ctx, of(ctx).show(name, version), (agent) => [agent])),
    serve(agentSearch, (query, ctx) => {
      const onProgress = (done: number, total: number): void => ctx.progress({ label: "Indexing agents", done, total });
      return labelled(ctx, of(ctx).search(query, { onProgress }), (hits) => hits);
    }),
    serve(agentImport, async (request) => {
      const { agents, skipped, notes } = await (await import("@weir/adapters")).agentsInDocument(request);
      return { agents: [...agents], skipped: [...skipped], notes: [...notes] };
    }),
    serve(agentCatalog, async (known, ctx) => {
      const leaseMs = known.lease ? await leases.grant(ctx.session.tenant) : undefined;
      const { revision, agents } = await of(ctx).agents.listing();
      if (revision === known.revision) return { revision, leaseMs };
      return { revision, leaseMs, agents: [...agents.values()].filter(({ disabled }) => !disabled) };
    }),
  ];
}

/** Where a write would decide otherwise when repeated after a crash, its decision is a recorded step. */
function writers(of: RegistryOf, leases: Leases, switches: Switches): Agent[] {
  return [
    leases.serveWrite(agentRegister, ({ agents, hold, keepDeployment }, ctx) =>
      of(ctx).agents.register(agents.map(checkAdapter), hold, keepDeployment),
    ),
    leases.serveWrite(agentDerive, (derivation, ctx) => of(ctx).derive(derivation)),
    leases.serveWrite(agentAccept, ({ name }, ctx) => of(ctx).agents.accept(name)),
    leases.serveWrite(agentDisable, async ({ name, disabled }, ctx) => {
      const change = await of(ctx).agents.setDisabled(name, disabled);
      await switches.turn(ctx.session.tenant, "agents", name, disabled);
      return change;
    }),
    leases.serveWrite(agentRollback, async ({ name, version }, ctx) => {
      const target = await ctx.step("target", () => of(ctx).rollbackTarget(name, version));
      return of(ctx).agents.makeCurrent(name, target);
    }),
    leases.serveWrite(agentRemove, async ({ name, force }, ctx) => {
      const usedBy = await ctx.step("check", () => of(ctx).checkRemoval(name, force));
      await of(ctx).remove(name);
      await switches.turn(ctx.session.tenant, "agents", name, false);
      return { name, usedBy };
    }),
  ];
}

function learners(of: RegistryOf): Agent[] {
  return [
    serve(agentErase, async ({ requests }, ctx) => {
      await of(ctx).withdrawUses(requests);
      return null;
    }),
    serve(agentLearn, async ({ observations }, ctx) => {
      await of(ctx).observe(observations, { strict: true });
      const measured = observations.filter(({ quality, costUsd, latencyMs, output }) =>
        [quality, costUsd, latencyMs, output].some((value) => value !== undefined),
      );
      if (measured.length > 0) await ctx.request(statsRecord, { observations: measured }, { name: "stats" });
      return { observed: observations.length };
    }),
    defineAgent({
      name: "agent.observe",
      description: "Teaches search which requests each agent has served.",
      inputs: { report: AgentObservationsSchema },
      listen: { report: { include: ["agent.observe"] } },
      process: ({ report }, ctx) => of(ctx).observe(report.observations, { strict: false }),
    }),
  ];
}
