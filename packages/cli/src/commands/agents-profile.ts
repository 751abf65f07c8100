import { WeirError } from "@weir/core";
import type { Contender, Sampled } from "@weir/eval/profile/sample-agents.ts";
import { type AgentStats, agentResolve, statsShow } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import type { Command } from "commander";
import { z } from "zod";
import type { CommandKit } from "../command-kit.ts";
import { showMs, showShare, showUsd } from "../figures.ts";
import { numberFlag } from "../flag-parsers.ts";
import { table, withProgress } from "../terminal.ts";

export function addProfileCommand(parent: Command, kit: CommandKit): void {
  parent
    .command("profile")
    .description(
      "Show an agent's or a capability's cost, latency and quality, optionally after running labelled examples",
    )
    .argument("<name>", "a capability or an agent")
    .argument("[examples]", "a JSON Lines file of { input, expected }")
    .option("--max-cost <usd>", "the most that the examples may cost", numberFlag, 1)
    .option("--size <characters>", "show the figures for an input of this size", numberFlag)
    .action(async (name: string, file: string | undefined, { maxCost, size }: { maxCost: number; size?: number }) => {
      const weir = await kit.weir({ runsWork: file !== undefined });
      const contenders = await contendersFor(weir, name);
      const sampled = file === undefined ? undefined : await sample(weir, file, contenders, maxCost);
      const subjects = contenders.map(({ spec, variant }) => ({ agent: spec.name, variant }));
      const agents = await weir.request(statsShow, { subjects, inputSize: size });
      kit.print({ sampled, agents }, () => describe(agents, sampled));
    });
}

async function contendersFor(weir: Weir, name: string): Promise<Contender[]> {
  const found = await weir.request(agentResolve, { agents: [{ name }], capabilities: [name] });
  const specs = Object.values(found.capabilities)[0] ?? found.agents;
  if (specs.length === 0) {
    const near = found.unknown.flatMap(({ nearest }) => (nearest ? `"${nearest}"` : []));
    const hint = near.length > 0 ? ` Did you mean ${near.join(" or ")}?` : "";
    throw new WeirError("not_found", `No agent or capability is named "${name}".${hint}`);
  }
  return specs.flatMap((spec) => {
    const models = z.array(z.string()).min(1).safeParse(spec.properties?.models).data ?? [undefined];
    return models.map((variant) => ({ spec, variant }));
  });
}

async function sample(
  weir: Weir,
  file: string,
  contenders: Contender[],
  costUsd: number,
): Promise<Sampled & { of: number }> {
  const { readRows } = await import("@weir/eval/read-rows.ts");
  const { LabelledSchema, sampleAgents } = await import("@weir/eval/profile/sample-agents.ts");
  const examples = await readRows(file, LabelledSchema);
  const sampled = await withProgress("Sampling", (onProgress) =>
    sampleAgents(weir, { contenders, examples, costUsd, onProgress }),
  );
  return { ...sampled, of: examples.length };
}

function describe(agents: readonly AgentStats[], sampled: (Sampled & { of: number }) | undefined): string {
  const rows = agents.map(({ agent, variant, quality, costUsd, latencyMs, failureRate }) => [
    variant === undefined ? agent : `${agent} on ${variant}`,
    quality ? `${showShare(quality.centre)} (${showShare(quality.low)} to ${showShare(quality.high)})` : "-",
    quality?.samples ?? 0,
    costUsd ? showUsd(costUsd.centre) : "-",
    latencyMs ? showMs(latencyMs.centre) : "-",
    latencyMs ? showMs(latencyMs.high) : "-",
    failureRate ? showShare(failureRate.centre) : "-",
  ]);
  const figures = table(["agent", "quality", "verdicts", "cost", "median", "tail", "failures"], rows);
  if (!sampled) return figures;
  const rest = sampled.examples < sampled.of ? " Raise --max-cost to try the rest." : "";
  return `Tried ${sampled.examples} of ${sampled.of} examples for ${showUsd(sampled.costUsd)}.${rest}\n\n${figures}`;
}
